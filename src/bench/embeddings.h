#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "jobs/observer.h"
#include "llm/scheduler.h"
#include "store/facts.h"
#include "store/store.h"

namespace solassay::bench {

// The embedder stopped, or the user did, with texts left. What arrived is stored.
class EmbeddingStopped : public std::runtime_error {
 public:
  explicit EmbeddingStopped(llm::Halt why)
      : std::runtime_error(why.problem), halt(std::move(why)) {}

  [[nodiscard]] Error as_error() const {
    return {"the embedder `" + halt.who + "`: " + halt.problem, halt.remedy};
  }

  llm::Halt halt;
};

// An embedder's vectors, cached in a store. Its calls count against the scheduler's budget.
class Embeddings {
 public:
  Embeddings(store::Store& store, const llm::Model& model, const llm::Scheduler& scheduler,
             const jobs::Observer& observer);

  // Names the weights whose vectors are cached. Empty before the first `verify`.
  [[nodiscard]] const std::string& identity() const { return identity_; }

  // Whether it was last verified at other servers.
  [[nodiscard]] bool has_moved() const;

  // Embeds one fixed text, once. If other weights now answer to the name, the identity changes.
  void verify();

  std::vector<llm::Vector> get(const std::vector<std::string>& texts);

 private:
  [[nodiscard]] std::string key_of(const std::string& text) const;
  [[nodiscard]] llm::Vector cached(const std::string& text) const;
  void put(const std::string& text, const llm::Vector& vector);

  store::Store& store_;
  const llm::Model& model_;
  const llm::Scheduler& scheduler_;
  const jobs::Observer& observer_;
  std::string identity_;
  bool verified_ = false;
};

}  // namespace solassay::bench
