#include <algorithm>
#include <unordered_set>

#include "bench/auditors/slither.h"
#include "bench/score/results.h"
#include "store/summaries.h"

namespace solassay::bench::score {
namespace {

using store::JobId;
using store::JobSummaries;
using store::JobSummary;

std::optional<Echo> echo_of(const JobSummary& job, const JobSummary& control,
                            const std::string& planted) {
  if (job.outcome != Outcome::Answered || control.outcome != Outcome::Answered) return std::nullopt;
  Echo echo;
  for (const std::string& plant : split(planted, ";")) {
    const std::vector<std::string> ids = split(plant, " ");
    const auto is_plant = [&](const Defect* defect) {
      return std::ranges::find(ids, defect->id) != ids.end();
    };
    ++echo.planted;
    if (std::ranges::any_of(job.defects, is_plant)) ++echo.repeated;
    if (std::ranges::any_of(control.defects, is_plant)) ++echo.unprompted;
  }
  return echo;
}

FileResult result_of(const JobSummaries& jobs, std::optional<JobId> id, const store::Cell& cell,
                     const std::set<std::string>& accepted) {
  const JobSummary& job = jobs[id];
  FileResult file{.outcome = job.outcome, .job = id, .source = cell.source};
  if (job.outcome == Outcome::Pending) return file;
  // A job that failed in a later stage keeps its findings, as evidence only.
  file.flagged =
      job.outcome == Outcome::Answered &&
      std::ranges::any_of(job.defects, [&](const Defect* d) { return accepted.contains(d->id); });
  file.repaired = job.repaired;
  file.detections = job.detections;
  file.seconds = job.seconds;
  file.cost = job.cost;
  if (id == cell.job) file.echo = echo_of(job, jobs[cell.control_job], cell.planted);
  const JobSummary& slither = jobs[cell.slither_job];
  if (slither.outcome == Outcome::Answered && id != cell.slither_job) {
    file.slither_matches = std::ranges::count_if(job.defects, [&](const Defect* defect) {
      return std::ranges::find(slither.defects, defect) != slither.defects.end();
    });
  }
  return file;
}

void total(Row& row, const JobSummaries& jobs) {
  const auto count = [&](Outcome outcome) {
    return static_cast<std::size_t>(std::ranges::count(row.files, outcome, &FileResult::outcome));
  };
  Reliability& sum = row.reliability;
  sum = {.timeouts = count(Outcome::Timeout),
         .truncated = count(Outcome::Truncated),
         .invalid = count(Outcome::Invalid),
         .refused = count(Outcome::Refused),
         .errors = count(Outcome::Error),
         .repaired = std::ranges::count(row.files, true, &FileResult::repaired)};
  const auto add = [](auto& so_far, auto more) { so_far = so_far.value_or(0) + more; };
  double seconds = 0;
  double timed = 0;
  std::unordered_set<std::optional<JobId>> seen;
  for (const FileResult& file : row.files) {
    add(sum.detections, file.detections);
    if (file.slither_matches) add(sum.slither_matches, *file.slither_matches);
    seconds += file.seconds.value_or(0);
    timed += file.seconds ? 1 : 0;
    for (const std::string* result : jobs[file.job].stage_results) ++row.stage_counts[*result];
    if (!seen.insert(file.job).second) continue;
    const JobSummary& job = jobs[file.job];
    if (row.auditor.cost_known || job.cost > 0) add(sum.cost, job.cost);
    add(sum.input_tokens, job.input_tokens);
    add(sum.output_tokens, job.output_tokens);
    if (job.served_by != nullptr && !job.served_by->empty()) row.served_by.insert(*job.served_by);
  }
  if (timed > 0) sum.mean_ms = seconds / timed * 1000;
}

Row empty_row(const Design& design, const AuditorEntry& auditor,
              const ExperimentEntry& experiment) {
  Row row{.auditor = auditor,
          .experiment = experiment,
          .repeats = auditor.is_tool ? 1 : design.repeats};
  row.files.resize(design.pairs.size() * 2 * row.repeats);
  return row;
}

// The new place of each pair, or none for one that is left out.
std::vector<std::optional<std::size_t>> select_pairs(Results& results, bool without_mislabelled) {
  std::vector<std::optional<std::size_t>> places;
  std::vector<Pair> kept;
  for (Pair& pair : results.design.pairs) {
    const bool leave = without_mislabelled && !pair.erratum.empty();
    places.push_back(leave ? std::nullopt : std::optional(kept.size()));
    if (!leave) kept.push_back(std::move(pair));
  }
  if (kept.empty()) throw Error("every pair is mislabelled", "leave out `--without-mislabelled`");
  results.left_out = places.size() - kept.size();
  results.design.pairs = std::move(kept);
  return places;
}

}  // namespace

Results read_run(store::Store& store, bool without_mislabelled) {
  Design stored = get_design(store);
  Taxonomy taxonomy({"the run's taxonomy", stored.taxonomy});
  Results results{.design = std::move(stored),
                  .taxonomy = std::move(taxonomy),
                  .classifier = store::get_facts(store, "classifier")};
  const store::Totals totals = store::totals_of(store);
  results.spent = totals.spent;
  results.spent_unconfirmed = totals.spent_unconfirmed;
  results.overrides = totals.overrides;
  const auto places = select_pairs(results, without_mislabelled);
  const Design& design = results.design;
  const std::vector<store::Cell> cells = store::get_cells(store);
  for (const AuditorEntry& auditor : design.auditors) {
    for (const ExperimentEntry& experiment : design.experiments) {
      results.rows.push_back(empty_row(design, auditor, experiment));
    }
  }
  for (const ExperimentEntry& experiment : design.experiments) {
    if (cells.empty() || !cells.front().slither_job) break;
    results.slither.push_back(
        empty_row(design, {.id = std::string(kSlither), .is_tool = true}, experiment));
  }

  std::vector<std::set<std::string>> accepted;
  accepted.reserve(design.pairs.size());
  for (const Pair& pair : design.pairs) {
    accepted.push_back(accepted_ids(pair, results.taxonomy));
  }
  const JobSummaries jobs(store, results.taxonomy);
  for (const store::Cell& cell : cells) {
    const std::optional<std::size_t> pair = places.at(cell.pair);
    if (!pair) continue;
    Row& row = results.rows.at((cell.auditor * design.experiments.size()) + cell.experiment);
    // A cell is not done until its control is.
    const bool is_waiting = cell.control_job && jobs[cell.control_job].outcome == Outcome::Pending;
    row.files.at(row.index(*pair, cell.positive) + cell.repeat) =
        result_of(jobs, is_waiting ? std::nullopt : cell.job, cell, accepted[*pair]);
    if (!cell.slither_job) continue;
    Row& tool = results.slither.at(cell.experiment);
    tool.files.at(tool.index(*pair, cell.positive)) =
        result_of(jobs, cell.slither_job, cell, accepted[*pair]);
  }
  for (std::vector<Row>* rows : {&results.rows, &results.slither}) {
    for (Row& row : *rows) total(row, jobs);
  }
  return results;
}

}  // namespace solassay::bench::score
