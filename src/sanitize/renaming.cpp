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

void add(NameSet& to, const NameSet& names) { to.insert(names.begin(), names.end()); }

}  // namespace

Renaming::Renaming(const std::vector<OutlinedFile>& files, bool open, const Options& options) {
  if (options.level < Level::Contracts) return;
  for (const OutlinedFile& file : files) absorb(file);
  pin_ambiguous_names(files, open);
  pin_standard_names();

  // In code that compiles alone, every word that is not the language's is the author's.
  NameSet old_names = open ? all_.declared : words_;
  if (options.level == Level::Contracts) old_names = all_.contracts;
  for (const auto& [function, contract] : all_.near_constructors) old_names.insert(function);
  std::erase_if(old_names, [&](const std::string& name) {
    return all_.pinned.contains(name) || syntax::is_global(name);
  });
  choose_names(old_names, options);
}

void Renaming::absorb(const OutlinedFile& file) {
  const Outline& outline = file.outline;
  add(all_.contracts, outline.contracts);
  add(all_.declared, outline.declared);
  add(all_.members, outline.members);
  add(all_.pinned, outline.pinned);
  add(all_.called, outline.called);
  add(all_.overriding, outline.overriding);
  all_.near_constructors.insert(outline.near_constructors.begin(), outline.near_constructors.end());
  for (const auto& [base, members] : outline.magic_uses) add(all_.magic_uses[base], members);
  for (std::size_t i = 0; i < file.tokens.size(); ++i) {
    const Role role = outline.roles[i];
    if (role == Role::Name || role == Role::YulName || role == Role::Member) {
      words_.emplace(file.tokens[i].text(file.source));
    }
  }
}

void Renaming::pin_ambiguous_names(const std::vector<OutlinedFile>& files, bool open) {
  for (const auto& [base, members] : all_.magic_uses) {
    if (all_.declared.contains(base)) add(all_.pinned, members);
  }
  for (const OutlinedFile& file : files) {
    for (std::size_t i = 0; i < file.tokens.size(); ++i) {
      const std::string_view word = file.tokens[i].text(file.source);
      const Role role = file.outline.roles[i];
      const bool maybe_built_in = role == Role::ValueMember && declares_member(word);
      const bool maybe_imported = role == Role::Member && open;
      if (maybe_built_in || maybe_imported) all_.pinned.emplace(word);
    }
  }
  if (!open) return;
  add(all_.pinned, all_.overriding);
  for (const std::string& name : all_.called) {
    if (!declares_member(name)) all_.pinned.insert(name);
  }
}

void Renaming::pin_standard_names() {
  for (const Standard& standard : standards()) {
    if (standard.when.empty() || words_.contains(standard.when)) {
      all_.pinned.insert(standard.names.begin(), standard.names.end());
    }
  }
}

void Renaming::choose_names(const NameSet& old_names, const Options& options) {
  NameSet taken = words_;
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
  if (role != Role::Name && role != Role::YulName && role != Role::Member) return std::string(word);
  if (role == Role::YulName && !all_.declared.contains(word)) {
    for (const std::string_view suffix : {"_slot", "_offset"}) {
      const std::string_view stem = word.substr(0, word.size() - suffix.size());
      if (word.ends_with(suffix) && all_.declared.contains(stem)) {
        return rename(stem, Role::Name).append(suffix);
      }
    }
  }
  const auto found = new_names_.find(word);
  return found == new_names_.end() ? std::string(word) : found->second;
}

}  // namespace solassay::sanitize
