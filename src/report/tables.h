#pragma once

#include <vector>

#include "report/document.h"
#include "report/fates.h"
#include "report/groups.h"

namespace solassay::report {

Table leaderboard_table(const Report& report);
Table score_table(const Report& report, scoring::Policy policy, Depth depth);
Table reliability_table(const Report& report);
Table fate_table(const Report& report, Fate::Kind kind);
Table pair_table(const Report& report);
Table heat_table(const Report& report);
Table subcategory_table(const Report& report);
Table contrast_table(const scoring::Question& question);
Table model_contrast_table(const scoring::Question& question);

// What stands for a row's experiment: a tool has only a level.
std::string experiment_label(const scoring::Row& row);

}  // namespace solassay::report
