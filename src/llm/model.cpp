#include "llm/model.h"

#include <algorithm>

#include "llm/url.h"

namespace solassay::llm {

bool Model::is_local() const {
  // `compatible` can be anything, so only its address tells.
  if (provider.name == "compatible" && std::ranges::all_of(provider.urls, is_loopback)) return true;
  const auto is_ollama_cloud = [](const std::string& url) { return contains(url, "//ollama.com"); };
  return !provider.hosted && !name.ends_with("-cloud") && !name.ends_with(":cloud") &&
         std::ranges::none_of(provider.urls, is_ollama_cloud);
}

}  // namespace solassay::llm
