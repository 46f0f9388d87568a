#include "base/csv.h"

#include <csv.h>
#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"

namespace solassay {
namespace {

struct Reader {
  std::vector<CsvTable::Row> rows;
  CsvTable::Row row;
  bool between_rows = true;

  static void on_cell(void* bytes, std::size_t size, void* self) {
    const std::string_view cell(static_cast<const char*>(bytes), size);
    static_cast<Reader*>(self)->row.cells.emplace_back(trim(cell));
  }

  static void on_row(int /*terminator*/, void* self) {
    auto& [rows, row, between_rows] = *static_cast<Reader*>(self);
    between_rows = true;
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) rows.push_back(row);
    row.cells.clear();
  }
};

// If a quote is never closed, `row` is left at the line that it is on.
Reader read_rows(const TextFile& file, char separator) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  Reader reader{.row = {.where = {file.name}}};
  std::size_t number = 0;
  for (const std::string_view line : lines(file.text)) {
    ++number;
    if (std::exchange(reader.between_rows, false)) reader.row.where.line = number;
    const std::string ended = std::string(line) + '\n';
    csv_parse(&parser, ended.data(), ended.size(), Reader::on_cell, Reader::on_row, &reader);
  }
  csv_free(&parser);
  return reader;
}

std::vector<std::string> as_header(const CsvTable::Row& row) {
  std::vector<std::string> columns = row.cells;
  for (std::string& column : columns) column = join(split(lower(column), " -_"), "_");
  return columns;
}

void check_shape(const CsvTable::Row& header, const CsvTable& table) {
  for (const std::string& column : table.columns()) {
    if (!column.empty() && std::ranges::count(table.columns(), column) > 1) {
      throw Error(header.where, fmt::format("two columns are named `{}`", column), "remove one");
    }
  }
  for (const CsvTable::Row& row : table.rows()) {
    if (row.cells.size() > table.columns().size()) {
      throw Error(row.where, "the row has more cells than the header",
                  "put quotes around a cell that contains the separator");
    }
  }
}

}  // namespace

CsvTable::CsvTable(const TextFile& file, const std::vector<std::string>& required) {
  std::vector<std::string> fewest_missing = required;
  Location nearest{file.name};
  for (const char separator : {',', ';', '\t', '|'}) {
    const auto [rows, unfinished, between_rows] = read_rows(file, separator);
    for (auto row = rows.begin(); row != rows.end(); ++row) {
      columns_ = as_header(*row);
      std::vector<std::string> missing = required;
      std::erase_if(missing, [&](const std::string& column) { return has(column); });
      if (missing.empty()) {
        if (!between_rows) {
          throw Error(unfinished.where, "a quote is never closed",
                      "close it, and write a quote inside a cell as two");
        }
        rows_.assign(std::next(row), rows.end());
        check_shape(*row, *this);
        return;
      }
      if (missing.size() < fewest_missing.size()) {
        fewest_missing = missing;
        nearest = row->where;
      }
    }
  }
  throw Error(nearest, fmt::format("no column `{}`", join(fewest_missing, "`, `")),
              "start the table with a header that has " + join(required, ","));
}

bool CsvTable::has(std::string_view column) const {
  return std::ranges::find(columns_, column) != columns_.end();
}

std::string CsvTable::text(const Row& row, std::string_view column) const {
  const auto at = static_cast<std::size_t>(std::ranges::find(columns_, column) - columns_.begin());
  return at < row.cells.size() ? row.cells[at] : std::string();
}

std::string CsvTable::filled(const Row& row, std::string_view column) const {
  std::string cell = text(row, column);
  if (cell.empty()) throw Error(row.where, fmt::format("`{}` is empty", column), "fill it in");
  return cell;
}

double CsvTable::amount(const Row& row, std::string_view column) const {
  const std::string cell = filled(row, column);
  // A comma before other than three digits cannot group thousands, so it is a decimal comma.
  const std::size_t comma = cell.find(',');
  const bool decimal_comma = comma != std::string::npos && cell.size() - comma != 4;
  const auto value = parse_number(decimal_comma ? replace_all(cell, ",", ".") : cell);
  if (!value || *value < 0) {
    throw Error(row.where, fmt::format("`{}` is `{}`, not a plain number", column, cell),
                "write a number of zero or more, without units or thousands separators");
  }
  return *value;
}

std::size_t CsvTable::count(const Row& row, std::string_view column) const {
  const double value = amount(row, column);
  // 1.000 is one in some countries and a thousand in others.
  const std::string cell = text(row, column);
  const std::size_t point = cell.find('.');
  const bool grouped = point != std::string::npos && cell.size() - point == 4;
  if (grouped || value != std::floor(value) || value > 1e12) {
    throw Error(row.where, fmt::format("`{}` is `{}`, not a plain count", column, cell),
                "write digits only");
  }
  return static_cast<std::size_t>(value);
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::vector<std::string> written;
  for (const std::string& raw : cells) {
    std::string cell = printable(raw);
    const bool formula = trim(cell).find_first_of("=+-@") == 0 && !parse_number(cell);
    if (formula) cell.insert(0, "'");
    if (cell.find_first_of("\",;") != std::string::npos) {
      cell = '"' + replace_all(cell, "\"", "\"\"") + '"';
    }
    written.push_back(std::move(cell));
  }
  return join(written, ",") + '\n';
}

}  // namespace solassay
