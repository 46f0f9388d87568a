#pragma once

#include <string>
#include <vector>

#include "jobs/job_queue.h"
#include "review/proofs/prover.h"
#include "review/stages/reply_source.h"
#include "store/stages.h"

namespace solassay::review {

// Answers one model's questions from a store, and puts the rest on a queue.
class StoredReplies final : public ReplySource {
 public:
  // `asker` gives the model and the repeat. `prover` is null if no test will be run.
  StoredReplies(store::Store& store, jobs::JobQueue& queue, jobs::Call asker,
                const proofs::Prover* prover)
      : store_(store), queue_(queue), asker_(asker), prover_(prover) {}

  Answer ask(const Question& question) override;
  std::optional<proofs::Proof> run(const proofs::Trial& trial) override;

  std::vector<store::Step> steps;  // The jobs that were consulted, each once.

 private:
  void note(store::JobId job, std::string title);

  store::Store& store_;
  jobs::JobQueue& queue_;
  jobs::Call asker_;
  const proofs::Prover* prover_;
};

}  // namespace solassay::review
