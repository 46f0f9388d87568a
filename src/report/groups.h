#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/report.h"

// Selections of pairs and rows that every format shows.
namespace solassay::report {

struct Group {
  std::string id;
  std::string name;
  std::vector<std::size_t> pairs;
};

// Those that have pairs, in the taxonomy's order.
std::vector<Group> categories(const scoring::Results& results);
std::vector<Group> subcategories(const scoring::Results& results);

// Always-yes and always-no, then the static baseline if one ran.
std::vector<scoring::Row> baselines(const Report& report);

// The rows, with Slither's if it ran as grounding only. Links number them in this order.
std::vector<const scoring::Row*> all_rows(const scoring::Results& results);

// The same, but a tool has one row for each sanitising level.
std::vector<const scoring::Row*> shown_rows(const scoring::Results& results);

// The page's address for some of a row's pairs.
std::string link_to(const scoring::Results& results, const scoring::Row& row,
                    scoring::Policy policy, std::string_view show, std::string_view group = "");

}  // namespace solassay::report
