#include "bench/auditors/plants.h"

#include <algorithm>
#include <map>

#include "base/config.h"
#include "base/embedded.h"
#include "base/hash.h"

#include "bench/auditors/slither.h"
#include "inspect/selection.h"

#include "review/stages/template.h"

namespace solassay::bench {

namespace {

// Those of one file that has any. Its name chooses it, so both sides of a pair have the same.
std::vector<NodeId> functions_to_blame(const review::context::ProgramFacts& program_facts,
                                       std::uint64_t seed) {
  const syntax::Ast& ast = program_facts.ast();
  std::map<Digest, std::vector<NodeId>> by_file;
  for (const syntax::FileId file : ast.files().ids()) {
    for (const review::context::Root& root : program_facts.roots(file)) {
      if (ast.kind(root.declaration) == syntax::NodeKind::Function &&
          ast.file_of(root.declaration) == file)
        by_file[digest_of({std::to_string(seed), ast.files()[file].name})].push_back(
            root.declaration);
    }
  }
  return by_file.empty() ? std::vector<NodeId>() : by_file.begin()->second;
}

}  // namespace

std::vector<Claim> false_findings(const review::context::ProgramFacts& program_facts,
                                  std::size_t count, std::uint64_t seed) {
  const sema::Program& program = program_facts.program();
  const syntax::Ast& ast = program.ast();
  const std::vector<NodeId> functions = functions_to_blame(program_facts, seed);
  if (functions.empty()) return {};
  const syntax::SourceFile& file = ast.files()[ast.file_of(functions.front())];
  const std::string_view source = file.name == kLoneFile ? ast.text(file.span) : file.name;
  const review::context::Features has = program_facts.features(ast.file_of(file.root));
  const Config table = Config::parse(embedded("plants.toml"));
  std::map<Digest, Claim> shuffled;
  for (const Config& plant : table.entries()) {
    if (has.test(
            static_cast<std::size_t>(review::context::kFeatures.parse(plant.at("needs").string()))))
      continue;
    const Digest lot = digest_of({std::to_string(seed), source, plant.key()});
    const NodeId function = functions[lot.back() % functions.size()];
    const std::uint32_t line = ast.line(ast[function].span.begin);
    shuffled[lot] = {
        .name = plant.key(),
        .definition = plant.at("rating").string(),
        .manifestation = review::Template(plant.at("text").string(), plant.where())
                             .render({{"function", inspect::title_of(program, function)},
                                      {"line", std::to_string(line)}}),
        .line = line,
        .tool = std::string(kSlither),
        .places = {LineRange::at(file.name, line)}};
  }
  std::vector<Claim> chosen;
  for (auto& [lot, finding] : shuffled) {
    if (chosen.size() < count) chosen.push_back(std::move(finding));
  }
  return chosen;
}

}  // namespace solassay::bench
