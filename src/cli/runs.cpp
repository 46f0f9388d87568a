#include "cli/runs.h"

#include "bench/labels.h"

namespace solassay::cli {

bench::score::Results score_run(store::Store& store, bool without_mislabelled,
                                const std::vector<bench::Pair>* only) {
  store::Facts classifier = bench::ensure_labels(store);
  bench::score::Results results = bench::score::read_run(store, without_mislabelled, only);
  results.classifier = std::move(classifier);
  return results;
}

void write_results(const fs::path& folder, const bench::report::Report& report) {
  write_text(folder / "results.json", bench::report::render(report, bench::report::Format::Json));
}

}  // namespace solassay::cli
