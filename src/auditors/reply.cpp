#include "auditors/reply.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "llm/recover.h"

namespace solassay::auditors {
namespace {

Json closed_object(Json properties) {
  Json required = Json::array();
  for (const auto& property : properties.items()) required.push_back(property.key());
  return {{"type", "object"},
          {"properties", std::move(properties)},
          {"required", std::move(required)},
          {"additionalProperties", false}};
}

Outcome outcome_of(llm::Fault fault) {
  if (fault == llm::Fault::Truncated) return Outcome::Truncated;
  if (fault == llm::Fault::Refused) return Outcome::Refused;
  if (fault == llm::Fault::Timeout) return Outcome::Timeout;
  return fault == llm::Fault::Blank ? Outcome::Invalid : Outcome::Error;
}

Review invalid(std::string problem) {
  return {.outcome = Outcome::Invalid, .problem = std::move(problem)};
}

}  // namespace

std::string reply_schema(const llm::Model& model, const Bounds& bounds) {
  const bool bounded = model.provider.schema_bounds;
  const auto text = [&](std::int64_t most, const char* description) {
    Json field = {{"type", "string"}, {"description", description}};
    if (bounded) field["maxLength"] = most;
    return field;
  };
  Json findings = {
      {"type", "array"},
      {"items",
       closed_object(
           {{"name", text(bounds.name, "The type of the defect.")},
            {"definition", text(bounds.definition, "What that type is, in general.")},
            {"manifestation", text(bounds.manifestation, "How it shows in this contract.")}})}};
  if (bounded) findings["maxItems"] = bounds.findings;
  return to_text(closed_object({{"findings", std::move(findings)}}));
}

Review read_review(const llm::Reply& reply) {
  if (reply.fault != llm::Fault::None) {
    return {.outcome = outcome_of(reply.fault), .problem = reply.problem};
  }
  Json answer = parse_json(reply.text);
  Review review{.outcome = Outcome::Answered, .repaired = answer.is_null()};
  if (review.repaired) answer = llm::recover_json(reply.text, "findings");
  if (!answer.contains("findings")) return invalid("the reply has no JSON object with `findings`");
  const Json& findings = member(answer, "findings");
  if (!findings.is_null() && !findings.is_array()) return invalid("`findings` is not an array");
  for (const Json& entry : findings) {
    for (const char* field : {"name", "definition", "manifestation"}) {
      if (member(entry, field).is_string()) continue;
      return invalid(
          fmt::format("finding {} has no text in `{}`", review.findings.size() + 1, field));
    }
    review.findings.push_back({.name = string_of(member(entry, "name")),
                               .definition = string_of(member(entry, "definition")),
                               .manifestation = string_of(member(entry, "manifestation"))});
  }
  return review;
}

}  // namespace solassay::auditors
