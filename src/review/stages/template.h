#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace solassay::review {

// Text with `{{name}}` tokens. What a token stands for is inserted once and never read for tokens.
class Template {
 public:
  using Bindings = std::map<std::string, std::string_view, std::less<>>;

  Template() = default;
  // `where` is the place of the text's first line.
  Template(std::string text, Location where);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool uses(std::string_view token) const;
  // Refuses the first token that has no binding.
  [[nodiscard]] std::string render(const Bindings& bindings) const;

 private:
  struct Token {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string name;
  };

  std::string text_;
  Location where_;
  std::vector<Token> tokens_;
};

}  // namespace solassay::review
