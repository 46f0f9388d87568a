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

// These spell alike what means the same, such as `localhost` and `127.0.0.1`.
std::string host_of(const std::string& url);
// Host, port and path.
std::string address_of(const std::string& url);

}  // namespace solassay::llm
