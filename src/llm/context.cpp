#include "llm/context.h"

#include <fmt/core.h>
#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "base/text.h"

namespace solassay::llm {
namespace {

// No server's context is smaller than the first, and the second is Ollama's default.
constexpr std::int64_t kSmallestContext = 256;
constexpr std::int64_t kUsualContext = 4096;
// Fewer than prose has, since code and invented names split into many tokens.
constexpr double kBytesPerToken = 2.5;
// About one finding. A limit under it is not worth a call.
constexpr std::int64_t kShortestReply = 128;

// A tokeniser splits at spaces and between words and punctuation before it merges anything, and
// joins at most one mark to the word after it. So each such piece takes a token or more.
std::int64_t pieces_in(std::string_view text) {
  const auto is_word = [](char c) {
    return is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80;
  };
  std::int64_t pieces = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char next = i + 1 < text.size() ? text[i + 1] : ' ';
    if (is_word(text[i]) ? !is_word(next) : !is_space(text[i]) && is_space(next)) ++pieces;
  }
  return pieces;
}

// A quarter is allowed for vocabularies that hold whole phrases.
std::int64_t fewest_tokens(const Prompt& prompt) {
  return (pieces_in(prompt.system) + pieces_in(prompt.user)) * 3 / 4;
}

bool has_any(const std::string& said, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view p) { return contains(said, p); });
}

// 0 if the text does not start with one.
std::int64_t number_at_start(std::string_view text) {
  std::int32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::max(0, number);
}

std::int64_t number_after(std::string_view said, std::string_view phrase) {
  const std::size_t at = said.find(phrase);
  return at == std::string_view::npos ? 0 : number_at_start(said.substr(at + phrase.size()));
}

std::int64_t number_before(std::string_view said, std::string_view phrase) {
  const std::size_t at = said.find(phrase);
  if (at == std::string_view::npos) return 0;
  return number_at_start(said.substr(said.substr(0, at).find_last_not_of("0123456789") + 1));
}

}  // namespace

std::optional<std::string> sign_of_cut(const Prompt& prompt, std::int64_t counted_tokens) {
  const std::int64_t fewest = fewest_tokens(prompt);
  if (counted_tokens == 0 || counted_tokens >= fewest) return std::nullopt;
  // A count that is too small to be a context may be only the part that no cache held. It means a
  // dropped message only where the prompt is long enough to overflow.
  if (counted_tokens < kSmallestContext && fewest < kUsualContext) return std::nullopt;
  return fmt::format("the server cut the prompt: it read {} tokens of at least {}", counted_tokens,
                     fewest);
}

bool is_about_context(const std::string& complaint) {
  return has_any(lower(complaint),
                 {"context length", "context_length", "context size", "context_size",
                  "context window", "context limit", "max_model_len", "maximum model length",
                  "prompt length", "input length", "input token count", "too long"});
}

std::int64_t reply_limit_for(const Model& model, const Prompt& prompt) {
  if (!model.window) return model.max_tokens;
  const auto likely =
      static_cast<std::int64_t>(static_cast<double>(prompt.bytes()) / kBytesPerToken);
  // Near the end of the window a guess is too rough, and the server's refusal will tell the rest.
  const std::int64_t room = std::max(*model.window - likely, *model.window / 2);
  return std::min(model.max_tokens, room);
}

std::optional<std::int64_t> lower_reply_limit(std::int64_t limit, const std::string& complaint) {
  const std::string said = lower(complaint);
  if (!has_any(said, {"max_tokens", "completion", "output", "you requested"})) return std::nullopt;
  // The wordings are vLLM's, through its versions, and OpenAI's.
  const std::int64_t window =
      std::max(number_after(said, "context length is "), number_after(said, "max_model_len="));
  const std::int64_t prompt =
      std::max(number_before(said, " in the messages"), number_after(said, "your request has "));
  std::int64_t next = limit / 2;
  if (window > 0 && window - prompt < limit) next = prompt > 0 ? window - prompt : window / 2;
  return next >= kShortestReply ? std::optional(next) : std::nullopt;
}

}  // namespace solassay::llm
