#include "bench/design.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace solassay::bench {

// The names of these fields are part of the store's format.
// NOLINTBEGIN(misc-const-correctness): the library's macros declare the variable.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Pair, id, defect, also, positive, negative, columns,
                                                erratum, files, functions, description, scope,
                                                cluster, hash)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(AuditorEntry, id, is_tool, is_local, cost_known,
                                                twin, facts, rules)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ExperimentEntry, id, title, level, prompt_hash,
                                                grounded, has_facts, verifies, merges_native,
                                                proves, has_plants, is_development)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Design, version, suite, suite_hash, taxonomy,
                                                slither_map, repeats, seed, auditors, experiments,
                                                pairs, judge, excluded)
// NOLINTEND(misc-const-correctness)

namespace {

std::string dump(const nlohmann::json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

bool is_same(const Pair& a, const Pair& b) {
  const bool same_code = a.hash.empty() || b.hash.empty()
                             ? a.positive == b.positive && a.negative == b.negative
                             : a.hash == b.hash;
  return same_code && a.defect == b.defect && a.files == b.files && a.functions == b.functions;
}

template <class Entry>
bool has_all(const std::vector<Entry>& all, const std::vector<Entry>& some) {
  return std::ranges::all_of(
      some, [&](const Entry& one) { return std::ranges::count(all, one.id, &Entry::id) > 0; });
}

bool covers(const Design& later, const Design& earlier) {
  return has_all(later.auditors, earlier.auditors) &&
         has_all(later.experiments, earlier.experiments) &&
         std::ranges::all_of(find_pairs(earlier.pairs, later.pairs),
                             &std::optional<std::size_t>::has_value);
}

}  // namespace

std::vector<std::optional<std::size_t>> find_pairs(const std::vector<Pair>& pairs,
                                                   const std::vector<Pair>& others) {
  std::map<std::string_view, std::size_t> by_id;
  for (std::size_t i = 0; i < others.size(); ++i) by_id.emplace(others[i].id, i);
  std::vector<std::optional<std::size_t>> indices;
  indices.reserve(pairs.size());
  for (const Pair& pair : pairs) {
    const auto found = by_id.find(pair.id);
    indices.push_back(found != by_id.end() && is_same(pair, others[found->second])
                          ? std::optional(found->second)
                          : std::nullopt);
  }
  return indices;
}

std::vector<std::pair<store::StudyId, Design>> all_designs(store::Store& store) {
  std::vector<std::pair<store::StudyId, Design>> designs;
  if (store.get_note("design")) designs.emplace_back(store::StudyId{0}, get_design(store));
  for (const auto& [id, text] : store::earlier_studies(store))
    designs.emplace_back(id, nlohmann::json::parse(text).get<Design>());
  return designs;
}

void put_design(store::Store& store, const Design& design) {
  for (const auto& [id, earlier] : all_designs(store)) {
    if (covers(design, earlier)) {
      store::drop_study(store, id);
    } else if (id == store::StudyId{0}) {
      store::retire_study(store, dump(earlier));
    }
  }
  store.put_note("design", dump(design));
}

Design get_design(store::Store& store) {
  const auto text = store.get_note("design");
  if (!text) throw Error("the store holds no study yet", "run `solassay bench` with this `--out`");
  return nlohmann::json::parse(*text).get<Design>();
}

}  // namespace solassay::bench
