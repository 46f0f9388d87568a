#include "bench/suite/suite.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>

#include "base/csv.h"
#include "base/embedded.h"
#include "base/paths.h"
#include "base/text.h"
#include "base/utf8.h"
#include "bench/suite/language.h"

namespace solassay::bench {
namespace {

constexpr std::array<std::string_view, 10> kOwnColumns{"pair",  "defect", "positive", "negative",
                                                       "also",  "file",   "function", "description",
                                                       "scope", "cluster"};

std::optional<fs::path> find_in(const fs::path& folder, std::string_view name) {
  if (fs::exists(folder / name)) return folder / name;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (lower(entry.path().filename().string()) == name) return entry.path();
  }
  return std::nullopt;
}

bool is_in_paper(const CsvTable& table, const CsvTable::Row& row) {
  const std::string value = lower(table.text(row, "in_paper"));
  if (value == "true" || value == "yes" || value == "1") return true;
  if (value == "false" || value == "no" || value == "0" || value.empty()) return false;
  throw Error(row.where, fmt::format("`in_paper` is `{}`", shorten(value, 40)),
              "write `true` or `false`");
}

std::string source_path(const Suite& suite, const CsvTable& table, const CsvTable::Row& row,
                        std::string_view column) {
  std::string path = replace_all(table.filled(row, column), "\\", "/");
  std::error_code ignored;
  if (!suite.folder || fs::is_directory(*suite.folder / path, ignored)) return path;
  if (!fs::is_regular_file(*suite.folder / path, ignored)) {
    throw Error(row.where, fmt::format("the {} `{}` is not a file or a folder", column, path),
                is_utf8(path) ? "give its path relative to the folder of this table"
                              : "save this table as UTF-8");
  }
  // The file is sent to a model, and the table may be a stranger's.
  if (!language_of(fs::canonical(*suite.folder / path))) {
    throw Error(row.where, fmt::format("the {} `{}` is not a `.sol` file", column, path),
                "name a file of Solidity, Vyper or Rust, and no link to another kind");
  }
  return path;
}

std::vector<std::string> paths_in(std::string_view cell) {
  std::vector<std::string> paths = split(replace_all(cell, "\\", "/"), ";|\n");
  for (std::string& path : paths) path = fs::path(path).lexically_normal().generic_string();
  return paths;
}

// Names and signatures, between any separators that stand outside parentheses.
std::vector<std::string> functions_in(std::string cell) {
  int depth = 0;
  for (char& c : cell) {
    depth += c == '(' ? 1 : (c == ')' ? -1 : 0);
    if (depth == 0 && (c == ',' || is_space(c))) c = ';';
  }
  return split(replace_all(cell, ";(", "("), ";|");
}

void read_row(const CsvTable& table, const CsvTable::Row& row, const Taxonomy& taxonomy,
              const Suite& suite, Pair& pair) {
  pair.description = table.text(row, "description");
  if (pair.description.empty() || !table.text(row, "defect").empty())
    pair.defect = taxonomy.at(table.filled(row, "defect"), row.where).id;
  pair.also = read_defect_ids(table.text(row, "also"), taxonomy, row.where);
  pair.positive = source_path(suite, table, row, "positive");
  if (!table.text(row, "negative").empty())
    pair.negative = source_path(suite, table, row, "negative");
  pair.files = paths_in(table.text(row, "file"));
  pair.functions = functions_in(table.text(row, "function"));
  pair.scope = paths_in(table.text(row, "scope"));
  pair.cluster = table.text(row, "cluster");
  // An auditor looks once at a project with several known bugs.
  if (pair.cluster.empty() && (pair.has_place() || !pair.description.empty()))
    pair.cluster = pair.positive;
  for (const std::string& column : table.columns()) {
    if (!column.empty() && std::ranges::find(kOwnColumns, column) == kOwnColumns.end())
      pair.columns[column] = table.text(row, column);
  }
}

// Returns every id, those left out too.
std::map<std::string, std::size_t> read_pairs(const TextFile& file, const Taxonomy& taxonomy,
                                              bool all, Suite& suite) {
  const CsvTable table(file, {"pair", "defect", "positive", "negative"});
  std::map<std::string, std::size_t> lines;
  for (const CsvTable::Row& row : table.rows()) {
    Pair pair{.id = table.filled(row, "pair"), .where = row.where};
    if (const auto [earlier, is_new] = lines.emplace(pair.id, row.where.line); !is_new) {
      throw Error(row.where,
                  fmt::format("the pair `{}` is also on line {}", pair.id, earlier->second),
                  "give each pair an id of its own");
    }
    if (!all && table.has("in_paper") && !is_in_paper(table, row)) continue;
    read_row(table, row, taxonomy, suite, pair);
    suite.pairs.push_back(std::move(pair));
  }
  if (suite.pairs.empty()) {
    throw Error({file.name}, lines.empty() ? "no pairs" : "no pair has `in_paper` true",
                lines.empty() ? "add a row for each pair" : "add `--all-pairs`");
  }
  return lines;
}

void read_errata(const TextFile& file, const std::map<std::string, std::size_t>& ids,
                 Suite& suite) {
  const CsvTable table(file, {"pair", "kind"});
  std::map<std::string, std::string> reasons;
  for (const CsvTable::Row& row : table.rows()) {
    const std::string id = table.filled(row, "pair");
    const std::string kind = lower(table.filled(row, "kind"));
    if (!ids.contains(id)) {
      suite.notes.push_back(
          fmt::format("{}:{}: the suite has no pair `{}`", file.name, row.where.line, id));
    }
    if (kind != "mislabelled" && kind != "mislabeled") continue;
    const std::string reason = table.text(row, "reason");
    reasons[id] = reason.empty() ? "No reason is given." : reason;
  }
  for (Pair& pair : suite.pairs) pair.erratum = reasons[pair.id];
}

}  // namespace

