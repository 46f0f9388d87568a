#include <algorithm>
#include <map>
#include <tuple>

#include "base/hash.h"
#include "bench/suite/suite.h"

namespace solassay::bench {

void keep_sample(Suite& suite, std::size_t count, std::uint64_t seed) {
  if (count >= suite.pairs.size()) return;
  const auto lot = [&](const std::string& name) { return digest_of({std::to_string(seed), name}); };
  std::map<std::string, std::map<Digest, std::size_t>> by_defect;
  for (std::size_t i = 0; i < suite.pairs.size(); ++i)
    by_defect[suite.pairs[i].defect][lot(suite.pairs[i].id)] = i;

  // The round, the subcategory's turn in it, and the pair.
  std::vector<std::tuple<std::size_t, Digest, std::size_t>> draws;
  for (const auto& [defect, pairs] : by_defect) {
    std::size_t round = 0;
    for (const auto& entry : pairs) draws.emplace_back(round++, lot(defect), entry.second);
  }
  std::ranges::sort(draws);
  draws.resize(count);
  std::ranges::sort(draws, {}, [](const auto& draw) { return std::get<2>(draw); });

  std::vector<Pair> kept;
  kept.reserve(count);
  for (const auto& draw : draws) kept.push_back(std::move(suite.pairs[std::get<2>(draw)]));
  suite.pairs = std::move(kept);
}

}  // namespace solassay::bench
