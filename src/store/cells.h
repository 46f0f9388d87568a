#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "findings/line_range.h"
#include "store/store.h"

// The studies of a folder, and the job that answers each part of them.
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

// The present study has the id 0.
enum class StudyId : std::int64_t {};

// Replaces those of the present study.
void put_cells(Store& store, const std::vector<Cell>& cells);
std::vector<Cell> get_cells(Store& store, StudyId study);

// Makes the present cells those of an earlier study with this design.
void retire_study(Store& store, const std::string& design);
// The design of each, the latest first.
std::vector<std::pair<StudyId, std::string>> earlier_studies(Store& store);
void drop_study(Store& store, StudyId study);

}  // namespace solassay::store
