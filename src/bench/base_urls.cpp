#include "bench/base_urls.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>

#include "llm/url.h"

namespace solassay::bench {
namespace {

using Models = std::vector<llm::Model*>;

bool is_compatible(const llm::Model* model) { return model->provider.name == "compatible"; }

// Those of the unnamed models that a bare URL is for: `compatible`, which has no server of its own,
// or else the chat models. An embedder of the same provider goes with them.
Models served_by_bare_url(const Models& unnamed, const llm::Model* embedder) {
  const bool is_for_compatible = std::ranges::any_of(unnamed, [&](const llm::Model* model) {
    return is_compatible(model) && (model != embedder || model->provider.urls.empty());
  });
  Models served = unnamed;
  std::erase_if(served, [&](const llm::Model* model) {
    if (is_for_compatible) return !is_compatible(model);
    if (model != embedder || unnamed.size() == 1 || is_compatible(model)) return false;
    return std::ranges::none_of(unnamed, [&](const llm::Model* other) {
      return other != model && other->provider.name == model->provider.name;
    });
  });
  return served;
}

void check_one_key(const Models& served, const std::string& url) {
  std::set<std::string> providers;
  std::set<std::string> variables;
  for (const llm::Model* model : served) {
    providers.insert(model->provider.name);
    variables.insert(model->provider.key_variable);
  }
  if (providers.size() <= 1 && variables.size() <= 1) return;
  std::vector<std::string> names(providers.begin(), providers.end());
  if (providers.size() == 1) {
    names.clear();
    for (const llm::Model* model : served) names.push_back(model->id);
  }
  throw Error(fmt::format("`--base-url {}` does not say whose server it is, and would get the keys "
                          "of {}",
                          url, join(names, ", ")),
              fmt::format("name each that it serves: `--base-url {}={}`", names.front(), url));
}

}  // namespace

std::set<const llm::Model*> apply_base_urls(const std::vector<std::string>& flags,
                                            const llm::Providers& providers,
                                            const std::vector<std::string>& model_ids,
                                            const CalledModels& called) {
  std::vector<std::string> bare;
  std::map<std::string, std::vector<std::string>> named;
  for (const std::string& text : flags) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals > text.find("://")) {
      bare.push_back(llm::base_url(text));
      continue;
    }
    std::string name = text.substr(0, equals);
    if (std::ranges::find(model_ids, name) == model_ids.end()) {
      if (contains(name, "/")) throw unknown_name({}, "model to move", name, model_ids);
      name = providers.at(name).name;
    }
    named[name].push_back(llm::base_url(text.substr(equals + 1)));
  }

  Models all = called.chat;
  if (called.embedder != nullptr) all.push_back(called.embedder);
  Models unnamed;
  std::set<const llm::Model*> moved;
  for (llm::Model* model : all) {
    auto urls = named.find(model->id);
    const bool is_own = urls != named.end();
    if (!is_own) urls = named.find(model->provider.name);
    if (urls != named.end()) {
      model->provider.urls = urls->second;
      moved.insert(model);
    }
    // A bare URL beside `compatible=URL` is another replica.
    if (urls == named.end() || (!is_own && is_compatible(model))) unnamed.push_back(model);
  }
  if (bare.empty() || all.empty()) return moved;
  if (unnamed.empty()) {
    throw Error(fmt::format("`--base-url {}` serves no model, since each has a named one", bare[0]),
                fmt::format("name it too: `--base-url {}={}`", all[0]->provider.name, bare[0]));
  }
  const Models served = served_by_bare_url(unnamed, called.embedder);
  check_one_key(served, bare.front());
  for (llm::Model* model : served) {
    std::vector<std::string>& urls = model->provider.urls;
    if (moved.insert(model).second) urls.clear();
    urls.insert(urls.end(), bare.begin(), bare.end());
  }
  return moved;
}

}  // namespace solassay::bench
