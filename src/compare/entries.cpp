#include "compare/entries.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>

#include "solidity/syntax/lexer.h"

namespace solassay::compare {
namespace {

using inspect::SurfaceEntry;

// Each item of `now` takes the free one of `old` that `likeness` puts highest, and above zero. The
// best fits go first.
template <class Item, class Likeness>
std::vector<Pair<Item>> pair_up(const std::vector<Item>& old, const std::vector<Item>& now,
                                Likeness likeness) {
  std::multimap<std::size_t, std::pair<std::size_t, std::size_t>, std::greater<>> fits;
  std::vector<Pair<Item>> pairs;
  for (std::size_t i = 0; i < now.size(); ++i) {
    pairs.push_back({nullptr, &now[i]});
    for (std::size_t j = 0; j < old.size(); ++j) {
      if (const std::size_t fit = likeness(old[j], now[i]); fit > 0)
        fits.emplace(fit, std::pair(i, j));
    }
  }
  std::vector<bool> is_taken(old.size());
  for (const auto& fit : fits) {
    const auto [i, j] = fit.second;
    if (is_taken[j] || pairs[i].old != nullptr) continue;
    is_taken[j] = true;
    pairs[i].old = &old[j];
  }
  for (std::size_t j = 0; j < old.size(); ++j) {
    if (!is_taken[j]) pairs.push_back({&old[j], nullptr});
  }
  return pairs;
}

// The text with each parameter as its position.
std::string without_names(const syntax::Ast& ast, NodeId function, const std::string& text) {
  const auto parameters = ast.callable(function).parameters;
  std::string out;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at + 1;
    while (end < text.size() && syntax::continues_word(text[at]) &&
           syntax::continues_word(text[end]))
      ++end;
    const std::string_view word = std::string_view(text).substr(at, end - at);
    const auto parameter =
        std::ranges::find(parameters, word, [&](NodeId id) { return ast.name(id); });
    out += parameter == parameters.end() || out.ends_with('.')
               ? std::string(word)
               : fmt::format("#{}", parameter - parameters.begin());
    at = end;
  }
  return out;
}

struct Side {
  const syntax::Ast& ast;
  const SurfaceEntry& entry;

  [[nodiscard]] std::string key(const std::string& text) const {
    return without_names(ast, entry.function, text);
  }
};

// Up to a few of the checks that only `one` has.
std::string checks_only_in(const Side& one, const Side& other) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::string> known;
  known.reserve(other.entry.checks.size());
  for (const std::string& check : other.entry.checks) known.push_back(other.key(check));
  std::vector<std::string> found;
  std::ranges::copy_if(one.entry.checks, std::back_inserter(found), [&](const std::string& check) {
    return !analysis::among(known, one.key(check));
  });
  return inspect::quoted_list(found, kMostNamed);
}

}  // namespace

std::vector<Pair<inspect::Surface>> pair_contracts(const syntax::Ast& old_ast,
                                                   const std::vector<inspect::Surface>& old,
                                                   const syntax::Ast& ast,
                                                   const std::vector<inspect::Surface>& now) {
  return pair_up(
      old, now, [&](const inspect::Surface& a, const inspect::Surface& b) -> std::size_t {
        if (old_ast.name(a.contract) != ast.name(b.contract)) return 0;
        const std::string& before = old_ast.files()[old_ast.file_of(a.contract)].name;
        const std::string& after = ast.files()[ast.file_of(b.contract)].name;
        return 1 + static_cast<std::size_t>(
                       std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend())
                           .first -
                       before.rbegin());
      });
}

std::vector<Pair<SurfaceEntry>> pair_entries(const inspect::Surface& old,
                                             const inspect::Surface& now) {
  return pair_up(old.entries, now.entries,
                 [](const SurfaceEntry& a, const SurfaceEntry& b) -> std::size_t {
                   if (a.name != b.name) return 0;
                   return a.signature == b.signature ? 2 : 1;
                 });
}

std::vector<std::string> guard_changes(const syntax::Ast& old_ast, const SurfaceEntry& old,
                                       const syntax::Ast& ast, const SurfaceEntry& now) {
  const Side before{old_ast, old};
  const Side after{ast, now};
  std::vector<std::string> clauses;
  if (old.signature != now.signature)
    clauses.push_back("it was " + inspect::quoted_code(old.signature));
  if (before.key(old.who()) != after.key(now.who()))
    clauses.push_back(fmt::format("it was for {}, and is now for {}", old.who(), now.who()));
  if (const std::string lost = checks_only_in(before, after); !lost.empty())
    clauses.push_back("it no longer checks " + lost);
  if (const std::string gained = checks_only_in(after, before); !gained.empty())
    clauses.push_back("it now checks " + gained);
  if (old.locks.empty() != now.locks.empty())
    clauses.emplace_back(now.locks.empty() ? "it lost its lock against re-entry"
                                           : "it is now locked against re-entry");
  return clauses;
}

}  // namespace solassay::compare
