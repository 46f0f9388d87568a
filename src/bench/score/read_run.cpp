#include <algorithm>
#include <map>
#include <set>

#include "bench/auditors/slither.h"
#include "bench/score/results.h"
#include "store/judgements.h"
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

// What makes a finding the defect of one pair.
struct Criterion {
  std::set<std::string> accepted;  // Empty if any finding at the place counts.
  // Null unless a judge decides.
  const std::map<std::pair<JobId, std::size_t>, store::Judgement>* judged = nullptr;
};

// None while the judge has yet to rule on a finding that could be the only hit.
std::optional<std::vector<Mark>> marks_of(const JobSummary& job, JobId id, const store::Cell& cell,
                                          const Criterion& criterion) {
  std::vector<Mark> marks;
  bool lacks_ruling = false;
  for (std::size_t i = 0; i < job.findings.size(); ++i) {
    const store::FindingSummary& finding = job.findings[i];
    if (cell.place && !overlap(finding.places, *cell.place)) continue;
    if (criterion.judged == nullptr) {
      const auto is_accepted = [&](const Defect* defect) {
        return criterion.accepted.contains(defect->id);
      };
      if (criterion.accepted.empty() || std::ranges::any_of(*finding.defects, is_accepted))
        marks.push_back({i, true});
      continue;
    }
    const auto found = criterion.judged->find({id, i});
    const store::Judgement judgement =
        found == criterion.judged->end() ? store::Judgement() : found->second;
    lacks_ruling = lacks_ruling || !judgement.same;
    if (!judgement.same) continue;
    marks.push_back(
        {i, *judgement.same,
         fmt::format("J{}: {} bug. {}", static_cast<std::int64_t>(judgement.id),
                     *judgement.same ? "the same" : "another",
                     judgement.is_overridden ? "Overridden by the user." : judgement.reason)});
  }
  if (lacks_ruling && std::ranges::none_of(marks, &Mark::counts)) return std::nullopt;
  return marks;
}

FileResult result_of(const JobSummaries& jobs, std::optional<JobId> id, const store::Cell& cell,
                     const Criterion& criterion) {
  const JobSummary& job = jobs[id];
  FileResult file{.outcome = job.outcome, .job = id, .source = cell.source};
  if (!id || job.outcome == Outcome::Pending) return file;
  // A job that failed in a later stage keeps its findings, as evidence only.
  if (job.outcome == Outcome::Answered) {
    std::optional<std::vector<Mark>> marks = marks_of(job, *id, cell, criterion);
    if (!marks) return {.source = cell.source};
    file.marks = std::move(*marks);
  }
  file.flagged = std::ranges::any_of(file.marks, &Mark::counts);
  file.repaired = job.repaired;
  file.detections = static_cast<std::uint32_t>(job.findings.size());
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
  std::set<std::optional<JobId>> calls;
  std::map<std::optional<JobId>, std::size_t> answered;
  for (const FileResult& file : row.files) {
    add(sum.detections, file.detections);
    if (file.slither_matches) add(sum.slither_matches, *file.slither_matches);
    seconds += file.seconds.value_or(0);
    timed += file.seconds ? 1 : 0;
    for (const std::string* result : jobs[file.job].stage_results) ++row.stage_counts[*result];
    const JobSummary& job = jobs[file.job];
    if (job.outcome == Outcome::Answered) answered.emplace(file.job, job.findings.size());
    // Cases share the calls on the parts that they share.
    if (job.steps.empty()) calls.insert(file.job);
    calls.insert(job.steps.begin(), job.steps.end());
  }
  for (const std::optional<JobId> call : calls) {
    const JobSummary& job = jobs[call];
    if (row.auditor.cost_known || job.cost > 0) add(sum.cost, job.cost);
    add(sum.input_tokens, job.input_tokens);
    add(sum.output_tokens, job.output_tokens);
    if (job.served_by != nullptr && !job.served_by->empty()) row.served_by.insert(*job.served_by);
  }
  double findings = 0;
  for (const auto& entry : answered) findings += static_cast<double>(entry.second);
  if (!answered.empty()) sum.findings_per_case = findings / static_cast<double>(answered.size());
  if (timed > 0) sum.mean_ms = seconds / timed * 1000;
}

Row empty_row(const Design& design, const AuditorEntry& auditor,
              const ExperimentEntry& experiment) {
  Row row{.auditor = auditor,
          .experiment = experiment,
          .repeats = auditor.is_tool ? 1 : design.repeats};
  row.files.resize(design.pairs.size() * 2 * row.repeats);
  std::map<std::string_view, std::size_t> firsts;
  bool has_clusters = false;
  for (std::size_t i = 0; i < design.pairs.size(); ++i) {
    const Pair& pair = design.pairs[i];
    row.clusters.push_back(
        pair.cluster.empty() ? i : firsts.try_emplace(pair.cluster, i).first->second);
    has_clusters = has_clusters || row.clusters.back() != i;
    for (std::size_t repeat = 0; repeat < row.repeats; ++repeat)
      row.files[row.index(i, false) + repeat].exists = !pair.negative.empty();
  }
  if (!has_clusters) row.clusters.clear();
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

  store::Judged judged = store::get_judged(store);
  std::vector<Criterion> criteria;
  criteria.reserve(design.pairs.size());
  for (const Pair& pair : design.pairs) {
    criteria.push_back(
        {accepted_ids(pair, results.taxonomy),
         design.judge.empty() || pair.description.empty() ? nullptr : &judged[pair.description]});
  }
  const JobSummaries jobs(store, results.taxonomy);
  for (const store::Cell& cell : cells) {
    const std::optional<std::size_t> pair = places.at(cell.pair);
    if (!pair) continue;
    Row& row = results.rows.at((cell.auditor * design.experiments.size()) + cell.experiment);
    // A cell is not done until its control is.
    const bool is_waiting = cell.control_job && jobs[cell.control_job].outcome == Outcome::Pending;
    row.files.at(row.index(*pair, cell.positive) + cell.repeat) =
        result_of(jobs, is_waiting ? std::nullopt : cell.job, cell, criteria[*pair]);
    if (!cell.slither_job) continue;
    Row& tool = results.slither.at(cell.experiment);
    tool.files.at(tool.index(*pair, cell.positive)) =
        result_of(jobs, cell.slither_job, cell, criteria[*pair]);
  }
  for (std::vector<Row>* rows : {&results.rows, &results.slither}) {
    for (Row& row : *rows) total(row, jobs);
  }
  return results;
}

}  // namespace solassay::bench::score
