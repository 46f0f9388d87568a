#include "cli/runs.h"

#include "bench/labels.h"

namespace solassay::cli {

scoring::Results score_run(store::Store& store, bool without_mislabelled) {
  bench::Facts classifier = bench::ensure_labels(store);
  scoring::Results results = scoring::read_run(store, without_mislabelled);
  results.classifier = std::move(classifier);
  return results;
}

void write_results(const fs::path& folder, const report::Report& report) {
  write_text(folder / "results.json", report::render(report, report::Format::Json, nullptr));
}

}  // namespace solassay::cli
