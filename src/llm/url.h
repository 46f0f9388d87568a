#pragma once

#include <string>
#include <string_view>

#include "base/error.h"

namespace solassay::llm {

// An `http` or `https` URL with no final slash. One that could hold a secret is refused, since
// endpoints are stored and shown.
std::string base_url(std::string_view text, const Location& where = {});

// The server that a value of OLLAMA_HOST means.
std::string ollama_url(std::string_view host);

bool is_loopback(const std::string& url);

}  // namespace solassay::llm
