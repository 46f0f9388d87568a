#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/file.h"

namespace solassay {

// A table as spreadsheets save it: any of `,` `;` tab and `|` between cells, headers in any letter
// case, empty rows anywhere, and a title above the header.
class CsvTable {
 public:
  struct Row {
    Location where;
    std::vector<std::string> cells;
  };

  // The header is the first row that has all of the `required` columns.
  CsvTable(const TextFile& file, const std::vector<std::string>& required);

  // In lower case, with `_` between words.
  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] bool has(std::string_view column) const;

  // Empty if there is no such column.
  [[nodiscard]] std::string text(const Row& row, std::string_view column) const;
  // These refuse an empty cell.
  [[nodiscard]] std::string filled(const Row& row, std::string_view column) const;
  [[nodiscard]] double amount(const Row& row, std::string_view column) const;
  [[nodiscard]] std::size_t count(const Row& row, std::string_view column) const;

 private:
  std::vector<std::string> columns_;
  std::vector<Row> rows_;
};

// One line of CSV. A cell that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace solassay
