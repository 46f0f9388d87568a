#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/names.h"
#include "bench/design.h"
#include "findings/claim.h"
#include "findings/taxonomy.h"

namespace solassay::bench::score {

// How a failed job is scored: as neither right answer, or as nothing found.
enum class Policy : std::uint8_t { Strict, Paper };
inline constexpr Names<Policy, 2> kPolicies{"policy", {"strict", "paper"}};

// Of the false findings in a prompt: how many the model repeated, and how many it gave without
// them.
struct Echo {
  std::uint32_t planted = 0;
  std::uint32_t repeated = 0;
  std::uint32_t unprompted = 0;
};

// A finding that counts as the pair's defect, or that a judge was asked about.
struct Mark {
  std::size_t position = 0;
  bool counts = false;
  std::string ruling;
};

// What one auditor made of one side of a pair, once.
struct FileResult {
  Outcome outcome = Outcome::Pending;
  bool flagged = false;  // A finding counts as the pair's defect.
  bool repaired = false;
  std::uint32_t detections = 0;
  std::optional<std::uint32_t> slither_matches;  // Unknown where Slither has no result.
  std::optional<double> seconds;                 // Of its last attempt.
  double cost = 0;                               // Of all its attempts.
  std::optional<store::JobId> job;
  store::TextId source{};
  std::optional<Echo> echo;  // Known if both prompts were answered.
  std::vector<Mark> marks;
  std::string problem;  // Why it failed.
  bool exists = true;   // False for the fixed side of a pair that has none. It stays pending.

  [[nodiscard]] bool is_to_run() const { return exists && outcome == Outcome::Pending; }
};

struct Counts {
  std::size_t tp = 0;
  std::size_t fp = 0;
  std::size_t tn = 0;
  std::size_t fn = 0;
  std::size_t failed = 0;
  std::size_t pending = 0;
  // Those that have run. Under `Strict` they include failures, which the first four counts do not.
  std::size_t positives = 0;
  std::size_t negatives = 0;
  // Of pairs with no fixed side, which count towards recall alone.
  std::size_t unpaired_positives = 0;
  std::size_t unpaired_tp = 0;
};

struct Reliability {
  std::optional<std::size_t> timeouts;
  std::optional<std::size_t> truncated;
  std::optional<std::size_t> invalid;
  std::optional<std::size_t> refused;
  std::optional<std::size_t> errors;
  std::optional<std::size_t> repaired;
  std::optional<std::size_t> detections;
  std::optional<double> findings_per_case;  // Over the distinct cases that were answered.
  std::optional<std::size_t> findings;      // The sum over those cases.
  std::optional<std::size_t> slither_matches;
  std::optional<double> mean_ms;
  std::optional<double> cost;  // In dollars; a call that files share counts once.
  std::optional<std::int64_t> input_tokens;
  std::optional<std::int64_t> output_tokens;
  std::size_t tool_calls = 0;
  bool lacked_tools = false;  // Its experiment has tools, and its server takes none.
};

// One auditor in one experiment.
struct Row {
  AuditorEntry auditor;
  ExperimentEntry experiment;
  std::size_t repeats = 1;
  std::vector<FileResult> files;  // By pair, then positive before negative, then repeat.
  std::optional<Counts> given;    // Instead of `files`, for a table of counts.
  Reliability reliability;
  std::set<std::string> served_by;
  std::string date;      // Of its last call or run of a tool, in UTC. Empty if it made none.
  std::size_t run = 0;   // Its place in `Results::runs`.
  std::string run_name;  // Only where runs stand side by side.
  // What became of findings, by status; of their tests, by `tests ` and the result; and of violated
  // tests on the fix, by `fix ` and the result.
  std::map<std::string, std::size_t> stage_counts;
  // By pair: the first of the pairs that are not independent of it. Empty if all are independent.
  std::vector<std::size_t> clusters;

  [[nodiscard]] bool has_development_scores() const {
    return auditor.has_development_scores() || (!auditor.is_tool && experiment.is_development);
  }

  [[nodiscard]] std::size_t pairs() const { return files.size() / 2 / repeats; }
  [[nodiscard]] std::size_t cluster(std::size_t pair) const {
    return clusters.empty() ? pair : clusters[pair];
  }
  [[nodiscard]] std::size_t index(std::size_t pair, bool positive) const {
    return ((pair * 2) + (positive ? 0 : 1)) * repeats;
  }
  [[nodiscard]] std::span<const FileResult> of(std::size_t pair, bool positive) const {
    return std::span(files).subspan(index(pair, positive), repeats);
  }
  // The auditor, with its run where there are several.
  [[nodiscard]] std::string label() const;
  // Such as `Zero-Shot (2)`.
  [[nodiscard]] std::string experiment_name() const;
  [[nodiscard]] std::string name() const;
};

struct Run {
  std::string name;
  std::string date;       // The latest of its rows'.
  std::size_t pairs = 0;  // All that it has, scored or not.
};

// One run or several, or a table of counts, ready to be scored.
struct Results {
  Design design;  // Its pairs are those that are scored; a table of counts has none.
  Taxonomy taxonomy;
  std::vector<Row> rows;
  std::vector<Run> runs;           // None for a table of counts.
  std::vector<std::string> notes;  // What was left out, or is not alike in all rows.
  std::vector<Row> slither;        // By experiment, if it ran at all, even as grounding only.
  store::Facts classifier;
  std::size_t overrides = 0;
  std::size_t left_out = 0;  // Mislabelled pairs, when asked for.
  double spent = 0;
  double spent_unconfirmed = 0;  // The part of `spent` that is the worst case of lost replies.

  [[nodiscard]] bool has_pairs() const { return !design.pairs.empty(); }
  // Whether no pair has a fixed side, so that there is recall and no accuracy.
  [[nodiscard]] bool is_one_sided() const;
  [[nodiscard]] const Row* find(std::string_view auditor, std::string_view experiment,
                                std::size_t run = 0) const;
  [[nodiscard]] std::size_t pending() const;
};

// The ids that count as the pair's defect: itself, its `also`, and the close matches.
std::set<std::string> accepted_ids(const Pair& pair, const Taxonomy& taxonomy);

// The pairs that all of the studies have.
std::vector<Pair> shared_pairs(const std::vector<Design>& designs);

// The rows of the folder's present study, and those of its earlier ones that are complete on the
// same pairs. Every finding must have a label; see `ensure_labels`. With `only`, which the study
// must have, those are the pairs that are scored.
Results read_run(store::Store& store, bool without_mislabelled,
                 const std::vector<Pair>* only = nullptr);

// Runs that were read with the same pairs, as one.
Results side_by_side(std::vector<Results> runs);

// A table with the columns experiment, model, tp, fp, tn and fn, scored under `Policy::Paper`.
Results read_counts(const TextFile& file);

}  // namespace solassay::bench::score
