// Times each stage of the front end on one thread, over the files and folders given. It prints one
// line of JSON a stage: the fastest of several runs, and the heap that the stage's result holds.
#include <fmt/core.h>
#include <malloc.h>
#include <algorithm>
#include <chrono>
#include <span>

#include "analysis/protocol/contract_facts.h"
#include "base/parallel.h"
#include "project/load.h"

namespace solassay {
namespace {

double heap_mib() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / limits::kMiB;
}

// `stage` takes a new result of `prepare` each time. Its last result is returned.
template <class Prepare, class Stage>
auto measure(std::string_view name, Prepare prepare, Stage stage) {
  using Seconds = std::chrono::duration<double>;
  Seconds best = Seconds::max();
  Seconds total{};
  for (int runs = 1;; ++runs) {
    const double before = heap_mib();
    auto input = prepare();
    const auto start = std::chrono::steady_clock::now();
    auto result = stage(std::move(input));
    const Seconds took = std::chrono::steady_clock::now() - start;
    best = std::min(best, took);
    total += took;
    if (runs < 3 || (runs < 50 && total < Seconds(0.5))) continue;
    fmt::print(R"({{"stage": "{}", "seconds": {}, "mib": {}}})"
               "\n",
               name, best.count(), heap_mib() - before);
    return result;
  }
}

std::vector<syntax::Tree> parse_all(const syntax::Ast* ast) {
  std::vector<syntax::Tree> trees;
  trees.reserve(ast->files().size());
  for (const syntax::SourceFile& file : ast->files())
    trees.push_back(syntax::parse(ast->text(file.span)));
  return trees;
}

std::unique_ptr<ir::Module> lower_all(const sema::Program* program) {
  auto module = std::make_unique<ir::Module>(*program);
  for (const syntax::FileId file : program->ast().files().ids()) {
    for (const NodeId body : ir::bodies_in(*program, file)) {
      std::ignore = module->function(body, program->ast().contract_of(body));
    }
  }
  return module;
}

std::vector<std::unique_ptr<analysis::ContractFacts>> analyse_all(const ir::Module* module) {
  const analysis::Protocol protocol(*module);
  std::vector<std::unique_ptr<analysis::ContractFacts>> all;
  for (const NodeId contract : module->program().contracts()) {
    if (!module->program().is_base(contract))
      all.push_back(analysis::ContractFacts::analyse(protocol, contract, {}));
  }
  return all;
}

// Whether every stage finished, so that the times are of the whole work.
bool run(const std::vector<fs::path>& paths) {
  const auto ast = measure(
      "load", [&] { return paths; },
      [](const std::vector<fs::path>& all) { return project::load(all); });
  measure("parse", [&] { return &ast; }, parse_all);
  const auto program = measure(
      "types", [&] { return syntax::Ast(ast); },
      [](syntax::Ast copy) { return std::make_unique<sema::Program>(std::move(copy)); });
  const auto module = measure("ssa", [&] { return program.get(); }, lower_all);
  const auto facts = measure("facts", [&] { return module.get(); }, analyse_all);
  return program->diagnostics().empty() && module->diagnostics().empty() &&
         std::ranges::all_of(facts, [](const auto& one) { return !!one; });
}

}  // namespace
}  // namespace solassay

// NOLINTNEXTLINE(bugprone-exception-escape): a failure may end a benchmark.
int main(int argc, char** argv) {
  const auto one_thread = solassay::limit_threads(1);
  const auto arguments = std::span(argv, static_cast<std::size_t>(argc)).subspan(1);
  return solassay::run({arguments.begin(), arguments.end()}) ? 0 : 3;
}
