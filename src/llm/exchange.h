#pragma once

#include <string>

#include "llm/http.h"
#include "llm/message.h"
#include "llm/model.h"

// One call: from an input to a request, and from the response to a reply.
namespace solassay::llm {

Request make_request(const Model& model, const std::string& url, const Input& input);

// The body of a chat request with `{{system}}` and `{{user}}` in place of its messages' text.
std::string request_outline(const Model& model, const Prompt& prompt);

// Removes the key from the response first: services echo a bad one.
Reply read_reply(const Model& model, const Input& input, Response& response);

}  // namespace solassay::llm
