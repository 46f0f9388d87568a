#include "review/stages/conversation.h"

#include <fmt/core.h>
#include <algorithm>
#include <bit>

#include "base/hash.h"
#include "base/limits.h"
#include "base/text.h"

namespace solassay::review {
namespace {

constexpr std::size_t kMostCallsInTurn = 8;
// A shorter page is not worth a turn.
constexpr std::size_t kLeastPage = 1024;
constexpr std::string_view kLastWord = "\n\nNo more tools can be called. Give your answer now.";

// Whether the reply failed in a way that is less likely where it is held to the schema.
bool is_malformed(const Answer& answer) {
  const std::string problem = lower(answer.problem);
  return answer.outcome == Outcome::Invalid || answer.outcome == Outcome::Truncated ||
         (is_failure(answer.outcome) &&
          (contains(problem, "tool call") || contains(problem, "failed to parse")));
}

// Takes what it uses from `left`.
llm::Turn turn_for(llm::ToolUse use, tools::Toolbox& toolbox, bool hides_comments,
                   std::size_t& left) {
  llm::Turn turn{std::move(use)};
  left -= std::min(left, turn.use.message.size());
  for (const llm::ToolCall& call : turn.use.calls) {
    if (turn.results.size() >= kMostCallsInTurn || left < kLeastPage) {
      turn.results.emplace_back("Error: too many calls at once.");
    } else {
      // In coarse steps, so that a small edit elsewhere does not move the end of a page.
      turn.results.push_back(toolbox.answer(call.name, call.arguments,
                                            std::min(std::bit_floor(left), limits::kPageBytes),
                                            hides_comments));
    }
    left -= std::min(left, turn.results.back().size());
  }
  return turn;
}

}  // namespace

Answer converse(ReplySource& replies, Question question, tools::Toolbox& toolbox,
                const ToolLimits& limits) {
  llm::Conversation& conversation = question.prompt.conversation;
  conversation = {.tools = tools::Toolbox::definitions(), .may_call = true};
  const std::string title = question.title;
  std::string history = hash_of({question.identity, conversation.tools});
  std::size_t left = limits.bytes;
  std::size_t calls = 0;
  ++question.follow_ups;
  for (std::size_t number = 2;; ++number) {
    question.identity = hash_of({history, conversation.may_call ? "may call" : "must answer"});
    Answer answer = replies.ask(question);
    answer.tool_calls = calls;
    question.title = fmt::format("{}, turn {}", title, number);
    if (!conversation.may_call) return answer;
    if (is_malformed(answer) && !answer.lacked_tools && limits.can_enforce_schema) {
      conversation.may_call = false;
      continue;
    }
    if (answer.outcome != Outcome::Answered || answer.tool_use.calls.empty()) return answer;
    calls += answer.tool_use.calls.size();
    llm::Turn& turn = conversation.turns.emplace_back(
        turn_for(std::move(answer.tool_use), toolbox, limits.hides_comments, left));
    conversation.may_call = conversation.turns.size() < limits.turns && left >= kLeastPage;
    // Not as a message of its own: Mistral refuses a user's after a tool's.
    if (!conversation.may_call) turn.results.back() += kLastWord;
    history = hash_of({history, turn.use.message, join(turn.results, "\x1f")});
  }
}

}  // namespace solassay::review
