#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/json.h"
#include "llm/message.h"
#include "llm/model.h"

namespace solassay::llm {

// Translates to and from one family of APIs. It neither retries nor judges HTTP errors.
struct Dialect {
  std::string_view name;
  std::string_view chat_path;
  std::string_view embed_path;
  std::string_view models_path;
  std::vector<std::string> (*headers)(const std::string& key);
  Json (*chat)(const Model&, const Prompt&);
  Json (*embed)(const Model&, const Embed&);
  // `events` is an array: the body's one JSON value, or each of a stream's.
  Reply (*read_chat)(const Json& events);
  Reply (*read_vectors)(const Json& body);
};

// One for each `dialect_NAME.cpp`. The build generates the definition.
std::span<const Dialect* const> dialects();
const Dialect& dialect_named(std::string_view name, const Location& where = {});
const Dialect& dialect_of(const Model& model);

// Parts that dialects share.
std::vector<std::string> bearer_header(const std::string& key);
Json chat_messages(const Prompt& prompt);
bool sends_schema(const Model& model, const Prompt& prompt);
// The tools in the form that OpenAI and Ollama share.
Json function_tools(const Conversation& conversation);
// An object, whatever the model wrote. Servers refuse a conversation with any other arguments.
Json arguments_object(const ToolCall& call);
// For a service that gives none. Mistral takes only nine letters and digits.
std::string call_id(const Json& given, std::size_t index);
// A string, or the `text` parts of an array of blocks.
std::string text_of(const Json& content);
// Zero for anything but a plausible count.
std::int64_t tokens_of(const Json& count);
Vector vector_of(const Json& numbers);

}  // namespace solassay::llm
