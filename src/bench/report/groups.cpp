#include "bench/report/groups.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>

namespace solassay::bench::report {
namespace {

using score::Results;
using score::Row;

template <class Entry>
std::vector<Group> group(const Results& results, const std::vector<Entry>& entries,
                         std::string Defect::* key) {
  std::map<std::string, std::vector<std::size_t>> pairs;
  for (std::size_t i = 0; i < results.design.pairs.size(); ++i) {
    if (const Defect* defect = results.taxonomy.find(results.design.pairs[i].defect))
      pairs[defect->*key].push_back(i);
  }
  std::vector<Group> groups;
  for (const Entry& entry : entries) {
    if (pairs.contains(entry.id))
      groups.push_back({entry.id, entry.name, std::move(pairs[entry.id])});
  }
  return groups;
}

}  // namespace

std::vector<Group> categories(const Results& results) {
  return group(results, results.taxonomy.categories(), &Defect::category);
}

std::vector<Group> subcategories(const Results& results) {
  return group(results, results.taxonomy.defects(), &Defect::id);
}

std::vector<Row> baselines(const Report& report) {
  std::vector<Row> rows;
  for (const bool flags : {true, false})
    rows.push_back(score::constant_row(report.results.rows.front(), flags));
  if (report.verdict.static_baseline != nullptr) rows.push_back(*report.verdict.static_baseline);
  return rows;
}

std::vector<const Row*> all_rows(const Results& results) {
  std::vector<const Row*> rows;
  rows.reserve(results.rows.size() + results.slither.size());
  for (const Row& row : results.rows) rows.push_back(&row);
  for (const Row& row : results.slither) {
    if (results.find(row.auditor.id, row.experiment.id, row.run) == nullptr) rows.push_back(&row);
  }
  return rows;
}

std::vector<const Row*> shown_rows(const Results& results) {
  std::vector<const Row*> rows;
  for (const Row* row : all_rows(results)) {
    const auto is_same = [&](const Row* other) {
      return other->label() == row->label() && other->experiment.level == row->experiment.level;
    };
    if (!row->auditor.is_tool || row->given || std::ranges::none_of(rows, is_same))
      rows.push_back(row);
  }
  return rows;
}

std::string short_name(const Results& results, const Row& row) {
  const auto tail = [](const AuditorEntry& auditor) {
    return auditor.id.substr(auditor.id.rfind('/') + 1);
  };
  const bool is_distinct =
      std::ranges::count(results.design.auditors, tail(row.auditor), tail) == 1;
  return is_distinct ? row.label().substr(row.auditor.id.rfind('/') + 1) : row.label();
}

std::string link_to(const Results& results, const Row& row, score::Policy policy,
                    std::string_view show, std::string_view group) {
  const std::vector<const Row*> rows = all_rows(results);
  const auto found = std::ranges::find(rows, &row);
  if (!results.has_pairs() || found == rows.end()) return {};
  // Anything else in a user's id is dropped, here and by the page.
  std::string id(group);
  std::erase_if(id, [](char c) { return !is_letter(c) && !is_digit(c); });
  return fmt::format("#row={}&policy={}&show={}{}{}", found - rows.begin(),
                     score::kPolicies[policy], show, id.empty() ? "" : "&in=", id);
}

}  // namespace solassay::bench::report
