#pragma once

#include <optional>

#include "base/json.h"
#include "llm/message.h"
#include "llm/model.h"

// What a service's complaint means.
namespace solassay::llm {

// For a response whose status is not 2xx.
Reply read_http_error(const Model& model, const Response& response);

// The error inside one JSON value of a 2xx response, if it has one.
std::optional<Reply> read_inner_error(const Model& model, const Response& response,
                                      const Json& event);

Model with_workaround(Model model, Workaround workaround);
// Such as "a temperature".
std::string_view what_is_refused(Workaround workaround);

}  // namespace solassay::llm