std::string Suite::name() const {
  return folder
             ? fs::weakly_canonical(fs::absolute(*folder) / "x").parent_path().filename().string()
             : (is_protocol ? "protocol" : "bundled");
}

TextFile Suite::read(const std::string& relative) const {
  if (folder) check_link_to_read(*folder / relative);
  return folder ? read_lines(*folder / relative, limits::kSourceBytes)
                : embedded((is_protocol ? "protocol-suite/" : "suite/") + relative);
}

std::vector<std::string> read_defect_ids(std::string_view text, const Taxonomy& taxonomy,
                                         const Location& where) {
  std::vector<std::string> ids = split(text, " ,;|");
  for (std::string& id : ids) id = taxonomy.at(id, where).id;
  return ids;
}

Suite load_suite(const std::optional<fs::path>& path, const Taxonomy& taxonomy, bool all) {
  Suite suite;
  suite.is_protocol = path && path->filename() == "protocol" && !fs::exists(*path);
  if (!path || suite.is_protocol) {
    read_pairs(suite.read("pairs.csv"), taxonomy, all, suite);
    return suite;
  }
  if (!fs::exists(*path)) {
    throw Error({path->string()}, "no such suite",
                "name a folder with a `pairs.csv`, or leave out `--suite` to use the bundled one");
  }
  const bool is_folder = fs::is_directory(*path);
  const fs::path folder = is_folder ? *path : fs::absolute(*path).parent_path();
  suite.folder = folder;
  std::map<std::string, std::size_t> ids;
  if (const auto table = is_folder ? find_in(folder, "pairs.csv") : path) {
    ids = read_pairs(read_text(*table), taxonomy, all, suite);
  } else {
    discover_pairs(folder, taxonomy, suite);
    for (const Pair& pair : suite.pairs) ids[pair.id] = 0;
  }
  if (const auto errata = find_in(folder, "errata.csv"))
    read_errata(read_text(*errata), ids, suite);
  return suite;
}

}  // namespace solassay::bench
