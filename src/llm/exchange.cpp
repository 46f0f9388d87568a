#include "llm/exchange.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/limits.h"
#include "base/utf8.h"
#include "llm/context.h"
#include "llm/dialect.h"
#include "llm/errors.h"
#include "llm/redact.h"

namespace solassay::llm {
namespace {

constexpr Seconds kLoadDeadline{900};
// Ordinary text has a quarter as many bytes in a token. A server that sends more than this has
// ignored the reply limit.
constexpr double kMostBytesPerToken = 16;
constexpr double kAlwaysReadBytes = limits::kMiB / 4.0;
constexpr std::size_t kLabelBytes = 500;

Json chat_body(const Model& model, Prompt prompt) {
  if (!model.has_tools) prompt.conversation = {};
  if (!model.has_system_role && !prompt.system.empty())
    prompt.user = std::exchange(prompt.system, "") + "\n\n" + prompt.user;
  Json body = dialect_of(model).chat(model, prompt);
  body.merge_patch(parse_json(model.provider.parameters));
  return body;
}

// A model can stop in the middle of a character, and some servers pass its bytes on as they are.
Json parse_event(std::string_view text) {
  Json event = parse_json(text);
  if (!event.is_null() || text.size() > 4 * limits::kMiB) return event;
  return parse_json(as_utf8(text));
}

// A body's one JSON value, or those of its server-sent events or lines. None if it was cut.
Json events_in(const std::string& body) {
  Json events = Json::array();
  if (Json whole = parse_event(body); !whole.is_null()) {
    events.push_back(std::move(whole));
    return events;
  }
  for (std::string_view line : lines(body)) {
    line = trim(line);
    if (line.starts_with("data:")) {
      line = trim(line.substr(5));
    } else if (!line.starts_with('{')) {
      continue;
    }
    if (line.empty() || line == "[DONE]") continue;
    events.push_back(parse_event(line));
    if (events.back().is_null()) return Json::array();
  }
  return events;
}

std::optional<Reply> undelivered(const Model& model, const Response& response) {
  switch (response.delivery) {
    case Delivery::NotSent:
      return Reply{
          .fault = Fault::Unreachable, .problem = response.problem, .may_be_billed = false};
    case Delivery::Broken:
      return Reply{.fault = Fault::Transient, .problem = response.problem};
    case Delivery::TimedOut:
      return Reply{.fault = Fault::Timeout,
                   .problem = fmt::format("no whole reply within {} s", model.deadline.count())};
    case Delivery::TooLarge:
      return Reply{.fault = Fault::Truncated,
                   .problem = fmt::format("the reply passed the limit of {} MiB",
                                          limits::kReplyBytes / limits::kMiB)};
    case Delivery::Complete:
      break;
  }
  return std::nullopt;
}

Reply read_embeddings(const Model& model, const Embed& input, const Json& body) {
  Reply reply = dialect_of(model).read_vectors(body);
  if (reply.vectors.size() != input.texts.size() ||
      std::ranges::any_of(reply.vectors, &Vector::empty)) {
    reply.fault = Fault::Rejected;
    reply.problem = "the reply does not have one vector for each text";
  }
  return reply;
}

Reply read_answer(const Model& model, const Prompt& prompt, const Json& events) {
  Reply reply = dialect_of(model).read_chat(events);
  if (reply.fault != Fault::None) return reply;
  const bool has_calls = !reply.tool_use.calls.empty();
  const bool may_call = prompt.conversation.may_call && model.has_tools;
  if (!may_call) reply.tool_use = {};
  if (auto cut = sign_of_cut(prompt, reply.usage.input_tokens)) {
    reply.fault = Fault::TooLong;
    reply.problem = std::move(*cut);
  } else if (has_calls && !may_call && trim(reply.text).empty()) {
    reply.fault = Fault::Truncated;
    reply.problem = "it was still calling tools after its last turn";
  } else if (!has_calls && trim(reply.text).empty()) {
    reply.fault = Fault::Blank;
    reply.problem = "the reply has no text";
  } else if (const auto bytes =
                 static_cast<double>(reply.text.size() + reply.tool_use.message.size());
             bytes > kAlwaysReadBytes && bytes > kMostBytesPerToken * model.most_output_tokens()) {
    reply.fault = Fault::Truncated;
    reply.problem = fmt::format("the reply ran on for {} bytes, far past the limit of {} tokens",
                                reply.text.size(), model.max_tokens);
  }
  return reply;
}

Reply read_events(const Model& model, const Input& input, const Response& response,
                  const Json& events) {
  if (events.empty()) {
    return {.fault = Fault::Transient,
            .problem = trim(response.body).empty()
                           ? "the body is blank"
                           : "the body is cut or is not JSON: " + shorten(response.body, 100)};
  }
  for (const Json& event : events) {
    if (auto reply = read_inner_error(model, response, event)) return std::move(*reply);
  }
  if (const auto* embed = std::get_if<Embed>(&input)) {
    return read_embeddings(model, *embed, events.front());
  }
  const auto* prompt = std::get_if<Prompt>(&input);
  return prompt == nullptr ? dialect_of(model).read_chat(events)
                           : read_answer(model, *prompt, events);
}

}  // namespace

Request make_request(const Model& model, const std::string& url, const Input& input) {
  const Dialect& dialect = dialect_of(model);
  Request request{.url = url, .headers = dialect.headers(model.key), .deadline = model.deadline};
  if (const auto* embed = std::get_if<Embed>(&input)) {
    request.url += dialect.embed_path;
    request.body = to_text(dialect.embed(model, *embed));
    return request;
  }
  request.url += dialect.chat_path;
  if (const auto* prompt = std::get_if<Prompt>(&input)) {
    request.body = to_text(chat_body(model, *prompt));
    return request;
  }
  // The options of a real call, or Ollama would load the model a second time.
  Json body = chat_body(model, {});
  body["messages"] = Json::array();
  body.erase("format");
  request.body = to_text(body);
  request.deadline = std::max(model.deadline, kLoadDeadline);
  return request;
}

std::string request_outline(const Model& model, const Prompt& prompt) {
  return to_text(chat_body(model, {.system = prompt.system.empty() ? "" : "{{system}}",
                                   .user = "{{user}}",
                                   .schema = prompt.schema,
                                   .repeat = prompt.repeat}));
}

Reply read_reply(const Model& model, const Input& input, Response& response) {
  const Redactor redactor(model.key);
  if (auto reply = undelivered(model, response)) {
    // Part of a body cannot be read, and so cannot be searched for the pieces of a key.
    response.body.clear();
    return std::move(*reply);
  }
  if (redactor.is_real_key() || response.status >= 300) redactor.redact(response.body);
  if (response.status >= 300) return read_http_error(model, response);

  const Json events = events_in(response.body);
  Reply reply = read_events(model, input, response, events);
  if (redactor.is_spread_over(events)) {
    response.body = "[not kept, since it holds the key]";
    redactor.redact(reply.text);
    redactor.redact(reply.problem);
    redactor.redact(reply.tool_use.message);
    for (ToolCall& call : reply.tool_use.calls) redactor.redact(call.arguments);
  }
  reply.problem = shorten(reply.problem, kLabelBytes);
  reply.served_by = shorten(reply.served_by, kLabelBytes);
  return reply;
}

}  // namespace solassay::llm
