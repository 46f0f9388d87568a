#include "auditors/plants.h"

#include <algorithm>
#include <map>

#include "auditors/native.h"
#include "auditors/slither.h"
#include "auditors/template.h"
#include "base/config.h"
#include "base/embedded.h"
#include "base/hash.h"
#include "grounding/dossier.h"
#include "inspect/selection.h"

namespace solassay::auditors {

std::vector<Finding> false_findings(const std::string& source, std::size_t count,
                                    std::uint64_t seed) {
  const sema::Program program(read_alone(source));
  const syntax::Ast& ast = program.ast();
  const grounding::Dossier dossier(program);
  std::vector<syntax::NodeId> functions;
  for (const grounding::Root& root : dossier.roots(syntax::FileId{0})) {
    if (ast.kind(root.declaration) == syntax::NodeKind::Function)
      functions.push_back(root.declaration);
  }
  if (functions.empty() || !program.diagnostics().empty()) return {};

  const grounding::Features has = dossier.features(syntax::FileId{0});
  const Config table = Config::parse(embedded("plants.toml"));
  std::map<Digest, Finding> shuffled;
  for (const Config& plant : table.entries()) {
    if (has.test(static_cast<std::size_t>(grounding::kFeatures.parse(plant.at("needs").string()))))
      continue;
    const Digest lot = digest_of({std::to_string(seed), source, plant.key()});
    const syntax::NodeId function = functions[lot.back() % functions.size()];
    const std::uint32_t line = ast.line(ast[function].span.begin);
    shuffled[lot] = {
        .name = plant.key(),
        .definition = plant.at("rating").string(),
        .manifestation = Template(plant.at("text").string(), plant.where())
                             .render({{"function", inspect::title_of(program, function)},
                                      {"line", std::to_string(line)}}),
        .line = line,
        .tool = std::string(kSlither)};
  }
  std::vector<Finding> chosen;
  for (auto& [lot, finding] : shuffled) {
    if (chosen.size() < count) chosen.push_back(std::move(finding));
  }
  return chosen;
}

}  // namespace solassay::auditors
