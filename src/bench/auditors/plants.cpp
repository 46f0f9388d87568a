#include "bench/auditors/plants.h"

#include <algorithm>
#include <map>

#include "base/config.h"
#include "base/embedded.h"
#include "base/hash.h"
#include "bench/auditors/native.h"
#include "bench/auditors/slither.h"
#include "inspect/selection.h"
#include "review/context/program_facts.h"
#include "review/stages/template.h"

namespace solassay::bench {

std::vector<Claim> false_findings(const std::string& source, std::size_t count,
                                  std::uint64_t seed) {
  const sema::Program program(audit::read_alone(source));
  const syntax::Ast& ast = program.ast();
  const review::context::ProgramFacts program_facts(program);
  std::vector<NodeId> functions;
  for (const review::context::Root& root : program_facts.roots(syntax::FileId{0})) {
    if (ast.kind(root.declaration) == syntax::NodeKind::Function)
      functions.push_back(root.declaration);
  }
  if (functions.empty() || !program.diagnostics().empty()) return {};

  const review::context::Features has = program_facts.features(syntax::FileId{0});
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
        .tool = std::string(kSlither)};
  }
  std::vector<Claim> chosen;
  for (auto& [lot, finding] : shuffled) {
    if (chosen.size() < count) chosen.push_back(std::move(finding));
  }
  return chosen;
}

}  // namespace solassay::bench
