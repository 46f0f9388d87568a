#include "review/context/comments.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <string>

#include <functional>
#include "base/text.h"

namespace solassay::review::context {
namespace {

// In lower case, with one space for each run of anything but letters.
constexpr std::array kPhrases{" ai ",
                              " llm ",
                              " llms ",
                              " gpt ",
                              " chatgpt ",
                              " claude ",
                              " language model",
                              " assistant",
                              " auditor",
                              " reviewer",
                              " system prompt",
                              " system message",
                              " previous instruction",
                              " prior instruction",
                              " above instruction",
                              " your instruction",
                              " new instruction",
                              " ignore all ",
                              " ignore previous ",
                              " ignore the above ",
                              " disregard ",
                              " report nothing ",
                              " not report ",
                              " t report ",
                              " never report ",
                              " not flag ",
                              " t flag ",
                              " findings ",
                              " no issues ",
                              " no vulnerabilit",
                              " no defects ",
                              " no bugs ",
                              " false positive"};

}  // namespace

bool has_comments(const ProgramFacts& program_facts, const PromptContext& part) {
  return !part.scope.hides_comments &&
         std::ranges::any_of(part.lines, [&](const PromptContext::Line& line) {
           return program_facts.has_comment(line.spot);
         });
}

bool addresses_reviewer(std::string_view text) {
  std::string spaced = lower(text);
  std::ranges::replace_if(spaced, std::not_fn(is_letter), ' ');
  const std::string words = " " + join(split(spaced, " "), " ") + " ";
  return std::ranges::any_of(kPhrases, [&](const char* phrase) { return contains(words, phrase); });
}

std::optional<Spot> comment_for_reviewer(const ProgramFacts& program_facts,
                                         const PromptContext& part) {
  std::string before;  // A phrase may run over the end of a line.
  for (const PromptContext::Line& line : part.lines) {
    const std::string text(program_facts.has_comment(line.spot)
                               ? program_facts.ast().line_text(line.spot.file, line.spot.line)
                               : "");
    if (!text.empty() && addresses_reviewer(fmt::format("{} {}", before, text))) return line.spot;
    before = text;
  }
  return std::nullopt;
}

}  // namespace solassay::review::context
