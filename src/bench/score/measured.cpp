#include "bench/score/measured.h"

#include <fmt/core.h>
#include <algorithm>

#include "bench/auditors/native.h"
#include "bench/labels.h"
#include "bench/score/metrics.h"

namespace solassay::bench::score {

audit::Measured measured_in(const fs::path& run, const Study* study) {
  store::Store store(run, store::Store::Mode::Read);
  ensure_labels(store);
  const Results results = read_run(store, false);
  const std::string id =
      study == nullptr ? std::string(audit::kNative) : study->models.front().model.id;
  const auto row = std::ranges::find_if(results.rows, [&](const Row& candidate) {
    return candidate.auditor.id == id &&
           (study == nullptr ||
            candidate.experiment.prompt_hash == study->experiments.front().prompt_hash());
  });
  const std::string remedy = fmt::format(
      "run `solassay bench {} --out {}` to its end",
      study == nullptr ? "--tool native" : "--model " + id + " --experiments hybrid", run.string());
  if (row == results.rows.end())
    throw Error({run.string()},
                fmt::format("the run did not measure `{}` as this audit uses it", id), remedy);
  const Counts counts = count(*row, Policy::Strict);
  if (counts.pending > 0) throw Error({run.string()}, "the run is unfinished", remedy);
  if (results.is_one_sided())
    throw Error({run.string()}, "the run's suite has no fixed sides, and so shows no false alarms",
                "name a run on pairs");

  const auto rate = [&](Metric metric) {
    const double value = row_value(*row, metric, Policy::Strict).value();
    const auto range = interval(*row, metric, Policy::Strict).value_or(Interval{0, 1});
    return audit::Measured::Rate{value, range.low, range.high};
  };
  return {row->name(),          results.design.suite, results.design.pairs.size(),  counts.failed,
          rate(Metric::Recall), rate(Metric::Fpr),    row->has_development_scores()};
}

}  // namespace solassay::bench::score
