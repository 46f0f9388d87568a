#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "jobs/reply.h"
#include "review/proofs/forge.h"

namespace solassay::review {

struct Question {
  jobs::Form form = jobs::Form::Located;
  std::string title;
  llm::Prompt prompt;
  // Hashes the prompt with its lines counted from 1, so that code which only moved is not sent
  // again.
  std::string identity;
  std::vector<std::uint32_t> numbers;  // Of the lines in the prompt.
  std::size_t follow_ups = 0;          // Further calls that an estimate should expect.
};

struct Answer {
  Outcome outcome = Outcome::Pending;
  std::string problem;
  std::string text;
  std::vector<std::uint32_t> numbers;  // As they were when it was asked.
  llm::ToolUse tool_use;               // If it has calls, it is no answer yet.
  bool lacked_tools = false;
  std::size_t tool_calls = 0;  // In the turns before it.
};

// Where an auditor of several stages gets its answers. What is not known yet is noted to be run,
// and the auditor is then run again from the start, so all its results derive from raw replies.
class ReplySource {
 public:
  virtual ~ReplySource() = default;

  virtual Answer ask(const Question& question) = 0;
  // None until it has been run.
  virtual std::optional<proofs::Proof> run(const proofs::Trial& trial) = 0;
};

}  // namespace solassay::review
