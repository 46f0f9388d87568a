#pragma once

#include <vector>

#include "bench/report/document.h"
#include "bench/report/groups.h"
#include "bench/report/stage_counts.h"

namespace solassay::bench::report {

// Narrow enough for a terminal.
Table summary_table(const Report& report, const std::vector<const score::Row*>& rows);
Table leaderboard_table(const Report& report);
Table score_table(const Report& report, score::Policy policy, Depth depth);
Table reliability_table(const Report& report);
Table failure_table(const Report& report);
Table stage_table(const Report& report, StageCount::Kind kind);
Table pair_table(const Report& report);
Table heat_table(const Report& report);
Table subcategory_table(const Report& report);
Table contrast_table(const score::Question& question);
Table model_contrast_table(const score::Question& question);

// Why an accuracy is lower than its recall and FPR suggest, by the plainest example. Empty if none
// is.
std::string strict_note(score::Policy policy, const std::vector<const score::Row*>& rows);

// What stands for a row's experiment: a tool has only a level.
std::string experiment_label(const score::Row& row);

}  // namespace solassay::bench::report
