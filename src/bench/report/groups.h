#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bench/report/report.h"

// Selections of pairs and rows that every format shows.
namespace solassay::bench::report {

struct Group {
  std::string id;
  std::string name;
  std::vector<std::size_t> pairs;
};

// Those that have pairs, in the taxonomy's order.
std::vector<Group> categories(const score::Results& results);
std::vector<Group> subcategories(const score::Results& results);

// Always-yes and always-no, then the static baseline if one ran.
std::vector<score::Row> baselines(const Report& report);

// The rows, with Slither's if it ran as grounding only. Links number them in this order.
std::vector<const score::Row*> all_rows(const score::Results& results);

// The same, but a tool has one row for each sanitising level.
std::vector<const score::Row*> shown_rows(const score::Results& results);

// Without its provider, where no other auditor then has that name.
std::string short_name(const score::Results& results, const score::Row& row);

// The page's address for some of a row's pairs.
std::string link_to(const score::Results& results, const score::Row& row, score::Policy policy,
                    std::string_view show, std::string_view group = "");

}  // namespace solassay::bench::report
