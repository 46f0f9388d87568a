#include <fmt/core.h>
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
  file.problem = job.problem;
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
    if (job.date != nullptr) row.date = std::max(row.date, *job.date);
    // Cases share the calls on the parts that they share.
    if (job.steps.empty()) calls.insert(file.job);
    calls.insert(job.steps.begin(), job.steps.end());
  }
  for (const std::optional<JobId> call : calls) {
    const JobSummary& job = jobs[call];
    if (row.auditor.cost_known || job.cost > 0) add(sum.cost, job.cost);
    add(sum.input_tokens, job.input_tokens);
    add(sum.output_tokens, job.output_tokens);
    sum.tool_calls += job.tool_calls;
    sum.lacked_tools = sum.lacked_tools || job.lacked_tools;
    if (job.served_by != nullptr && !job.served_by->empty()) row.served_by.insert(*job.served_by);
  }
  for (const auto& entry : answered) add(sum.findings, entry.second);
  if (sum.findings)
    sum.findings_per_case =
        static_cast<double>(*sum.findings) / static_cast<double>(answered.size());
  if (timed > 0) sum.mean_ms = seconds / timed * 1000;
}

Row empty_row(const Design& design, const AuditorEntry& auditor, const ExperimentEntry& experiment,
              std::size_t repeats) {
  Row row{.auditor = auditor, .experiment = experiment, .repeats = auditor.is_tool ? 1 : repeats};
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

void leave_out_mislabelled(Results& results) {
  results.left_out =
      std::erase_if(results.design.pairs, [](const Pair& pair) { return !pair.erratum.empty(); });
  if (results.design.pairs.empty())
    throw Error("every pair is mislabelled", "leave out `--without-mislabelled`");
}

// Fills in the rows of a folder's studies, all on the pairs and by the criteria of `results`.
class RowReader {
 public:
  RowReader(store::Store& store, Results& results)
      : store_(store),
        results_(results),
        design_(results.design),
        judged_(store::get_judged(store)),
        jobs_(store, results.taxonomy) {
    for (const Pair& pair : design_.pairs) {
      criteria_.push_back(
          {accepted_ids(pair, results.taxonomy), design_.judge.empty() || pair.description.empty()
                                                     ? nullptr
                                                     : &judged_[pair.description]});
    }
  }

  struct Rows {
    std::vector<Row> auditors;
    std::vector<Row> slither;
  };

  Rows read(store::StudyId id, const Design& study) {
    const std::vector<store::Cell> cells = store::get_cells(store_, id);
    Rows rows;
    for (const AuditorEntry& auditor : study.auditors) {
      for (const ExperimentEntry& experiment : study.experiments)
        rows.auditors.push_back(empty_row(design_, auditor, experiment, study.repeats));
    }
    for (const ExperimentEntry& experiment : study.experiments) {
      if (cells.empty() || !cells.front().slither_job) break;
      rows.slither.push_back(
          empty_row(design_, {.id = std::string(kSlither), .is_tool = true}, experiment, 1));
    }
    const std::vector<std::optional<std::size_t>> places = find_pairs(study.pairs, design_.pairs);
    for (const store::Cell& cell : cells) {
      const std::optional<std::size_t> pair = places.at(cell.pair);
      if (!pair) continue;
      Row& row = rows.auditors.at((cell.auditor * study.experiments.size()) + cell.experiment);
      // A cell is not done until its control is.
      const bool is_waiting =
          cell.control_job && jobs_[cell.control_job].outcome == Outcome::Pending;
      row.files.at(row.index(*pair, cell.positive) + cell.repeat) =
          result_of(jobs_, is_waiting ? std::nullopt : cell.job, cell, criteria_[*pair]);
      if (!cell.slither_job) continue;
      Row& tool = rows.slither.at(cell.experiment);
      tool.files.at(tool.index(*pair, cell.positive)) =
          result_of(jobs_, cell.slither_job, cell, criteria_[*pair]);
    }
    for (std::vector<Row>* list : {&rows.auditors, &rows.slither}) {
      for (Row& row : *list) total(row, jobs_);
    }
    return rows;
  }

  // Adds the rows that no later study has, and returns the auditors of those that it cannot use.
  std::set<std::string> add_earlier(store::StudyId id, const Design& study) {
    std::set<std::string> unusable;
    if (std::ranges::none_of(find_pairs(study.pairs, design_.pairs),
                             &std::optional<std::size_t>::has_value))
      return unusable;
    Rows rows = read(id, study);
    for (Row& row : rows.auditors) {
      if (results_.find(row.auditor.id, row.experiment.id) != nullptr ||
          std::ranges::count(design_.excluded, row.auditor.id) > 0)
        continue;
      if (!can_join(row)) {
        unusable.insert(row.auditor.id);
        continue;
      }
      if (std::ranges::count(design_.auditors, row.auditor.id, &AuditorEntry::id) == 0)
        design_.auditors.push_back(row.auditor);
      if (std::ranges::count(design_.experiments, row.experiment.id, &ExperimentEntry::id) == 0)
        design_.experiments.push_back(row.experiment);
      results_.rows.push_back(std::move(row));
    }
    for (Row& row : rows.slither) {
      const auto is_its = [&](const Row& other) {
        return other.experiment.id == row.experiment.id;
      };
      if (can_join(row) && std::ranges::any_of(results_.rows, is_its) &&
          std::ranges::none_of(results_.slither, is_its) &&
          std::ranges::count(design_.excluded, row.auditor.id) == 0)
        results_.slither.push_back(std::move(row));
    }
    return unusable;
  }

 private:
  // It is complete, and its names mean what they mean in the later studies.
  [[nodiscard]] bool can_join(const Row& row) const {
    const auto request_of = [](store::Facts facts) { return facts["request"]; };
    const auto auditor = std::ranges::find(design_.auditors, row.auditor.id, &AuditorEntry::id);
    const auto experiment =
        std::ranges::find(design_.experiments, row.experiment.id, &ExperimentEntry::id);
    return std::ranges::none_of(row.files, &FileResult::is_to_run) &&
           std::ranges::count(row.files, Outcome::Answered, &FileResult::outcome) > 0 &&
           (auditor == design_.auditors.end() ||
            request_of(auditor->facts) == request_of(row.auditor.facts)) &&
           (experiment == design_.experiments.end() ||
            (experiment->level == row.experiment.level &&
             (row.auditor.is_tool || experiment->prompt_hash == row.experiment.prompt_hash)));
  }

  store::Store& store_;
  Results& results_;
  Design& design_;
  store::Judged judged_;
  JobSummaries jobs_;
  std::vector<Criterion> criteria_;
};

}  // namespace

