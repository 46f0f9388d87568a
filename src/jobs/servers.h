#pragma once

#include <string>

#include "llm/model.h"
#include "store/facts.h"
#include "store/store.h"

namespace solassay::jobs {

// Which addresses serve one and the same model. A name such as `compatible/default` means something
// else on each server, so answers are shared only by addresses that were named as replicas of each
// other, in this run or an earlier one.
class Servers {
 public:
  // Records the model's addresses in the store.
  Servers(store::Store& store, const llm::Model& model);

  // The same for all replicas, also after some have come or gone.
  [[nodiscard]] const std::string& identity() const { return identity_; }

  // Whether an answer that was stored with only its URL is this model's.
  bool claim(const std::string& url);

 private:
  void add(const std::string& url);

  store::Store& store_;
  const llm::Model& model_;
  std::string note_;
  store::Facts identities_;  // By address.
  std::string identity_;
};

}  // namespace solassay::jobs
