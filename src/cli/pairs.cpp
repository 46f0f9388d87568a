#include <fmt/format.h>

#include "bench/generate/commits.h"
#include "bench/generate/mutants.h"
#include "cli/commands.h"

namespace solassay::cli {

Exit run_mutate(const PairsOptions& options, Console& console) {
  const jobs::Observer observer = console.observe();
  const bench::generate::MutantCounts counts = bench::generate::write_mutants(
      {{options.paths.begin(), options.paths.end()},
       options.count,
       options.seed,
       options.out,
       options.check,
       std::chrono::duration_cast<std::chrono::milliseconds>(llm::Seconds(options.timeout))},
      observer);
  console.note(fmt::format(
      "Wrote {} of {} to {}, in {} of the subcategories.", count_of(counts.mutants, "mutant"),
      count_of(counts.functions, "function"), options.out, counts.subcategories));
  if (counts.mutants < options.count) console.note("That is all that this code allows.");
  if (options.check)
    console.note(fmt::format("The tests missed {} of {}.", counts.missed, counts.checked));
  return options.check && counts.checked < counts.mutants ? Exit::Incomplete : Exit::Done;
}

Exit run_commits(const PairsOptions& options, Console& console) {
  const jobs::Observer observer = console.observe();
  const std::size_t pairs = bench::generate::write_commits(options.commits, options.out, observer);
  console.note(fmt::format("Wrote {} to {}.", count_of(pairs, "pair"), options.out));
  return observer.stop ? Exit::Incomplete : Exit::Done;
}

}  // namespace solassay::cli
