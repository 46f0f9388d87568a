#include "base/markdown.h"

#include "base/text.h"

namespace solassay {

std::string markdown_text(std::string_view raw) {
  const std::string text = printable(raw);
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const auto is_word = [&](std::size_t at) {
      return at < text.size() && (is_letter(text[at]) || is_digit(text[at]));
    };
    const bool starts_link =
        (c == ':' && text.compare(i, 3, "://") == 0) || (c == '.' && lower(out).ends_with("www"));
    const bool emphasis = c == '_' && (i == 0 || !is_word(i - 1) || !is_word(i + 1));
    if (starts_link || emphasis || contains("\\`*[]|~$#@", {&c, 1})) out += '\\';
    if (c == '<' || c == '>' || c == '&') {
      out += c == '&' ? "&amp;" : (c == '<' ? "&lt;" : "&gt;");
    } else {
      out += c;
    }
  }
  return out;
}

}  // namespace solassay
