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
  TooLong,  // The prompt does not fit the context: the server refused it, or cut it.
  // These use up one of its tries.
  Transient,
  Blank,
  Timeout,
  // These say nothing about the job, which waits.
  Throttled,
  Unreachable,
  Unsupported,  // The model is asked again in another way.
  NoModel,      // Stops the model.
  Account,      // Stops the lane: a bad key, spent credit or a wrong address.
};
inline constexpr Names<Fault, 13> kFaults{
    "fault",
    {"none", "truncated", "refused", "rejected", "too-long", "transient", "blank", "timeout",
     "throttled", "unreachable", "unsupported", "no-model", "account"}};

// A change to requests that gets round a service's complaint.
enum class Workaround : std::uint8_t { NoTemperature, NoSeed, NoSchemaParameter, NoSystemRole };

// What a reply says of itself. No call has zero tokens, so a count of zero is unknown.
struct Usage {
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;  // With reasoning.
  double cost = 0;                 // In dollars, where the service states it.
  double fee = 0;                  // A router's, on top of a bill that it does not state.
};

using Vector = std::vector<float>;

struct Reply {
  Fault fault = Fault::None;
  std::string problem;
  std::string text;  // Without reasoning that the service set apart.
  std::vector<Vector> vectors;
  std::string served_by;  // The model that really answered.
  Usage usage;
  bool may_be_billed = true;             // False if the request was turned away, or never sent.
  std::optional<Workaround> workaround;  // With `Fault::Unsupported`.
  Seconds loading{0};
};

}  // namespace solassay::llm
