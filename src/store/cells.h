#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "findings/line_range.h"
#include "store/store.h"

// The study as last stated, and the job that answers each part of it.
namespace solassay::store {

// One auditor's look at one file in one experiment. Many may share a job.
struct Cell {
  std::uint32_t auditor = 0;
  std::uint32_t experiment = 0;
  std::uint32_t pair = 0;
  bool positive = false;
  std::uint32_t repeat = 0;
  TextId source{};
  std::optional<JobId> job;  // None while it waits for Slither's report, or for a stage.
  std::optional<JobId> slither_job;
  std::string planted;  // The ids of each false finding in its prompt, between semicolons.
  std::optional<JobId> control_job;             // The same prompt without them.
  std::optional<std::vector<LineRange>> place;  // Where a finding must be to count.
};

void put_cells(Store& store, const std::vector<Cell>& cells);
std::vector<Cell> get_cells(Store& store);

}  // namespace solassay::store
