#include <nlohmann/json.hpp>

#include "llm/dialect.h"

namespace solassay::llm::anthropic {
namespace {

std::vector<std::string> headers(const std::string& key) {
  return {"x-api-key: " + key, "anthropic-version: 2023-06-01"};
}

void add_conversation(Json& body, const Conversation& conversation) {
  if (conversation.tools.empty()) return;
  for (const Json& tool : parse_json(conversation.tools))
    body["tools"].push_back({{"name", tool["name"]},
                             {"description", tool["description"]},
                             {"input_schema", tool["inputSchema"]}});
  if (!conversation.may_call) body["tool_choice"] = {{"type", "none"}};
  for (const Turn& turn : conversation.turns) {
    Json results = Json::array();
    for (std::size_t i = 0; i < turn.results.size(); ++i)
      results.push_back({{"type", "tool_result"},
                         {"tool_use_id", turn.use.calls[i].id},
                         {"content", turn.results[i]}});
    body["messages"].push_back(parse_json(turn.use.message));
    body["messages"].push_back({{"role", "user"}, {"content", std::move(results)}});
  }
}

ToolUse tool_use_in(const Json& content) {
  ToolUse use;
  Json blocks = Json::array();
  for (Json block : content) {
    if (member(block, "type") == "tool_use") {
      const ToolCall& call =
          use.calls.emplace_back(call_id(member(block, "id"), use.calls.size()),
                                 string_of(member(block, "name")), to_text(member(block, "input")));
      block.update({{"id", call.id}, {"input", arguments_object(call)}});
    }
    // The service refuses an empty text that it gave itself.
    if (member(block, "text") != Json("")) blocks.push_back(std::move(block));
  }
  if (!use.calls.empty())
    use.message = to_text({{"role", "assistant"}, {"content", std::move(blocks)}});
  return use;
}

Json chat(const Model& model, const Prompt& prompt) {
  Json body = {{"model", model.name},
               {"max_tokens", model.max_tokens},
               {"messages", chat_messages({.user = prompt.user})}};
  if (!prompt.system.empty()) body["system"] = prompt.system;
  if (model.temperature) body["temperature"] = *model.temperature;
  add_conversation(body, prompt.conversation);
  if (sends_schema(model, prompt)) {
    body["output_config"]["format"] = {{"type", "json_schema"},
                                       {"schema", parse_json(prompt.schema)}};
  }
  return body;
}

Reply read_chat(const Json& events) {
  const Json& body = first(events);
  Reply reply{.text = text_of(member(body, "content")),
              .tool_use = tool_use_in(member(body, "content")),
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
