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
  bool exists = true;  // False for the fixed side of a pair that has none. It stays pending.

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
  std::optional<std::size_t> slither_matches;
  std::optional<double> mean_ms;
  std::optional<double> cost;  // In dollars; a call that files share counts once.
  std::optional<std::int64_t> input_tokens;
  std::optional<std::int64_t> output_tokens;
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
  [[nodiscard]] std::string name() const {
    return auditor.is_tool ? auditor.id : auditor.id + " in experiment " + experiment.id;
  }
};

// A run, or a table of counts, ready to be scored.
struct Results {
  Design design;  // Its pairs are those that are scored; a table of counts has none.
  Taxonomy taxonomy;
  std::vector<Row> rows;
  std::vector<Row> slither;  // By experiment, if it ran at all, even as grounding only.
  store::Facts classifier;
  std::size_t overrides = 0;
  std::size_t left_out = 0;  // Mislabelled pairs, when asked for.
  double spent = 0;
  double spent_unconfirmed = 0;  // The part of `spent` that is the worst case of lost replies.

  [[nodiscard]] bool has_pairs() const { return !design.pairs.empty(); }
  // Whether no pair has a fixed side, so that there is recall and no accuracy.
  [[nodiscard]] bool is_one_sided() const;
  [[nodiscard]] const Row* find(std::string_view auditor, std::string_view experiment) const;
  [[nodiscard]] std::size_t pending() const;
};

// The ids that count as the pair's defect: itself, its `also`, and the close matches.
std::set<std::string> accepted_ids(const Pair& pair, const Taxonomy& taxonomy);

// Every finding must have a label or be left unassigned; see `bench::label_findings`.
Results read_run(store::Store& store, bool without_mislabelled);

// A table with the columns experiment, model, tp, fp, tn and fn, scored under `Policy::Paper`.
Results read_counts(const TextFile& file);

}  // namespace solassay::bench::score
