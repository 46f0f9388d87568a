#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/json.h"
#include "bench/suite/suite.h"
#include "store/cells.h"
#include "store/facts.h"

namespace solassay::bench {

struct AuditorEntry {
  std::string id;
  bool is_tool = false;
  bool is_local = true;
  bool cost_known = true;
  std::string twin;
  store::Facts facts;  // Provider, parameters, digest, quantisation and versions.
  std::map<std::string, std::string> rules;  // Of a command: the subcategories of each.

  // A model can, and so can the user's own command, whose price is not known either.
  [[nodiscard]] bool can_read_names() const { return !is_tool || !cost_known; }

  // Whether it was developed on pairs of this suite, so that its scores flatter it.
  [[nodiscard]] bool has_development_scores() const { return facts.contains("scores"); }
};

struct ExperimentEntry {
  std::string id;
  std::string title;
  std::string level;
  std::string prompt_hash;
  bool grounded = false;  // In Slither's report.
  bool has_facts = false;
  bool verifies = false;
  bool merges_native = false;
  bool proves = false;
  bool has_plants = false;
  bool is_development =
      false;  // It has native findings, on a suite that the rules were developed on.

  // One that gives the label away or misleads on purpose chooses no auditor.
  [[nodiscard]] bool is_ranked() const { return level != "misleading" && !has_plants; }
};

// A study as its store keeps it: enough to score it and to repeat it, and no key.
struct Design {
  std::string version;  // Of solassay.
  std::string suite;
  std::string suite_hash;
  std::string taxonomy;  // The file's text.
  std::string slither_map;
  std::size_t repeats = 1;
  std::uint64_t seed = 0;
  std::vector<AuditorEntry> auditors;
  std::vector<ExperimentEntry> experiments;
  std::vector<Pair> pairs;
  std::string judge;                  // The model that decides on pairs with a description, if any.
  std::vector<std::string> excluded;  // Auditors whose earlier rows are not wanted.
};

// The study that it replaces is kept with its cells, unless this one covers all its rows and pairs.
void put_design(store::Store& store, const Design& design);
Design get_design(store::Store& store);
// The present one first, if there is one, and then the earlier ones from the latest.
std::vector<std::pair<store::StudyId, Design>> all_designs(store::Store& store);

// For each of `pairs`, the index of the same pair in `others`. None if they lack it.
std::vector<std::optional<std::size_t>> find_pairs(const std::vector<Pair>& pairs,
                                                   const std::vector<Pair>& others);

}  // namespace solassay::bench
