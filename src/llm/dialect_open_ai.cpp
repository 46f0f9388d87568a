#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include <map>
#include "llm/dialect.h"

namespace solassay::llm::open_ai {
namespace {

void add_conversation(Json& body, const Conversation& conversation) {
  if (conversation.tools.empty()) return;
  body["tools"] = function_tools(conversation);
  if (!conversation.may_call) body["tool_choice"] = "none";
  for (const Turn& turn : conversation.turns) {
    body["messages"].push_back(parse_json(turn.use.message));
    for (std::size_t i = 0; i < turn.results.size(); ++i)
      body["messages"].push_back(
          {{"role", "tool"}, {"tool_call_id", turn.use.calls[i].id}, {"content", turn.results[i]}});
  }
}

// Gathers the calls of a message, or of a stream's deltas, which give each in pieces.
class CallReader {
 public:
  void add(const Json& message, bool is_delta) {
    for (const Json& piece : member(message, "tool_calls")) {
      const std::int64_t index = is_delta && member(piece, "index").is_number()
                                     ? tokens_of(member(piece, "index"))
                                     : std::ssize(calls_);
      auto& [call, extra] = calls_[index];
      const Json& function = member(piece, "function");
      const Json& arguments = member(function, "arguments");
      if (call.id.empty()) call.id = string_of(member(piece, "id"));
      if (call.name.empty()) call.name = string_of(member(function, "name"));
      call.arguments += arguments.is_structured() ? to_text(arguments) : string_of(arguments);
      // Gemini's signature of its thoughts.
      if (extra.is_null()) extra = member(piece, "extra_content");
    }
    reasoning_ += string_of(member(message, "reasoning_content"));
    for (const Json& detail : member(message, "reasoning_details")) details_.push_back(detail);
  }

  [[nodiscard]] ToolUse finish(const std::string& text) const {
    ToolUse use;
    if (calls_.empty()) return use;
    Json message = {{"role", "assistant"}, {"content", text}};
    for (const auto& [index, entry] : calls_) {
      ToolCall& call = use.calls.emplace_back(entry.first);
      call.id = call_id(call.id, use.calls.size());
      message["tool_calls"].push_back(
          {{"id", call.id},
           {"type", "function"},
           {"function", {{"name", call.name}, {"arguments", to_text(arguments_object(call))}}}});
      if (!entry.second.is_null()) message["tool_calls"].back()["extra_content"] = entry.second;
    }
    // DeepSeek and OpenRouter want these back.
    if (!reasoning_.empty()) message["reasoning_content"] = reasoning_;
    if (!details_.empty()) message["reasoning_details"] = details_;
    use.message = to_text(message);
    return use;
  }

