#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/classify/classifier.h"
#include "bench/study.h"
#include "jobs/job_queue.h"
#include "jobs/observer.h"
#include "llm/scheduler.h"
#include "store/store.h"

namespace solassay::bench {

// Asks a chat model which defect each finding is about. Its replies are stored and capped as any
// other's, and a call that fails gives no label.
class ChatClassifier {
 public:
  // The study must name the model.
  ChatClassifier(store::Store& store, const Study& study, const Taxonomy& taxonomy,
                 const llm::Scheduler& scheduler, const jobs::Observer& observer);

  // Changes with the model, its settings and the prompt.
  [[nodiscard]] std::string identity() const;
  std::vector<std::optional<classify::Label>> classify(const std::vector<Claim>& claims);
  // Why some findings have no label.
  [[nodiscard]] const std::optional<llm::Halt>& halt() const { return halt_; }

 private:
  jobs::Todo plan(const std::vector<Claim>& claims, jobs::Retry retry,
                  std::vector<std::optional<classify::Label>>& labels);
  std::optional<classify::Label> label_of(const store::Job& job);

  store::Store& store_;
  const Study& study_;
  const Taxonomy& taxonomy_;
  const llm::Scheduler& scheduler_;
  const jobs::Observer& observer_;
  jobs::Candidate model_;
  std::string definitions_;
  std::string problem_;
  std::optional<llm::Halt> halt_;
};

}  // namespace solassay::bench
