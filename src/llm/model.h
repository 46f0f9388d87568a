#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "llm/provider.h"

namespace solassay::llm {

// Dollars for a million tokens.
struct Price {
  double input = 0;
  double output = 0;

  [[nodiscard]] double of(double input_tokens, double output_tokens) const {
    return ((input_tokens * input) + (output_tokens * output)) / 1e6;
  }
};

// One model at one service, with all that shapes its answers.
struct Model {
  std::string id;     // What results call it: `provider/name` as typed, or a label.
  std::string name;   // What the service calls it.
  Provider provider;  // With this model's own URLs, schema mode and parameters.
  std::string key;
  std::optional<double> temperature = 0.0;
  std::optional<std::int64_t> seed;
  std::int64_t max_tokens = 8192;
  std::int64_t context = 16384;  // Only Ollama takes it from the request.
  bool is_context_set = false;   // If not, the model's real size is used where it is known.
  // Where a server refuses a prompt and a reply limit that together pass it.
  std::optional<std::int64_t> window;
  bool has_system_role = true;
  bool has_tools = true;
  Seconds deadline{300};
  std::optional<Price> price;

  // Whether it is reached on the user's own machines.
  [[nodiscard]] bool is_local() const;
  [[nodiscard]] bool is_ollama_cloud() const;
  // Its price. Without one, nothing on a server of the user's own, and otherwise unknown.
  [[nodiscard]] std::optional<Price> billed_at() const;
  // From the provider's table.
  [[nodiscard]] std::optional<std::int64_t> listed_context() const;

  // The most output tokens that one call can be billed for.
  [[nodiscard]] double most_output_tokens() const;
  // These also replace a limit that the provider's `parameters` hold, which would win otherwise.
  void set_max_tokens(std::int64_t tokens);
  void set_context(std::int64_t tokens);
};

}  // namespace solassay::llm
