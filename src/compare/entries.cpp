#include "compare/entries.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>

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

// Up to a few of the checks that only `one` has.
std::string checks_only_in(const SurfaceEntry& one, const SurfaceEntry& other) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::string> found;
  for (const inspect::Check& check : one.checks) {
    if (std::ranges::count(other.checks, check.shape, &inspect::Check::shape) == 0)
      found.push_back(check.text);
  }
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
        return 1 + static_cast<std::size_t>(std::ranges::mismatch(before.rbegin(), before.rend(),
                                                                  after.rbegin(), after.rend())
                                                .in1 -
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

std::vector<std::string> guard_changes(const SurfaceEntry& old, const SurfaceEntry& now) {
  const std::string lost = checks_only_in(old, now);
  const std::string gained = checks_only_in(now, old);
  std::vector<std::string> clauses;
  if (old.signature != now.signature)
    clauses.push_back("it was " + inspect::quoted_code(old.signature));
  if (old.who() != now.who() &&
      (!lost.empty() || !gained.empty() || old.callers.reach != now.callers.reach ||
       old.in_part.has_value() != now.in_part.has_value()))
    clauses.push_back(fmt::format("it was for {}, and is now for {}", old.who(), now.who()));
  if (!lost.empty()) clauses.push_back("it no longer checks " + lost);
  if (!gained.empty()) clauses.push_back("it now checks " + gained);
  if (old.locks.empty() != now.locks.empty())
    clauses.emplace_back(now.locks.empty() ? "it lost its lock against re-entry"
                                           : "it is now locked against re-entry");
  return clauses;
}

}  // namespace solassay::compare
