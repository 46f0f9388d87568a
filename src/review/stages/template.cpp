#include "review/stages/template.h"

#include <algorithm>

#include "base/text.h"

namespace solassay::review {
namespace {

constexpr std::size_t kLongestToken = 100;

// Braces around anything else, such as an example of JSON, are plain text.
bool is_token_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) {
    return is_letter(c) || is_digit(c) || contains("_-. ", {&c, 1});
  });
}

}  // namespace

Template::Template(std::string text, Location where)
    : text_(std::move(text)), where_(std::move(where)) {
  const std::string_view all = text_;
  for (std::size_t at = all.find("{{"); at != std::string_view::npos; at = all.find("{{", at + 1)) {
    const std::size_t length = all.substr(at + 2, kLongestToken).find("}}");
    if (length == std::string_view::npos) continue;
    const std::string_view name = trim(all.substr(at + 2, length));
    if (is_token_name(name)) tokens_.push_back({at, at + length + 4, lower(name)});
  }
}

bool Template::uses(std::string_view token) const {
  return std::ranges::find(tokens_, token, &Token::name) != tokens_.end();
}

std::string Template::render(const Bindings& bindings) const {
  std::string out;
  std::size_t done = 0;
  for (const Token& token : tokens_) {
    const auto bound = bindings.find(token.name);
    if (bound == bindings.end()) {
      std::vector<std::string> known;
      for (const auto& [name, value] : bindings) known.push_back(name);
      const auto above = std::ranges::count(std::string_view(text_).substr(0, token.begin), '\n');
      throw unknown_name({where_.file, where_.line + static_cast<std::size_t>(above)}, "token",
                         token.name, known);
    }
    out.append(text_, done, token.begin - done).append(bound->second);
    done = token.end;
  }
  return out.append(text_, done);
}

}  // namespace solassay::review
