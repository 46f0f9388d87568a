#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "llm/message.h"
#include "llm/model.h"

// Whether a prompt and its reply fit a model's context, judged without its tokeniser.
namespace solassay::llm {

// Says so if a server that counted this many tokens cannot have read the whole prompt.
std::optional<std::string> sign_of_cut(const Prompt& prompt, std::int64_t counted_tokens);

// Whether a server's complaint is that the context is too small.
bool is_about_context(const std::string& complaint);

// The model's reply limit, lowered to what its `window` is likely to leave beside the prompt.
std::int64_t reply_limit_for(const Model& model, const Prompt& prompt);

// A lower reply limit to try, if the complaint is that this one does not fit beside the prompt.
std::optional<std::int64_t> lower_reply_limit(std::int64_t limit, const std::string& complaint);

}  // namespace solassay::llm
