#include "bench/design.h"

#include <nlohmann/json.hpp>

namespace solassay::bench {

// The names of these fields are part of the store's format.
// NOLINTBEGIN(misc-const-correctness): the library's macros declare the variable.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Pair, id, defect, also, positive, negative, columns,
                                                erratum)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(AuditorEntry, id, is_tool, is_local, cost_known,
                                                twin, facts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ExperimentEntry, id, title, level, prompt_hash,
                                                grounded, has_facts, verifies, merges_native,
                                                proves, has_plants, is_development)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Design, version, suite, suite_hash, taxonomy,
                                                slither_map, repeats, seed, auditors, experiments,
                                                pairs)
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

void put_cells(store::Store& store, const std::vector<Cell>& cells) {
  store.execute("DELETE FROM cells");
  for (const Cell& cell : cells) {
    store.execute("INSERT INTO cells VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  {cell.auditor, cell.experiment, cell.pair, cell.positive, cell.repeat,
                   cell.source, cell.job, cell.slither_job, cell.planted, cell.control_job});
  }
}

std::vector<Cell> get_cells(store::Store& store) {
  std::vector<Cell> cells;
  store.each("SELECT * FROM cells ORDER BY rowid", {}, [&](const store::Row& row) {
    cells.push_back({row.as<std::uint32_t>(0), row.as<std::uint32_t>(1), row.as<std::uint32_t>(2),
                     row.as<bool>(3), row.as<std::uint32_t>(4), row.as<store::TextId>(5),
                     row.maybe<store::JobId>(6), row.maybe<store::JobId>(7), row.text(8),
                     row.maybe<store::JobId>(9)});
  });
  return cells;
}

void put_facts(store::Store& store, const std::string& key, const Facts& facts) {
  store.put_note(key, dump(facts));
}

Facts get_facts(store::Store& store, const std::string& key) {
  return nlohmann::json::parse(store.get_note(key).value_or("{}")).get<Facts>();
}

}  // namespace solassay::bench
