#include "store/cells.h"

#include "store/sql.h"

namespace solassay::store {

void put_cells(Store& store, const std::vector<Cell>& cells) {
  store.execute("DELETE FROM cells WHERE study = 0", {});
  for (const Cell& cell : cells) {
    store.execute("INSERT INTO cells VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
                  {cell.auditor, cell.experiment, cell.pair, cell.positive, cell.repeat,
                   cell.source, cell.job, cell.slither_job, cell.planted, cell.control_job,
                   cell.place ? std::optional(ranges_text(*cell.place)) : std::nullopt});
  }
}

std::vector<Cell> get_cells(Store& store, StudyId study) {
  std::vector<Cell> cells;
  store.each("SELECT * FROM cells WHERE study = ? ORDER BY rowid", {study}, [&](const Row& row) {
    cells.push_back({row.as<std::uint32_t>(0), row.as<std::uint32_t>(1), row.as<std::uint32_t>(2),
                     row.as<bool>(3), row.as<std::uint32_t>(4), row.as<TextId>(5),
                     row.maybe<JobId>(6), row.maybe<JobId>(7), row.text(8), row.maybe<JobId>(9),
                     row.is_null(10) ? std::nullopt : std::optional(read_ranges(row.text(10)))});
  });
  return cells;
}

void retire_study(Store& store, const std::string& design) {
  const std::int64_t id = store.insert("INSERT INTO studies (design) VALUES (?)", {design});
  store.execute("UPDATE cells SET study = ? WHERE study = 0", {id});
}

std::vector<std::pair<StudyId, std::string>> earlier_studies(Store& store) {
  std::vector<std::pair<StudyId, std::string>> studies;
  store.each("SELECT id, design FROM studies ORDER BY id DESC", {},
             [&](const Row& row) { studies.emplace_back(row.as<StudyId>(0), row.text(1)); });
  return studies;
}

void drop_study(Store& store, StudyId study) {
  store.execute("DELETE FROM cells WHERE study = ?", {study});
  store.execute("DELETE FROM studies WHERE id = ?", {study});
}

}  // namespace solassay::store
