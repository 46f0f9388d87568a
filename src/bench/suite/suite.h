#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/file.h"
#include "findings/taxonomy.h"

namespace solassay::bench {

// A contract with a defect, and the same contract without it.
struct Pair {
  std::string id;
  std::string defect;
  std::vector<std::string> also;  // Other ids that count as its defect.
  std::string positive;           // Relative to the suite.
  std::string negative;
  std::map<std::string, std::string> columns;  // The other ones of `pairs.csv`.
  std::string erratum;                         // Why `errata.csv` calls it mislabelled.
};

struct Suite {
  std::optional<fs::path> folder;  // Else it is a bundled one.
  bool is_protocol = false;        // The bundled one of category 11.
  std::vector<Pair> pairs;
  std::vector<std::string> notes;  // Of files that were left out.
  bool is_known = false;           // The native rules were developed on it.

  [[nodiscard]] std::string name() const;
  // With LF line ends.
  [[nodiscard]] TextFile read(const std::string& relative) const;
};

// `path` is a folder, its `pairs.csv`, or `protocol` for that bundled suite. Unless `all`, rows
// whose `in_paper` is false are left out.
Suite load_suite(const std::optional<fs::path>& path, const Taxonomy& taxonomy, bool all);

// For a folder with no `pairs.csv`: pairs `X.sol` with `XFixed.sol` under folders like `1A_Name`.
void discover_pairs(const fs::path& folder, const Taxonomy& taxonomy, Suite& suite);

// Ids between spaces, commas, semicolons or bars.
std::vector<std::string> read_defect_ids(std::string_view text, const Taxonomy& taxonomy,
                                         const Location& where);

}  // namespace solassay::bench
