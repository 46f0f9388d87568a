#include <algorithm>
#include <nlohmann/json.hpp>

#include "llm/dialect.h"

namespace solassay::llm {
namespace {

Json chat(const Model& model, const Prompt& prompt) {
  const Provider& provider = model.provider;
  Json body = {{"model", model.name},
               {"messages", chat_messages(prompt)},
               {provider.token_field, model.max_tokens}};
  if (model.temperature) body["temperature"] = *model.temperature;
  if (model.seed && !provider.seed_field.empty()) {
    body[provider.seed_field] = *model.seed + prompt.repeat;
  }
  if (sends_schema(model)) {
    body["response_format"] = {
        {"type", "json_schema"},
        {"json_schema",
         {{"name", "report"}, {"strict", true}, {"schema", parse_json(prompt.schema)}}}};
  } else if (provider.schema == SchemaMode::JsonMode) {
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

std::optional<Usage> read_usage(const Json& usage) {
  const std::int64_t total = tokens_of(member(usage, "total_tokens"));
  Usage read{.input_tokens = tokens_of(member(usage, "prompt_tokens"))};
  // Some services leave reasoning out of `completion_tokens`, and bill it.
  read.output_tokens =
      std::max(tokens_of(member(usage, "completion_tokens")), total - read.input_tokens);
  if (read.input_tokens + read.output_tokens == 0) return std::nullopt;
  if (const auto ticks = number_of(member(usage, "cost_in_usd_ticks"))) read.cost = *ticks / 1e10;
  if (const auto cost = number_of(member(usage, "cost"))) read.cost = cost;
  if (read.cost && *read.cost < 0) read.cost.reset();
  return read;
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
  for (const Json& event : events) {
    const Json& choice = first(member(event, "choices"));
    whole = whole || member(choice, "message").is_object();
    const Json& message = member(choice, whole ? "message" : "delta");
    reply.text += text_of(member(message, "content"));
    refusal += string_of(member(message, "refusal"));
    if (finish.empty()) finish = string_of(member(choice, "finish_reason"));
    if (reply.served_by.empty()) reply.served_by = string_of(member(event, "model"));
    if (const auto usage = read_usage(member(event, "usage"))) reply.usage = usage;
  }
  reply.fault = fault_of(finish);
  if (reply.fault != Fault::None) {
    reply.problem = "the reply ended with `" + finish + "`";
  } else if (!refusal.empty()) {
    reply.fault = Fault::Refused;
    reply.problem = refusal;
  } else if (!whole && finish.empty()) {
    reply.fault = Fault::Transient;
    reply.problem = "the body holds no finished reply";
    reply.usage.reset();
  }
  return reply;
}

Reply read_vectors(const Json& body) {
  Reply reply{.served_by = string_of(member(body, "model")),
              .usage = read_usage(member(body, "usage"))};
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

extern const Dialect kOpenAi{.name = "openai",
                             .chat_path = "/chat/completions",
                             .embed_path = "/embeddings",
                             .models_path = "/models",
                             .headers = bearer_header,
                             .chat = chat,
                             .embed = embed,
                             .read_chat = read_chat,
                             .read_vectors = read_vectors};

}  // namespace solassay::llm
