#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "llm/model.h"

namespace solassay::llm {

// What a model's servers say about it. Fields are empty where they say nothing.
struct Served {
  std::string server_version;
  std::string digest;
  std::string quantisation;
  std::optional<std::int64_t> context;  // The tokens that a call can really use.
  bool has_tools = true;                // Unless a server says that it has none.
  std::int64_t window = 0;              // See `Model::window`.
  std::int64_t slots = 0;               // The most calls that one replica works on at once.
  std::vector<std::string> warnings;
};

enum class Purpose : std::uint8_t { Chat, Embedding };

// Asks without generating anything. It is an error if there is no key or URL, if no replica
// answers, if one lacks the model, or if two hold different weights.
Served probe(const Model& model, Purpose purpose);

}  // namespace solassay::llm
