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

// The model without the optional parameter that `complaint` names, if it sends one such.
std::optional<Model> without_refused_parameter(const Model& model, const std::string& complaint);

}  // namespace solassay::llm
