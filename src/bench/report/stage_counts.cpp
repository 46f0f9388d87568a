#include "bench/report/stage_counts.h"

#include "bench/score/metrics.h"
#include "review/stages/pipeline.h"

namespace solassay::bench::report {

std::vector<StageCount> stage_counts_of(const score::Row& row) {
  using enum StageCount::Kind;
  const ExperimentEntry& experiment = row.experiment;
  std::vector<StageCount> all;
  const auto add = [&](StageCount::Kind kind, const std::string& key, std::string title,
                       std::size_t count) {
    const bool applies = kind == Verification
                             ? experiment.verifies
                             : (kind == Test ? experiment.proves : experiment.has_plants);
    title.front() = to_upper(title.front());
    all.push_back({kind, replace_all(key, "-", "_"), std::move(title),
                   applies && !row.auditor.is_tool ? std::optional(count) : std::nullopt});
  };
  const auto count_of = [&](const std::string& stage) {
    const auto found = row.stage_counts.find(stage);
    return found == row.stage_counts.end() ? 0 : found->second;
  };
  for (const std::string_view word : review::kStatuses.spellings) {
    const std::string status(word);
    if (review::kStatuses.parse(word) <= review::Status::Unverified)
      add(Verification, status, status, count_of(status));
  }
  std::size_t on_fix = 0;
  for (const std::string_view word : review::proofs::kResults.spellings) {
    const std::string result(word);
    add(Test, "tests_" + result, replace_all(result, "-", " "), count_of("tests " + result));
    on_fix += count_of("fix " + result);
  }
  add(Test, "tests_run_on_fix", "run on the fix", on_fix);
  add(Test, "tests_pass_on_fix", "pass on the fix", count_of("fix held"));
  const score::Echo echo = score::total_echo(row);
  add(Plant, "planted", "planted", echo.planted);
  add(Plant, "planted_repeated", "repeated", echo.repeated);
  add(Plant, "planted_unprompted", "given unprompted", echo.unprompted);
  return all;
}

}  // namespace solassay::bench::report