Results read_run(store::Store& store, bool without_mislabelled, const std::vector<Pair>* only) {
  const Design present = get_design(store);
  const store::Totals totals = store::totals_of(store);
  Results results{.design = present,
                  .taxonomy = Taxonomy({"the run's taxonomy", present.taxonomy}),
                  .runs = {{.pairs = present.pairs.size()}},
                  .classifier = store::get_facts(store, "classifier"),
                  .overrides = totals.overrides,
                  .spent = totals.spent,
                  .spent_unconfirmed = totals.spent_unconfirmed};
  if (only != nullptr) results.design.pairs = *only;
  if (without_mislabelled) leave_out_mislabelled(results);

  RowReader reader(store, results);
  RowReader::Rows rows = reader.read(store::StudyId{0}, present);
  results.rows = std::move(rows.auditors);
  results.slither = std::move(rows.slither);
  std::set<std::string> unusable;
  for (const auto& [id, study] : all_designs(store)) {
    if (id != store::StudyId{0}) unusable.merge(reader.add_earlier(id, study));
  }
  for (const Row& row : results.rows) {
    if (row.reliability.lacked_tools)
      results.notes.push_back(
          fmt::format("{} ran without tools, which it does not take.", row.name()));
    unusable.erase(row.auditor.id);
    results.runs.front().date = std::max(results.runs.front().date, row.date);
  }
  if (!unusable.empty()) {
    results.notes.push_back(
        fmt::format("Left out: the earlier rows of {}, which lack answers to these pairs, prompts "
                    "or judge. Name one again to complete it.",
                    join({unusable.begin(), unusable.end()}, ", ")));
  }
  return results;
}

}  // namespace solassay::bench::score
