#include <fmt/core.h>
#include <algorithm>

#include "bench/report/estimate.h"
#include "bench/runner.h"
#include "cli/commands.h"
#include "cli/runs.h"

namespace solassay::cli {
namespace {

// A name that no server knows is bad input, unless some work got done all the same.
bool only_models_are_absent(const std::vector<llm::Halt>& halts,
                            const bench::score::Results& results) {
  const auto is_absent = [](const llm::Halt& halt) {
    return halt.cause == llm::Halt::Cause::NoModel;
  };
  const auto has_run = [](const bench::score::Row& row) {
    return !row.auditor.is_tool &&
           std::ranges::any_of(row.files, [](const bench::score::FileResult& file) {
             return file.outcome != Outcome::Pending;
           });
  };
  return !halts.empty() && std::ranges::all_of(halts, is_absent) &&
         std::ranges::none_of(results.rows, has_run);
}

}  // namespace

Exit run_bench(const BenchOptions& options, Console& console) {
  const bench::report::Format format = bench::report::kFormats.parse(options.format);
  bench::Study study = bench::read_study(options.flags);
  const jobs::Observer observer = console.observe();
  const bench::ReadSuite read = bench::check_study(study, observer);
  console.clear_progress();
  if (observer.stop) return Exit::Incomplete;
  std::ranges::for_each(read.suite.notes, observer.note);
  if (options.dry_run) {
    print(bench::report::render(bench::dry_run(study, read, options.retry_failed, observer),
                                study.max_cost, format));
    return Exit::Done;
  }

  store::Store store(study.out, store::Store::Mode::Write);
  const std::vector<llm::Halt> halts =
      bench::run_study(store, study, read, options.retry_failed, observer);
  console.clear_progress();
  const bench::score::Results results = score_run(store, false);
  const bench::report::Report report(results, bench::score::Policy::Strict);
  write_results(study.out, report);
  const bool absent = only_models_are_absent(halts, results);
  if (!absent) print(bench::report::render(report, format, {&store}, options.full));

  for (const llm::Halt& halt : halts) {
    console.complain(fmt::format("{}: {}", halt.who, halt.problem), halt.remedy);
  }
  if (absent) return Exit::BadInput;
  if (const std::size_t left = results.pending(); left > 0 || !halts.empty()) {
    console.note(fmt::format("Incomplete: {} left to run. The same command again resumes.",
                             left > 0 ? count_of(left, "job") : "the classifier is"));
    return Exit::Incomplete;
  }
  console.note(
      fmt::format("For every table, add --full. For the page: solassay report {} --out report.html",
                  study.out.string()));
  return Exit::Done;
}

}  // namespace solassay::cli
