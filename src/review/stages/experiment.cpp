#include "review/stages/experiment.h"

#include "base/hash.h"

namespace solassay::review {

Experiment Experiment::with_places() const {
  Experiment located = *this;
  if (!is_staged()) located.user = {user.text() + "\n\n" + place_prompt.text(), {}};
  return located;
}

std::string Experiment::prompt_hash() const {
  Template::Bindings known{{"contract", "{{contract}}"}};
  known.emplace(is_staged() ? "facts" : "slither", is_staged() ? "{{facts}}" : "{{slither}}");
  known.emplace("docs", "{{docs}}");
  const llm::Prompt first = prompt(user, llm::SchemaMode::Prompt, "{{schema}}", known);
  std::string hash = hash_of({first.system, first.user});
  if (!is_staged() && plants == 0) return hash;
  known.emplace("claim", "{{claim}}");
  hash = hash_of({hash, prompt(verify, llm::SchemaMode::Parameter, "", known).user,
                  merges_native ? "native" : "", std::to_string(plants)});
  if (shows_protocol) hash = hash_of({hash, "protocol", std::to_string(tool_turns)});
  if (!proves()) return hash;
  const std::string again = repair.render({{"test", "{{test}}"}, {"errors", "{{errors}}"}});
  known.insert({{"solc", "{{solc}}"},
                {"path", "{{path}}"},
                {"target", "{{target}}"},
                {"repair", again},
                {"neighbours", "{{neighbours}}"},
                {"function", "{{function}}"}});
  return hash_of(
      {hash, prompt(prove, llm::SchemaMode::Parameter, "", known).user, std::to_string(repairs)});
}

llm::Prompt Experiment::prompt(const Template& stage, llm::SchemaMode mode,
                               const std::string& schema, Template::Bindings bindings) const {
  bindings.emplace("schema", schema);
  for (const auto& [name, text] : tokens) bindings.insert_or_assign(name, text);
  bindings.emplace("docs", "");
  bindings.emplace("language", "Solidity");
  llm::Prompt out{
      .system = system.render(bindings), .user = stage.render(bindings), .schema = schema};
  if (mode != llm::SchemaMode::Parameter) {
    out.system += (out.system.empty() ? "" : "\n\n") + schema_prompt.render(bindings);
  }
  return out;
}

}  // namespace solassay::review
