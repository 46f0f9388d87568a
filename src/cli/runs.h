#pragma once

#include <string>

#include "bench/report/report.h"

// What the commands that touch a run share.
namespace solassay::cli {

// Calls no model, even where the run stopped before its findings were labelled.
bench::score::Results score_run(store::Store& store, bool without_mislabelled,
                                const std::vector<bench::Pair>* only = nullptr);

// Writes `results.json` into the run's folder.
void write_results(const fs::path& folder, const bench::report::Report& report);

}  // namespace solassay::cli
