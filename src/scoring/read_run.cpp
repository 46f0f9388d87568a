#include <algorithm>
#include <map>
#include <unordered_set>

#include "auditors/slither.h"
#include "scoring/results.h"

namespace solassay::scoring {
namespace {

using store::JobId;

struct JobSummary {
  Outcome outcome = Outcome::Pending;
  bool repaired = false;
  std::uint32_t detections = 0;
  std::optional<double> seconds;
  double cost = 0;
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  const std::string* served_by = nullptr;
  std::vector<const Defect*> defects;  // Of each finding; a tool's may have several.
  std::vector<const std::string*> fates;
};

class Jobs {
 public:
  Jobs(store::Store& store, const Taxonomy& taxonomy)
      : jobs_(static_cast<std::size_t>(store.integer("SELECT max(id) FROM jobs").value_or(0)) + 1) {
    store.each("SELECT id, outcome, repaired FROM jobs", {}, [&](const store::Row& row) {
      at(row).outcome = kOutcomes.parse(row.text(1));
      at(row).repaired = row.as<bool>(2);
    });
    // A reply that came without its usage was billed all the same. One that was lost may not be.
    store.each(
        "SELECT job, seconds, "
        "cost * (cost_confirmed OR fault NOT IN ('transient', 'timeout', 'interrupted')), "
        "input_tokens, output_tokens, served_by "
        "FROM attempts WHERE job IS NOT NULL ORDER BY id",
        {}, [&](const store::Row& row) {
          JobSummary& job = at(row);
          job.seconds = row.real(1);
          job.cost += row.real(2);
          job.input_tokens += row.integer(3);
          job.output_tokens += row.integer(4);
          job.served_by = &*names_.insert(row.text(5)).first;
        });
    add_stages(store);
    std::map<std::string, std::vector<const Defect*>> known;
    store.each(
        "SELECT job, coalesce(overrides.defects, labels.defects) FROM findings "
        "LEFT JOIN labels USING (claim) LEFT JOIN overrides USING (claim)",
        {}, [&](const store::Row& row) {
          const auto [defects, is_new] = known.try_emplace(row.text(1));
          for (const std::string& id : split(is_new ? defects->first : "", " ")) {
            if (const Defect* defect = taxonomy.find(id)) defects->second.push_back(defect);
          }
          ++at(row).detections;
          std::ranges::copy(defects->second, std::back_inserter(at(row).defects));
        });
  }

  // Ids start at 1, so entry 0 stands for a job that does not exist yet.
  const JobSummary& operator[](std::optional<JobId> id) const {
    return jobs_.at(static_cast<std::size_t>(id.value_or(JobId{0})));
  }

 private:
  void add_stages(store::Store& store) {
    store.each("SELECT job, step FROM steps", {}, [&](const store::Row& row) {
      JobSummary& job = at(row);
      const JobSummary& step = jobs_.at(row.as<std::size_t>(1));
      job.repaired = job.repaired || step.repaired;
      job.seconds = job.seconds.value_or(0) + step.seconds.value_or(0);
      job.cost += step.cost;
      job.input_tokens += step.input_tokens;
      job.output_tokens += step.output_tokens;
      if (job.served_by == nullptr) job.served_by = step.served_by;
    });
    store.each(
        "SELECT job, status FROM leads "
        "UNION ALL SELECT job, 'tests ' || proof FROM leads WHERE proof != '' "
        "UNION ALL SELECT job, 'fix ' || proof_on_fix FROM leads WHERE proof_on_fix != ''",
        {}, [&](const store::Row& row) {
          at(row).fates.push_back(&*names_.insert(row.text(1)).first);
        });
  }

  JobSummary& at(const store::Row& row) { return jobs_.at(row.as<std::size_t>(0)); }

  std::vector<JobSummary> jobs_;
  std::set<std::string> names_;
};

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

FileResult result_of(const Jobs& jobs, std::optional<JobId> id, const bench::Cell& cell,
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

void total(Row& row, const Jobs& jobs) {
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
    for (const std::string* fate : jobs[file.job].fates) ++row.fates[*fate];
    if (!seen.insert(file.job).second) continue;
    const JobSummary& job = jobs[file.job];
    if (row.auditor.cost_known || job.cost > 0) add(sum.cost, job.cost);
    add(sum.input_tokens, job.input_tokens);
    add(sum.output_tokens, job.output_tokens);
    if (job.served_by != nullptr && !job.served_by->empty()) row.served_by.insert(*job.served_by);
  }
  if (timed > 0) sum.mean_ms = seconds / timed * 1000;
}

Row empty_row(const bench::Design& design, const bench::AuditorEntry& auditor,
              const bench::ExperimentEntry& experiment) {
  Row row{.auditor = auditor,
          .experiment = experiment,
          .repeats = auditor.is_tool ? 1 : design.repeats};
  row.files.resize(design.pairs.size() * 2 * row.repeats);
  return row;
}

// The new place of each pair, or none for one that is left out.
std::vector<std::optional<std::size_t>> select_pairs(Results& results, bool without_mislabelled) {
  std::vector<std::optional<std::size_t>> places;
  std::vector<bench::Pair> kept;
  for (bench::Pair& pair : results.design.pairs) {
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
  bench::Design stored = bench::get_design(store);
  Taxonomy taxonomy({"the run's taxonomy", stored.taxonomy});
  Results results{.design = std::move(stored),
                  .taxonomy = std::move(taxonomy),
                  .classifier = bench::get_facts(store, "classifier")};
  store.each(
      "SELECT total(cost), total(cost * (1 - cost_confirmed)), (SELECT count(*) FROM overrides) "
      "FROM attempts",
      {}, [&](const store::Row& row) {
        results.spent = row.real(0);
        results.spent_unconfirmed = row.real(1);
        results.overrides = row.as<std::size_t>(2);
      });
  const auto places = select_pairs(results, without_mislabelled);
  const bench::Design& design = results.design;
  const std::vector<bench::Cell> cells = bench::get_cells(store);
  for (const bench::AuditorEntry& auditor : design.auditors) {
    for (const bench::ExperimentEntry& experiment : design.experiments) {
      results.rows.push_back(empty_row(design, auditor, experiment));
    }
  }
  for (const bench::ExperimentEntry& experiment : design.experiments) {
    if (cells.empty() || !cells.front().slither_job) break;
    results.slither.push_back(
        empty_row(design, {.id = std::string(auditors::kSlither), .is_tool = true}, experiment));
  }

  std::vector<std::set<std::string>> accepted;
  accepted.reserve(design.pairs.size());
  for (const bench::Pair& pair : design.pairs) {
    accepted.push_back(accepted_ids(pair, results.taxonomy));
  }
  const Jobs jobs(store, results.taxonomy);
  for (const bench::Cell& cell : cells) {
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

}  // namespace solassay::scoring
