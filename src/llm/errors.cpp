#include "llm/errors.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "llm/context.h"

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

// The workaround that a complaint asks for, if the model's requests do not have it yet.
std::optional<Workaround> named_workaround(const Model& model, int status,
                                           const std::string& complaint) {
  const std::string said = lower(complaint);
  const auto says = [&](std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(phrases, [&](std::string_view p) { return contains(said, p); });
  };
  // These come from a chat template, whose exception llama.cpp reports as a 500.
  if (model.has_system_role && says({"system role", "roles must alternate"}))
    return Workaround::NoSystemRole;
  if (status != 400 && status != 422) return std::nullopt;
  if (model.temperature && says({"temperature"})) return Workaround::NoTemperature;
  if (model.seed && says({"seed"})) return Workaround::NoSeed;
  // The schema parameter may go only where the system prompt says the same.
  const SchemaMode mode = model.provider.schema;
  if ((mode == SchemaMode::Both || mode == SchemaMode::JsonMode) &&
      says({"response_format", "response format", "schema", "json mode", "json_object"})) {
    return Workaround::NoSchemaParameter;
  }
  if (model.has_system_role &&
      says({"'system'", "\"system\"", "system message", "system prompt", "system instruction",
            "developer instruction", "only user and assistant"})) {
    return Workaround::NoSystemRole;
  }
  return std::nullopt;
}

// For a service that does not say which parameter it lacks. More endpoints lack a seed.
std::optional<Workaround> next_workaround(const Model& model) {
  if (model.seed) return Workaround::NoSeed;
  if (model.temperature) return Workaround::NoTemperature;
  return std::nullopt;
}

bool refuses_tools(int status, const std::string& complaint) {
  constexpr std::array<std::string_view, 11> kPhrases{"support tool",
                                                      "tool choice requires",
                                                      "tools param",
                                                      "tool use is",
                                                      "function calling",
                                                      "tool calling",
                                                      "'tools'",
                                                      "\"tools\"",
                                                      "tools are not",
                                                      "tools is not",
                                                      "argument supplied: tools"};
  const std::string said = lower(complaint);
  return (status == 400 || status == 404 || status == 422 || status == 500 || status == 501) &&
         std::ranges::any_of(kPhrases,
                             [&](std::string_view phrase) { return contains(said, phrase); });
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
  if (model.has_tools && refuses_tools(status, message)) {
    reply.workaround = Workaround::NoTools;
  } else if (rule != model.provider.errors.end()) {
    if (rule->fault == Fault::Unsupported) {
      reply.workaround = next_workaround(model);
    } else {
      reply.fault = rule->fault;
    }
  } else if (reply.fault == Fault::Rejected && (status == 413 || is_about_context(message))) {
    reply.fault = Fault::TooLong;
  } else if (reply.fault == Fault::Rejected || status == 500) {
    reply.workaround = named_workaround(model, status, reply.problem);
  }
  if (reply.workaround) reply.fault = Fault::Unsupported;
  return reply;
}

}  // namespace

Reply read_http_error(const Model& model, const Response& response) {
  Reply reply = judge(model, response, response.status, response.body);
  // A request that is turned away is not billed. One that a gateway gave up on may have been.
  const int status = response.status;
  reply.may_be_billed =
      status == 408 || status == 502 || status == 504 || (status >= 520 && status < 529);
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

Model with_workaround(Model model, Workaround workaround) {
  switch (workaround) {
    case Workaround::NoTemperature:
      model.temperature.reset();
      break;
    case Workaround::NoSeed:
      model.seed.reset();
      break;
    case Workaround::NoSchemaParameter:
      model.provider.schema = SchemaMode::Prompt;
      break;
    case Workaround::NoSystemRole:
      model.has_system_role = false;
      break;
    case Workaround::NoTools:
      model.has_tools = false;
      break;
  }
  return model;
}

std::string_view what_is_refused(Workaround workaround) {
  constexpr std::array<std::string_view, 5> kNames{
      "a temperature", "a seed", "the schema parameter", "the system role", "the use of tools"};
  return kNames.at(static_cast<std::size_t>(workaround));
}

}  // namespace solassay::llm
