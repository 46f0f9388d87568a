#include "sanitize/renaming.h"

#include "base/config.h"
#include "base/embedded.h"
#include "sanitize/invent.h"
#include "solidity/syntax/builtins.h"

namespace solassay::sanitize {
namespace {

struct Standard {
  std::string when;
  std::vector<std::string> names;
};

const std::vector<Standard>& standards() {
  static const std::vector<Standard> kStandards = [] {
    std::vector<Standard> all;
    for (const Config& entry : Config::parse(embedded("standard-names.toml")).list("standard")) {
      all.push_back({entry.string_or("when", ""), entry.strings("names")});
    }
    return all;
  }();
  return kStandards;
}

}  // namespace

Renaming::Renaming(Vocabulary names, bool open, const Options& options) : all_(std::move(names)) {
  if (options.level < Level::Contracts) return;
  // In code that compiles alone, every word that is not the language's is the author's.
  if (open) all_.pinned.merge(all_.unresolved);
  pin_standard_names();

  NameSet old_names = options.level == Level::Contracts ? all_.contracts : all_.words;
  for (const auto& [function, contract] : all_.near_constructors) old_names.insert(function);
  std::erase_if(old_names, [&](const std::string& name) {
    return all_.pinned.contains(name) || syntax::is_global(name) ||
           syntax::is_elementary_type(name) || name == "_";
  });
  choose_names(old_names, options);
}

void Renaming::pin_standard_names() {
  for (const Standard& standard : standards()) {
    if (standard.when.empty() || all_.words.contains(standard.when)) {
      all_.pinned.insert(standard.names.begin(), standard.names.end());
    }
  }
}

void Renaming::choose_names(const NameSet& old_names, const Options& options) {
  NameSet taken = all_.words;
  const auto choose = [&](const std::string& old, const auto& invent) {
    for (unsigned attempt = 0;; ++attempt) {
      std::string name = invent(attempt);
      if (!syntax::is_keyword(name) && taken.insert(name).second) {
        new_names_[old] = std::move(name);
        return;
      }
    }
  };
  for (const std::string& old : old_names) {
    choose(old, [&](unsigned attempt) { return invent_name(old, options, attempt); });
  }
  for (const auto& [function, contract] : all_.near_constructors) {
    if (!old_names.contains(function) || declares_contract(function)) continue;
    if (!old_names.contains(contract)) {
      new_names_.erase(function);
      continue;
    }
    choose(function, [&, &f = function, &c = contract](unsigned attempt) {
      return invent_near_miss(f, c, new_names_.at(c), attempt);
    });
  }
}

std::string Renaming::rename(std::string_view word, Role role) const {
  if (role == Role::Suffixed) {
    const std::size_t end = word.rfind('_');
    return rename(word.substr(0, end), Role::Name).append(word.substr(end));
  }
  if (role != Role::Name) return std::string(word);
  const auto found = new_names_.find(word);
  return found == new_names_.end() ? std::string(word) : found->second;
}

}  // namespace solassay::sanitize
