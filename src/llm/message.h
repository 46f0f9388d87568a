#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/names.h"
#include "llm/http.h"

// What goes to a model and what comes back, in no service's dialect.
namespace solassay::llm {

struct Prompt {
  std::string system;
  std::string user;
  std::string schema;       // As JSON text.
  std::int64_t repeat = 0;  // Added to the model's seed.
};
struct Embed {
  std::vector<std::string> texts;
};
struct Preload {};
using Input = std::variant<Prompt, Embed, Preload>;

enum class Fault : std::uint8_t {
  None,
  // These end the job.
  Truncated,
  Refused,
  Rejected,
  // These use up one of its tries.
  Transient,
  Blank,
  Timeout,
  // These say nothing about the job, which waits.
  Throttled,
  Unreachable,
  Unsupported,  // An optional parameter, which is dropped.
  NoModel,      // Stops the model.
  Account,      // Stops the lane: a bad key, spent credit or a wrong address.
};
inline constexpr Names<Fault, 12> kFaults{
    "fault",
    {"none", "truncated", "refused", "rejected", "transient", "blank", "timeout", "throttled",
     "unreachable", "unsupported", "no-model", "account"}};

struct Usage {
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;  // With reasoning.
  std::optional<double> cost;      // In dollars, where the service states it.
};

using Vector = std::vector<float>;

struct Reply {
  Fault fault = Fault::None;
  std::string problem;
  std::string text;  // Without reasoning that the service set apart.
  std::vector<Vector> vectors;
  std::string served_by;       // The model that really answered.
  std::optional<Usage> usage;  // Unknown if the reply was lost or did not say.
  Seconds loading{0};
};

}  // namespace solassay::llm
