#include "auditors/experiment.h"

#include "base/hash.h"

namespace solassay::auditors {

std::string Experiment::prompt_hash() const {
  const llm::Prompt outline =
      prompt(llm::SchemaMode::Prompt, "{{schema}}", "{{contract}}", "{{slither}}");
  return hash_of({outline.system, outline.user});
}

llm::Prompt Experiment::prompt(llm::SchemaMode mode, const std::string& schema,
                               std::string_view contract, std::string_view slither) const {
  Template::Bindings bindings{{"contract", contract}, {"slither", slither}, {"schema", schema}};
  bindings.insert(tokens.begin(), tokens.end());
  llm::Prompt out{
      .system = system.render(bindings), .user = user.render(bindings), .schema = schema};
  if (mode != llm::SchemaMode::Parameter) {
    out.system += (out.system.empty() ? "" : "\n\n") + schema_prompt.render(bindings);
  }
  return out;
}

}  // namespace solassay::auditors
