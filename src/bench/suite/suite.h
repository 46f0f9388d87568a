#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/file.h"
#include "findings/taxonomy.h"

namespace solassay::bench {

// Code with a defect and, as a rule, the same code without it.
struct Pair {
  std::string id;
  std::string defect;                          // Empty if only the description tells what it is.
  std::vector<std::string> also;               // Other ids that count as its defect.
  std::string positive;                        // A file or a folder, relative to the suite.
  std::string negative;                        // Empty if there is no fixed side.
  std::map<std::string, std::string> columns;  // The other ones of `pairs.csv`.
  std::string erratum;                         // Why `errata.csv` calls it mislabelled.
  // The place of the defect. Files are relative to a side's folder.
  std::vector<std::string> files;
  std::vector<std::string> functions;
  std::string description;
  std::vector<std::string> scope;  // What to audit of a folder; if empty, all its sources.
  std::string cluster;             // Pairs with one name here are not independent evidence.
  std::string hash;                // Of its code, once that is read. Release 1.0.0 stored none.
  Location where;                  // Its row. It is not stored.

  [[nodiscard]] bool has_place() const { return !files.empty() || !functions.empty(); }
  [[nodiscard]] const std::string& side(bool is_positive) const {
    return is_positive ? positive : negative;
  }
};

// The column by which a pair is known to come from `pairs mutate`.
inline constexpr std::string_view kMutationColumn = "mutation";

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

// Keeps `count` pairs, in their order. Each subcategory gives one in turn, so a larger sample with
// the same seed holds a smaller one.
void keep_sample(Suite& suite, std::size_t count, std::uint64_t seed);

// For a folder with no `pairs.csv`: pairs `X.sol` with `XFixed.sol` under folders like `1A_Name`.
void discover_pairs(const fs::path& folder, const Taxonomy& taxonomy, Suite& suite);

// Ids between spaces, commas, semicolons or bars.
std::vector<std::string> read_defect_ids(std::string_view text, const Taxonomy& taxonomy,
                                         const Location& where);

}  // namespace solassay::bench