 private:
  std::map<std::int64_t, std::pair<ToolCall, Json>> calls_;
  std::string reasoning_;
  Json details_ = Json::array();
};

Json chat(const Model& model, const Prompt& prompt) {
  const Provider& provider = model.provider;
  Json body = {{"model", model.name},
               {"messages", chat_messages(prompt)},
               {provider.token_field, model.max_tokens}};
  if (model.temperature) body["temperature"] = *model.temperature;
  if (model.seed && !provider.seed_field.empty()) {
    body[provider.seed_field] = *model.seed + prompt.repeat;
  }
  add_conversation(body, prompt.conversation);
  if (sends_schema(model, prompt)) {
    body["response_format"] = {
        {"type", "json_schema"},
        {"json_schema",
         {{"name", "report"}, {"strict", true}, {"schema", parse_json(prompt.schema)}}}};
  } else if (provider.schema == SchemaMode::JsonMode && !prompt.conversation.may_call) {
    body["response_format"] = {{"type", "json_object"}};
  }
  if (provider.stream) {
    body["stream"] = true;
    body["stream_options"] = {{"include_usage", true}};
  }
  return body;
}

Json embed(const Model& model, const Embed& input) {
  return {{"model", model.name}, {"input", input.texts}};
}

double dollars_of(const Json& amount) { return std::max(0.0, number_of(amount).value_or(0)); }

// A stream may give its usage in parts, or as it grows, so the larger figure is kept.
void read_usage(const Json& usage, Usage& read) {
  const std::int64_t prompt = tokens_of(member(usage, "prompt_tokens"));
  // Some gateways leave out of `prompt_tokens` what came from a cache.
  const std::int64_t cached =
      std::max(tokens_of(member(member(usage, "prompt_tokens_details"), "cached_tokens")),
               tokens_of(member(usage, "cache_read_input_tokens")) +
                   tokens_of(member(usage, "cache_creation_input_tokens")));
  if (prompt > 0)
    read.input_tokens = std::max(read.input_tokens, cached > prompt ? cached + prompt : prompt);
  // Some services leave reasoning out of `completion_tokens`, and bill it.
  read.output_tokens = std::max({read.output_tokens, tokens_of(member(usage, "completion_tokens")),
                                 tokens_of(member(usage, "total_tokens")) - read.input_tokens});

  double cost = std::max(dollars_of(member(usage, "cost")),
                         dollars_of(member(usage, "cost_in_usd_ticks")) / 1e10);
  // With the user's own upstream key, OpenRouter's `cost` is only its fee.
  if (member(usage, "is_byok") == true) {
    const double upstream =
        dollars_of(member(member(usage, "cost_details"), "upstream_inference_cost"));
    read.fee = upstream > 0 ? 0 : cost;
    cost = upstream > 0 ? cost + upstream : 0;
  }
  read.cost = std::max(read.cost, cost);
}

Fault fault_of(const std::string& finish) {
  if (finish == "length" || finish == "model_length" || finish == "repetition") {
    return Fault::Truncated;
  }
  if (finish.starts_with("content_filter")) return Fault::Refused;
  if (finish == "error" || finish.starts_with("abort") ||
      finish == "insufficient_system_resource") {
    return Fault::Transient;
  }
  return Fault::None;
}

Reply read_chat(const Json& events) {
  Reply reply;
  std::string finish;
  std::string refusal;
  bool whole = false;
  CallReader calls;
  for (const Json& event : events) {
    const Json& choice = first(member(event, "choices"));
    whole = whole || member(choice, "message").is_object();
    const Json& message = member(choice, whole ? "message" : "delta");
    reply.text += text_of(member(message, "content"));
    calls.add(message, !whole);
    refusal += string_of(member(message, "refusal"));
    if (finish.empty()) finish = string_of(member(choice, "finish_reason"));
    if (reply.served_by.empty()) reply.served_by = string_of(member(event, "model"));
    read_usage(member(event, "usage"), reply.usage);
  }
  reply.tool_use = calls.finish(reply.text);
  reply.fault = fault_of(finish);
  if (reply.fault != Fault::None) {
    reply.problem = "the reply ended with `" + finish + "`";
  } else if (!refusal.empty()) {
    reply.fault = Fault::Refused;
    reply.problem = refusal;
  } else if (!whole && finish.empty()) {
    reply.fault = Fault::Transient;
    reply.problem = "the body holds no finished reply";
    reply.usage = {};
  }
  return reply;
}

Reply read_vectors(const Json& body) {
  Reply reply{.served_by = string_of(member(body, "model"))};
  read_usage(member(body, "usage"), reply.usage);
  // Some servers give only `total_tokens`, all of which an embedder has read.
  reply.usage.input_tokens += std::exchange(reply.usage.output_tokens, 0);
  const Json& data = member(body, "data");
  if (!data.is_array()) return reply;
  reply.vectors.resize(data.size());
  for (std::size_t i = 0; i < data.size(); ++i) {
    const Json& index = member(data[i], "index");
    const std::size_t place = index.is_number_unsigned() ? index.get<std::size_t>() : i;
    if (place < data.size()) reply.vectors[place] = vector_of(member(data[i], "embedding"));
  }
  return reply;
}

}  // namespace

extern const Dialect kDialect{.name = "openai",
                              .chat_path = "/chat/completions",
                              .embed_path = "/embeddings",
                              .models_path = "/models",
                              .headers = bearer_header,
                              .chat = chat,
                              .embed = embed,
                              .read_chat = read_chat,
                              .read_vectors = read_vectors};

}  // namespace solassay::llm::open_ai
