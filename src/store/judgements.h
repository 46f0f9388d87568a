#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "store/store.h"

// Whether findings are the bugs that pairs describe.
namespace solassay::store {

enum class JudgementId : std::int64_t {};

// Made if it is new.
JudgementId put_judgement(Store& store, const std::string& description, const std::string& finding);
// Says that it stands for that finding of a job.
void put_judged(Store& store, JudgementId judgement, JobId job, std::size_t position);

// `job` is the judge's. A failure has no `same`, and its cause as the reason.
void put_ruling(Store& store, JudgementId judgement, JobId job, std::optional<bool> same,
                const std::string& reason);
// Overrides stay.
void drop_rulings(Store& store);
// None takes the override back. False if there is no such judgement.
bool override_judgement(Store& store, JudgementId judgement, std::optional<bool> same);
bool is_overridden(Store& store, JudgementId judgement);

struct Judgement {
  JudgementId id{};
  std::optional<bool> same;  // The user's answer, or else the judge's.
  bool is_overridden = false;
  std::string reason;
};
// In the order of their ids, with the description and the finding.
void each_judgement(
    Store& store,
    const std::function<void(const Judgement&, const std::string&, const std::string&)>& visit);

// By description, then by a job and the position of its finding.
using Judged = std::map<std::string, std::map<std::pair<JobId, std::size_t>, Judgement>>;
Judged get_judged(Store& store);

}  // namespace solassay::store
