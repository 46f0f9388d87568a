#include <nlohmann/json.hpp>

#include "llm/dialect.h"

namespace solassay::llm::anthropic {
namespace {

std::vector<std::string> headers(const std::string& key) {
  return {"x-api-key: " + key, "anthropic-version: 2023-06-01"};
}

Json chat(const Model& model, const Prompt& prompt) {
  Json body = {{"model", model.name},
               {"max_tokens", model.max_tokens},
               {"messages", chat_messages({.user = prompt.user})}};
  if (!prompt.system.empty()) body["system"] = prompt.system;
  if (model.temperature) body["temperature"] = *model.temperature;
  if (sends_schema(model)) {
    body["output_config"]["format"] = {{"type", "json_schema"},
                                       {"schema", parse_json(prompt.schema)}};
  }
  return body;
}

Reply read_chat(const Json& events) {
  const Json& body = first(events);
  Reply reply{.text = text_of(member(body, "content")),
              .served_by = string_of(member(body, "model"))};
  const Json& usage = member(body, "usage");
  reply.usage.output_tokens = tokens_of(member(usage, "output_tokens"));
  if (const Json& fresh = member(usage, "input_tokens"); fresh.is_number()) {
    reply.usage.input_tokens = tokens_of(fresh) +
                               tokens_of(member(usage, "cache_read_input_tokens")) +
                               tokens_of(member(usage, "cache_creation_input_tokens"));
  }
  const std::string stop = string_of(member(body, "stop_reason"));
  if (stop == "max_tokens" || stop == "model_context_window_exceeded") {
    reply.fault = Fault::Truncated;
  }
  if (stop == "refusal") reply.fault = Fault::Refused;
  if (reply.fault != Fault::None) reply.problem = "the reply ended with `" + stop + "`";
  if (stop.empty()) {
    reply.fault = Fault::Transient;
    reply.problem = "the body holds no finished reply";
  }
  return reply;
}

}  // namespace

extern const Dialect kDialect{.name = "anthropic",
                              .chat_path = "/messages",
                              .models_path = "/models",
                              .headers = headers,
                              .chat = chat,
                              .read_chat = read_chat};

}  // namespace solassay::llm::anthropic
