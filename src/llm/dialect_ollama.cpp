#include <nlohmann/json.hpp>

#include "llm/dialect.h"

namespace solassay::llm::ollama {
namespace {

Json chat(const Model& model, const Prompt& prompt) {
  Json options = {{"num_ctx", model.context}, {"num_predict", model.max_tokens}};
  if (model.temperature) options["temperature"] = *model.temperature;
  if (model.seed) options["seed"] = *model.seed + prompt.repeat;
  // Without `truncate` and `shift`, Ollama drops the start of a long prompt and answers 200.
  Json body = {{"model", model.name}, {"messages", chat_messages(prompt)},
               {"stream", false},     {"truncate", false},
               {"shift", false},      {"options", std::move(options)}};
  const Conversation& conversation = prompt.conversation;
  if (sends_schema(model, prompt)) body["format"] = parse_json(prompt.schema);
  if (model.provider.schema == SchemaMode::JsonMode && !conversation.may_call)
    body["format"] = "json";
  // In the last turn they keep the prompt's start as Ollama has it cached, and `format` rules out a
  // call.
  if (!conversation.tools.empty()) body["tools"] = function_tools(conversation);
  for (const Turn& turn : conversation.turns) {
    body["messages"].push_back(parse_json(turn.use.message));
    for (std::size_t i = 0; i < turn.results.size(); ++i)
      body["messages"].push_back(
          {{"role", "tool"}, {"tool_name", turn.use.calls[i].name}, {"content", turn.results[i]}});
  }
  return body;
}

Json embed(const Model& model, const Embed& input) {
  // A finding's first few hundred tokens say what kind it is, so here a cut is wanted.
  return {{"model", model.name}, {"input", input.texts}, {"truncate", true}};
}

Reply read_totals(const Json& last) {
  return {.served_by = string_of(member(last, "model")),
          .usage = Usage{.input_tokens = tokens_of(member(last, "prompt_eval_count")),
                         .output_tokens = tokens_of(member(last, "eval_count"))},
          .loading = Seconds(number_of(member(last, "load_duration")).value_or(0) / 1e9)};
}

Reply read_chat(const Json& events) {
  const Json& last = events.back();
  Reply reply = read_totals(last);
  Json calls = Json::array();
  std::string thinking;
  for (const Json& event : events) {
    const Json& message = member(event, "message");
    reply.text += string_of(member(message, "content"));
    thinking += string_of(member(message, "thinking"));
    for (const Json& given : member(message, "tool_calls")) {
      const Json& function = member(given, "function");
      const Json& arguments = member(function, "arguments");
      const ToolCall& call = reply.tool_use.calls.emplace_back(
          "", string_of(member(function, "name")),
          arguments.is_string() ? string_of(arguments) : to_text(arguments));
      calls.push_back({{"function", {{"name", call.name}, {"arguments", arguments_object(call)}}}});
    }
  }
  if (!calls.empty())
    reply.tool_use.message = to_text({{"role", "assistant"},
                                      {"content", reply.text},
                                      {"thinking", thinking},
                                      {"tool_calls", std::move(calls)}});
  if (member(last, "done_reason") == "length") {
    reply.fault = Fault::Truncated;
    reply.problem = "the reply ended with `length`";
  } else if (member(last, "done") == false && events.size() == 1) {
    reply.fault = Fault::Truncated;
    reply.problem = "Ollama stopped a model that was repeating one token";
  } else if (member(last, "done") != true) {
    reply.fault = Fault::Transient;
    reply.problem = "the body holds no finished reply";
  }
  return reply;
}

Reply read_vectors(const Json& body) {
  Reply reply = read_totals(body);
  for (const Json& numbers : member(body, "embeddings"))
    reply.vectors.push_back(vector_of(numbers));
  return reply;
}

}  // namespace

extern const Dialect kDialect{.name = "ollama",
                              .chat_path = "/api/chat",
                              .embed_path = "/api/embed",
                              .models_path = "/api/tags",
                              .headers = bearer_header,
                              .chat = chat,
                              .embed = embed,
                              .read_chat = read_chat,
                              .read_vectors = read_vectors};

}  // namespace solassay::llm::ollama
