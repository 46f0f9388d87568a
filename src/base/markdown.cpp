#include "base/markdown.h"

#include <algorithm>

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

std::string markdown_prose(std::string_view text) {
  const std::string shown = printable(text);
  if (std::ranges::count(shown, '`') % 2 != 0 || contains(shown, "``")) return markdown_text(text);
  std::string out;
  bool is_code = false;
  for (std::size_t from = 0; from <= shown.size(); is_code = !is_code) {
    const std::size_t to = std::min(shown.find('`', from), shown.size());
    const std::string piece = shown.substr(from, to - from);
    out += is_code ? "`" + piece + "`" : markdown_text(piece);
    from = to + 1;
  }
  return out;
}

}  // namespace solassay
