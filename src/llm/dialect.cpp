#include "llm/dialect.h"

#include <fmt/core.h>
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

bool sends_schema(const Model& model, const Prompt& prompt) {
  const SchemaMode mode = model.provider.schema;
  return !prompt.conversation.may_call &&
         (mode == SchemaMode::Parameter || mode == SchemaMode::Both);
}

Json function_tools(const Conversation& conversation) {
  Json tools = Json::array();
  for (const Json& tool : parse_json(conversation.tools))
    tools.push_back({{"type", "function"},
                     {"function",
                      {{"name", tool["name"]},
                       {"description", tool["description"]},
                       {"parameters", tool["inputSchema"]}}}});
  return tools;
}

Json arguments_object(const ToolCall& call) {
  Json arguments = parse_json(call.arguments);
  if (arguments.is_object()) return arguments;
  return Json::object();
}

std::string call_id(const Json& given, std::size_t index) {
  return string_of(given).empty() ? fmt::format("call{:05}", index) : string_of(given);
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
