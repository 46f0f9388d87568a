#include "bench/design.h"

#include <nlohmann/json.hpp>

namespace solassay::bench {

// The names of these fields are part of the store's format.
// NOLINTBEGIN(misc-const-correctness): the library's macros declare the variable.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Pair, id, defect, also, positive, negative, columns,
                                                erratum, files, functions, description, scope,
                                                cluster)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(AuditorEntry, id, is_tool, is_local, cost_known,
                                                twin, facts, rules)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ExperimentEntry, id, title, level, prompt_hash,
                                                grounded, has_facts, verifies, merges_native,
                                                proves, has_plants, is_development)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Design, version, suite, suite_hash, taxonomy,
                                                slither_map, repeats, seed, auditors, experiments,
                                                pairs, judge)
// NOLINTEND(misc-const-correctness)

namespace {

std::string dump(const nlohmann::json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

void put_design(store::Store& store, const Design& design) {
  store.put_note("design", dump(design));
}

Design get_design(store::Store& store) {
  const auto text = store.get_note("design");
  if (!text) throw Error("the store holds no study yet", "run `solassay bench` with this `--out`");
  return nlohmann::json::parse(*text).get<Design>();
}

}  // namespace solassay::bench
