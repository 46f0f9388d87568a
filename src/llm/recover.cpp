#include "llm/recover.h"

#include <array>
#include <nlohmann/json.hpp>
#include <string>

#include "base/text.h"

namespace solassay::llm {
namespace {

// Each brace that opens no object is scanned from once, so their number is bounded.
constexpr int kFalseStarts = 64;

struct Tags {
  std::string_view open;
  std::string_view close;
};
constexpr std::array<Tags, 4> kReasoningTags{{{"<think>", "</think>"},
                                              {"<thinking>", "</thinking>"},
                                              {"<thought>", "</thought>"},
                                              {"[THINK]", "[/THINK]"}}};

// The length of the balanced braces at the start of the text, or 0.
std::size_t object_length(std::string_view text) {
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (in_string && c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    if (c == '{') ++depth;
    if (c == '}' && --depth == 0) return i + 1;
  }
  return 0;
}

}  // namespace

std::string_view after_reasoning(std::string_view text) {
  for (const auto& [open, close] : kReasoningTags) {
    // The opening tag may have been part of the prompt's template.
    if (const std::size_t end = text.find(close); end != std::string_view::npos) {
      text.remove_prefix(end + close.size());
    }
    if (trim(text).starts_with(open)) return {};
  }
  return text;
}

std::vector<Json> recover_json(std::string_view text, std::string_view key) {
  const std::string quoted_key = '"' + std::string(key) + '"';
  std::vector<Json> found;
  bool ends_broken = false;
  int false_starts = 0;
  for (std::size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 1)) {
    const std::string_view inside = trim(text.substr(at + 1, 256));
    if (!inside.starts_with('"')) continue;  // A block of Solidity, most likely.
    const std::size_t length = object_length(text.substr(at));
    Json value = parse_json(text.substr(at, length));
    if (value.is_object()) {
      if (value.contains(key)) {
        found.push_back(std::move(value));
        ends_broken = false;
      }
      at += length - 1;
      continue;
    }
    // A broken answer must not fall back on an example or a draft that came before it.
    if (inside.starts_with(quoted_key)) ends_broken = true;
    if (++false_starts > kFalseStarts) return {};
  }
  if (ends_broken) found.clear();
  return found;
}

}  // namespace solassay::llm
