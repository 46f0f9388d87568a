#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/sources.h"
#include "jobs/job_queue.h"
#include "llm/scheduler.h"
#include "store/cells.h"
#include "store/judgements.h"

namespace solassay::bench {

// A model that says whether a finding is the bug that a pair describes. It sees those two texts
// alone, and so neither the auditor nor the side.
class Judge {
 public:
  // The study must have a judge.
  Judge(store::Store& store, const Study& study)
      : store_(store), study_(study), model_(study.judge.value()) {}

  // Drops the rulings of any other judge, so that no score mixes two.
  void take_over();

  store::JudgementId add(const std::string& description, const std::string& finding);
  // Adds each finding at the place of a pair that has a description, on both sides.
  void add_findings(const std::vector<store::Cell>& cells, const Sources& sources,
                    const std::vector<Pair>& pairs, const Cases& cases);

  // Rules on all that were added. A call that fails gives no ruling, and is made again in the next
  // run. Returns why work is left.
  std::vector<llm::Halt> rule(const llm::Scheduler& scheduler, const jobs::Observer& observer);

 private:
  jobs::Todo plan(jobs::Retry retry);

  store::Store& store_;
  const Study& study_;
  const jobs::Candidate& model_;
  std::map<store::JudgementId, std::pair<std::string, std::string>> questions_;
  std::size_t failed_ = 0;
  std::string first_problem_;
};

}  // namespace solassay::bench
