#include "llm/exchange.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/limits.h"
#include "llm/dialect.h"
#include "llm/errors.h"

namespace solassay::llm {
namespace {

constexpr Seconds kLoadDeadline{900};
// A shorter key is a placeholder such as `EMPTY`, and may well be a word of an answer.
constexpr std::size_t kShortestRealKey = 8;

Json chat_body(const Model& model, const Prompt& prompt) {
  Json body = dialect_of(model).chat(model, prompt);
  body.merge_patch(parse_json(model.provider.parameters));
  return body;
}

void remove_key(const std::string& key, Response& response) {
  if (key.empty() || (key.size() < kShortestRealKey && response.status < 300)) return;
  for (const std::string& spelling : {key, replace_all(key, "/", "\\/")}) {
    response.body = replace_all(response.body, spelling, "[key]");
  }
}

// A body's one JSON value, or those of its server-sent events or lines. None if it was cut.
Json events_in(const std::string& body) {
  Json events = Json::array();
  if (Json whole = parse_json(body); !whole.is_null()) {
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
    events.push_back(parse_json(line));
    if (events.back().is_null()) return Json::array();
  }
  return events;
}

std::optional<Reply> undelivered(const Model& model, const Response& response) {
  switch (response.delivery) {
    case Delivery::NotSent:
      return Reply{.fault = Fault::Unreachable, .problem = response.problem, .usage = Usage{}};
    case Delivery::Broken:
      return Reply{.fault = Fault::Transient, .problem = response.problem};
    case Delivery::TimedOut:
      return Reply{.fault = Fault::Timeout,
                   .problem = fmt::format("no whole reply within {} s", model.deadline.count())};
    case Delivery::TooLarge:
      return Reply{.fault = Fault::Rejected,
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
  remove_key(model.key, response);
  if (auto reply = undelivered(model, response)) return std::move(*reply);
  if (response.status >= 300) return read_http_error(model, response);

  const Json events = events_in(response.body);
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
  Reply reply = dialect_of(model).read_chat(events);
  if (reply.fault == Fault::None && std::holds_alternative<Prompt>(input) &&
      trim(reply.text).empty()) {
    reply.fault = Fault::Blank;
    reply.problem = "the reply has no text";
  }
  return reply;
}

}  // namespace solassay::llm
