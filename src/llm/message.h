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

struct ToolCall {
  std::string id;
  std::string name;
  std::string arguments;  // As the model wrote them, which may not be JSON.
};

// A reply that calls tools.
struct ToolUse {
  std::vector<ToolCall> calls;
  // The reply as its service wants it back, in JSON text. Some sign a model's reasoning.
  std::string message;
};

struct Turn {
  ToolUse use;
  std::vector<std::string> results;  // One for each call.
};

// What follows a prompt's first message.
struct Conversation {
  std::string tools;  // As MCP lists them, in JSON text. Empty if there are none.
  // While a model may call tools, its answer is not held to the schema: most servers cannot do
  // both.
  bool may_call = false;
  std::vector<Turn> turns;

  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = tools.size();
    for (const Turn& turn : turns) {
      sum += turn.use.message.size();
      for (const std::string& result : turn.results) sum += result.size();
    }
    return sum;
  }
};

struct Prompt {
  std::string system;
  std::string user;
  std::string schema;       // As JSON text.
  std::int64_t repeat = 0;  // Added to the model's seed.
  Conversation conversation;

  [[nodiscard]] std::size_t bytes() const {
    return system.size() + user.size() + conversation.bytes();
  }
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
enum class Workaround : std::uint8_t {
  NoTemperature,
  NoSeed,
  NoSchemaParameter,
  NoSystemRole,
  NoTools
};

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
  ToolUse tool_use;
  std::vector<Vector> vectors;
  std::string served_by;  // The model that really answered.
  Usage usage;
  bool may_be_billed = true;             // False if the request was turned away, or never sent.
  std::optional<Workaround> workaround;  // With `Fault::Unsupported`.
  Seconds loading{0};
};

}  // namespace solassay::llm
