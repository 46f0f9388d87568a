#include "store/cells.h"

#include "store/sql.h"

namespace solassay::store {

void put_cells(Store& store, const std::vector<Cell>& cells) {
  store.execute("DELETE FROM cells", {});
  for (const Cell& cell : cells) {
    store.execute("INSERT INTO cells VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  {cell.auditor, cell.experiment, cell.pair, cell.positive, cell.repeat,
                   cell.source, cell.job, cell.slither_job, cell.planted, cell.control_job,
                   cell.place ? std::optional(ranges_text(*cell.place)) : std::nullopt});
  }
}

std::vector<Cell> get_cells(Store& store) {
  std::vector<Cell> cells;
  store.each("SELECT * FROM cells ORDER BY rowid", {}, [&](const Row& row) {
    cells.push_back({row.as<std::uint32_t>(0), row.as<std::uint32_t>(1), row.as<std::uint32_t>(2),
                     row.as<bool>(3), row.as<std::uint32_t>(4), row.as<TextId>(5),
                     row.maybe<JobId>(6), row.maybe<JobId>(7), row.text(8), row.maybe<JobId>(9),
                     row.is_null(10) ? std::nullopt : std::optional(read_ranges(row.text(10)))});
  });
  return cells;
}

}  // namespace solassay::store
