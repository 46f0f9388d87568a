#include "llm/errors.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>

namespace solassay::llm {
namespace {

constexpr std::size_t kMessageBytes = 400;

std::string message_in(const Json& body) {
  const Json& envelope = body.is_array() ? first(body) : body;
  const Json& error = member(envelope, "error");
  for (const Json* text : {&member(error, "message"), &error, &member(envelope, "message"),
                           &member(envelope, "detail")}) {
    if (text->is_string()) return string_of(*text);
    if (text->is_structured()) return to_text(*text);
  }
  return {};
}

Fault usual_fault(int status) {
  if (status == 429) return Fault::Throttled;
  if (status == 404) return Fault::NoModel;
  if (status < 400 || status == 401 || status == 402 || status == 403) return Fault::Account;
  if (status == 408 || status == 409 || (status >= 500 && status != 501)) return Fault::Transient;
  return Fault::Rejected;
}

bool applies(const ErrorRule& rule, int status, const std::string& body, bool has_retry_after) {
  const auto said = [&](const std::string& phrase) { return contains(body, phrase); };
  return rule.status.value_or(status) == status && (has_retry_after || !rule.needs_retry_after) &&
         (rule.phrases.empty() || std::ranges::any_of(rule.phrases, said));
}

Reply judge(const Model& model, const Response& response, int status, const std::string& body) {
  std::string message = message_in(parse_json(body));
  if (message.empty()) message = trim(body);
  if (status < 400) message = "a redirect, which is never followed since a key would go with it";
  Reply reply{.fault = usual_fault(status),
              .problem = fmt::format("HTTP {}: {}", status, shorten(message, kMessageBytes))};

  const std::string said = lower(body);
  const auto rule = std::ranges::find_if(model.provider.errors, [&](const ErrorRule& candidate) {
    return applies(candidate, status, said, response.retry_after.has_value());
  });
  if (rule != model.provider.errors.end()) {
    reply.fault = rule->fault;
  } else if ((status == 400 || status == 422) && without_refused_parameter(model, reply.problem)) {
    reply.fault = Fault::Unsupported;
  }
  return reply;
}

}  // namespace

Reply read_http_error(const Model& model, const Response& response) {
  Reply reply = judge(model, response, response.status, response.body);
  // A request that is turned away is not billed. One that a gateway gave up on may have been.
  const int status = response.status;
  const bool lost =
      status == 408 || status == 502 || status == 504 || (status >= 520 && status < 529);
  if (!lost) reply.usage = Usage{};
  return reply;
}

std::optional<Reply> read_inner_error(const Model& model, const Response& response,
                                      const Json& event) {
  const Json& envelope = event.is_array() ? first(event) : event;
  const Json* error = &member(envelope, "error");
  if (error->is_null()) error = &member(first(member(envelope, "choices")), "error");
  if (error->is_null() && member(envelope, "object") == "error") error = &envelope;
  if (error->is_null()) return std::nullopt;

  const Json& code = member(*error, "code");
  const double number = number_of(code).value_or(parse_number(string_of(code)).value_or(0));
  const int status = number >= 400 && number < 600 ? static_cast<int>(number) : 500;
  return judge(model, response, status, to_text({{"error", *error}}));
}

std::optional<Model> without_refused_parameter(const Model& model, const std::string& complaint) {
  const std::string said = lower(complaint);
  Model without = model;
  // The schema parameter may go only where the system prompt says the same.
  const SchemaMode mode = model.provider.schema;
  const bool schema_is_optional = mode == SchemaMode::Both || mode == SchemaMode::JsonMode;
  if (model.temperature && contains(said, "temperature")) {
    without.temperature.reset();
  } else if (model.seed && contains(said, "seed")) {
    without.seed.reset();
  } else if (schema_is_optional && (contains(said, "response_format") ||
                                    contains(said, "response format") || contains(said, "schema") ||
                                    contains(said, "json mode") || contains(said, "json_object"))) {
    without.provider.schema = SchemaMode::Prompt;
  } else {
    return std::nullopt;
  }
  return without;
}

}  // namespace solassay::llm
