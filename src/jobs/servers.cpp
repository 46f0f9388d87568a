#include "jobs/servers.h"

#include <fmt/core.h>
#include <algorithm>
#include <set>

#include "llm/url.h"

namespace solassay::jobs {

Servers::Servers(store::Store& store, const llm::Model& model)
    : store_(store),
      model_(model),
      note_(fmt::format("servers of {} as {}/{}", model.id, model.provider.name, model.name)),
      identities_(store::get_facts(store, note_)) {
  std::set<std::string> known;
  std::set<std::string> addresses;
  for (const std::string& url : model.provider.urls) {
    const std::string address = llm::address_of(url);
    addresses.insert(address);
    if (const auto found = identities_.find(address); found != identities_.end())
      known.insert(found->second);
  }
  // The least, so that the order of the flags does not matter.
  if (!addresses.empty()) identity_ = known.empty() ? *addresses.begin() : *known.begin();
  for (const std::string& url : model.provider.urls) add(url);
}

void Servers::add(const std::string& url) {
  if (identities_.emplace(llm::address_of(url), identity_).second)
    store::put_facts(store_, note_, identities_);
}

bool Servers::claim(const std::string& url) {
  if (const auto found = identities_.find(llm::address_of(url)); found != identities_.end())
    return found->second == identity_;
  // A run that resumes on the same host may find its server on another port. An audit's cache
  // resumes nothing, and serves whichever server the user names next.
  const bool is_run = store_.get_note("design").has_value();
  const auto has_host = [&](const std::string& own) {
    return llm::host_of(own) == llm::host_of(url);
  };
  if (!is_run || std::ranges::none_of(model_.provider.urls, has_host)) return false;
  add(url);
  return true;
}

}  // namespace solassay::jobs
