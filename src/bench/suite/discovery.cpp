#include <fmt/core.h>
#include <algorithm>
#include <set>

#include "base/csv.h"
#include "base/embedded.h"
#include "base/text.h"
#include "bench/suite/suite.h"

namespace solassay::bench {
namespace {

// The study's companion repository has each file twice, the second time with this suffix.
constexpr std::string_view kRenamed = "_EverythingRenamed";
constexpr std::string_view kFixed = "fixed";

// `1A` from the nearest folder named like `1A_Reentrancy`, or nothing.
std::string folder_id(const fs::path& file) {
  std::string id;
  for (const fs::path& part : file.parent_path()) {
    const std::string name = part.string();
    const std::size_t letter = name.find_first_not_of("0123456789");
    if (letter == 0 || letter == std::string::npos || !is_letter(name[letter])) continue;
    if (letter + 1 == name.size() || contains("_- ", name.substr(letter + 1, 1))) {
      id = upper(name.substr(0, letter + 1));
    }
  }
  return id;
}

void label(Pair& pair, const std::string& id, const Taxonomy& taxonomy, const Location& where) {
  static const CsvTable kIrregular(embedded("study-pairs.csv"), {"folder", "pair", "defect"});
  for (const CsvTable::Row& row : kIrregular.rows()) {
    if (kIrregular.text(row, "folder") != id || kIrregular.text(row, "pair") != pair.id) continue;
    pair.defect = taxonomy.at(kIrregular.text(row, "defect"), where).id;
    pair.also = read_defect_ids(kIrregular.text(row, "also"), taxonomy, where);
    return;
  }
  pair.defect = taxonomy.at(id, where).id;
}

// By folder and name. A pair may lack a file.
std::map<fs::path, Pair> match_files(const std::vector<fs::path>& files) {
  std::map<fs::path, Pair> pairs;
  for (const fs::path& file : files) {
    std::string stem = file.stem().string();
    if (stem.ends_with(kRenamed)) stem.resize(stem.size() - kRenamed.size());
    const bool fixed = lower(stem).ends_with(kFixed) && stem.size() > kFixed.size();
    if (fixed) stem.resize(stem.size() - kFixed.size());
    Pair& pair = pairs[file.parent_path() / stem];
    pair.id = stem;
    (fixed ? pair.negative : pair.positive) = file.generic_string();
  }
  return pairs;
}

}  // namespace

void discover_pairs(const fs::path& folder, const Taxonomy& taxonomy, Suite& suite) {
  std::vector<fs::path> files = solidity_files(folder);
  const auto is_renamed = [](const fs::path& f) { return f.stem().string().ends_with(kRenamed); };
  if (!std::ranges::all_of(files, is_renamed)) {
    if (const std::size_t copies = std::erase_if(files, is_renamed); copies > 0) {
      suite.notes.push_back(fmt::format("left out {} ending in `{}`: the originals are used",
                                        count_of(copies, "file"), kRenamed));
    }
  }

  std::set<std::string> ids;
  for (auto& [place, pair] : match_files(files)) {
    const std::string id = folder_id(fs::path(suite.name()) / place);
    if (pair.positive.empty() || pair.negative.empty() || id.empty()) {
      suite.notes.push_back(fmt::format(
          "left out {}: {}", pair.positive.empty() ? pair.negative : pair.positive,
          id.empty() ? "no folder above it is named like `1A_Name`" : "it has no partner"));
      continue;
    }
    label(pair, id, taxonomy, {(folder / pair.positive).string()});
    if (!ids.insert(pair.id).second) pair.id = place.generic_string();
    suite.pairs.push_back(std::move(pair));
  }
  if (suite.pairs.empty()) {
    throw Error({folder.string()}, "no `pairs.csv`, and no pair of contracts",
                "add a `pairs.csv` with the columns pair,defect,positive,negative, or put `X.sol` "
                "and `XFixed.sol` in a folder named like `1A_Reentrancy`");
  }
}

}  // namespace solassay::bench
