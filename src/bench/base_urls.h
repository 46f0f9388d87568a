#pragma once

#include <set>
#include <string>
#include <vector>

#include "llm/model.h"

namespace solassay::bench {

// The models that a command will call.
struct CalledModels {
  std::vector<llm::Model*> chat;
  llm::Model* embedder = nullptr;
};

// Moves models to the servers that `--base-url` names, wherever a file has put them. It is an error
// if a URL without a name could send a key or code to a server that was not meant for it.
// Returns those that it moved.
std::set<const llm::Model*> apply_base_urls(const std::vector<std::string>& flags,
                                            const llm::Providers& providers,
                                            const std::vector<std::string>& model_ids,
                                            const CalledModels& called);

}  // namespace solassay::bench
