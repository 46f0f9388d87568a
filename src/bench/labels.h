#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/auditors/slither.h"
#include "bench/chat_classifier.h"
#include "bench/design.h"
#include "bench/embeddings.h"
#include "bench/study.h"

// Which defect each stored finding is about.
namespace solassay::bench {

// Keeps a store's labels those of the study's classifier.
class Labeller {
 public:
  Labeller(store::Store& store, const Study& study, const llm::Scheduler& scheduler,
           const jobs::Observer& observer);

  // Before any other call: tries the embedder if it will be needed, and drops outdated labels.
  void prepare(bool more_findings_to_come);

  // Labels every finding that has no label. Returns why it could not.
  std::optional<llm::Halt> finish();

 private:
  [[nodiscard]] std::string fingerprint() const;
  void drop_outdated();

  store::Store& store_;
  const Study& study_;
  Taxonomy taxonomy_;
  CheckMap checks_;
  std::map<std::string, RuleTable> tables_;
  std::optional<Embeddings> embeddings_;
  std::optional<ChatClassifier> chat_;
  const jobs::Observer& observer_;
};

// For scoring a run that stopped before its findings were labelled. If any has no label, the
// built-in classifier labels them all, for this connection only. Returns what to say of the labels.
store::Facts ensure_labels(store::Store& store);

// No ids for a finding outside the taxonomy; no list to take the override back.
void override_label(store::Store& store, store::ClaimId claim,
                    const std::optional<std::vector<std::string>>& defects);

}  // namespace solassay::bench
