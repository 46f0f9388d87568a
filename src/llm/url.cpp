#include "llm/url.h"

#include <fmt/core.h>
#include <memory>

#include "base/text.h"
#include "llm/curl.h"

namespace solassay::llm {
namespace {

// Empty if the URL is malformed or lacks the part.
std::string part_of(const std::string& url, CURLUPart part) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(SOLASSAY_CURL(curl_url)(),
                                                                   SOLASSAY_CURL(curl_url_cleanup));
  char* text = nullptr;
  if (SOLASSAY_CURL(curl_url_set)(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK ||
      SOLASSAY_CURL(curl_url_get)(parsed.get(), part, &text, CURLU_DEFAULT_PORT) != CURLUE_OK) {
    return {};
  }
  const std::unique_ptr<char, decltype(&curl_free)> owner(text, SOLASSAY_CURL(curl_free));
  return text;
}

}  // namespace

std::string base_url(std::string_view text, const Location& where) {
  std::string url(trim(text));
  if (url.find_first_of("@?#") != std::string::npos) {
    throw Error(where, "a base URL cannot have a user, a password, a query or a fragment",
                "put a key in the provider's key variable");
  }
  const std::string scheme = part_of(url, CURLUPART_SCHEME);
  if (scheme != "http" && scheme != "https") {
    throw Error(where, fmt::format("`{}` is not an HTTP URL", shorten(url, 200)),
                "write it like `http://127.0.0.1:8080/v1`");
  }
  url.erase(url.find_last_not_of('/') + 1);
  constexpr std::string_view kChatPath = "/chat/completions";
  if (url.ends_with(kChatPath)) url.resize(url.size() - kChatPath.size());
  return url;
}

std::string ollama_url(std::string_view host) {
  std::string scheme = "http://";
  std::string port = ":11434";
  if (const std::size_t mark = host.find("://"); mark != std::string_view::npos) {
    scheme = host.substr(0, mark + 3);
    port.clear();
    host.remove_prefix(mark + 3);
  }
  const std::string_view path = host.substr(std::min(host.find('/'), host.size()));
  host.remove_suffix(path.size());
  if (const std::size_t colon = host.rfind(':');
      colon != std::string_view::npos && !host.ends_with(']')) {
    port = host.substr(colon);
    host = host.substr(0, colon);
  }
  // These are addresses to bind, not to call.
  if (host.empty() || host == "0.0.0.0") host = "127.0.0.1";
  if (host == "[::]") host = "[::1]";
  return base_url(fmt::format("{}{}{}{}", scheme, host, port, path), {"OLLAMA_HOST"});
}

bool is_loopback(const std::string& url) {
  const std::string host = lower(part_of(url, CURLUPART_HOST));
  const bool numeric = host.find_first_not_of("0123456789.") == std::string::npos;
  return host == "localhost" || host == "[::1]" || (numeric && host.starts_with("127."));
}

std::string host_of(const std::string& url) {
  const std::string host = lower(part_of(url, CURLUPART_HOST));
  return host == "127.0.0.1" || host == "[::1]" ? "localhost" : host;
}

std::string address_of(const std::string& url) {
  return fmt::format("{}:{}{}", host_of(url), part_of(url, CURLUPART_PORT),
                     part_of(url, CURLUPART_PATH));
}

}  // namespace solassay::llm
