#include "llm/dialect.h"

#include <nlohmann/json.hpp>

namespace solassay::llm {

const Dialect& dialect_named(std::string_view name, const Location& where) {
  std::vector<std::string> known;
  for (const Dialect* dialect : dialects()) {
    if (dialect->name == lower(trim(name))) return *dialect;
    known.emplace_back(dialect->name);
  }
  throw unknown_name(where, "dialect", name, known);
}

const Dialect& dialect_of(const Model& model) { return dialect_named(model.provider.dialect); }

std::vector<std::string> bearer_header(const std::string& key) {
  if (key.empty()) return {};
  return {"Authorization: Bearer " + key};
}

Json chat_messages(const Prompt& prompt) {
  Json messages = Json::array();
  if (!prompt.system.empty()) messages.push_back({{"role", "system"}, {"content", prompt.system}});
  messages.push_back({{"role", "user"}, {"content", prompt.user}});
  return messages;
}

bool sends_schema(const Model& model) {
  const SchemaMode mode = model.provider.schema;
  return mode == SchemaMode::Parameter || mode == SchemaMode::Both;
}

std::string text_of(const Json& content) {
  if (!content.is_array()) return string_of(content);
  std::string text;
  for (const Json& block : content) {
    if (member(block, "type") == "text") text += string_of(member(block, "text"));
  }
  return text;
}

std::int64_t tokens_of(const Json& count) {
  const double value = number_of(count).value_or(0);
  return value > 0 && value < 1e12 ? static_cast<std::int64_t>(value) : 0;
}

Vector vector_of(const Json& numbers) {
  Vector vector;
  if (!numbers.is_array()) return vector;
  for (const Json& number : numbers) {
    const auto value = number_of(number);
    if (!value || std::abs(*value) > 1e15) return {};
    vector.push_back(static_cast<float>(*value));
  }
  return vector;
}

}  // namespace solassay::llm
