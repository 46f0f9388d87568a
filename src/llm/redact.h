#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace solassay::llm {

// Takes an API key out of what a server says. Servers echo a key that they refuse, and gateways
// quote such a reply in their own, so it comes back under any number of escapes: those of JSON,
// URLs and HTML. It is also known in Base64, in hexadecimal, in another letter case and cut short.
class Redactor {
 public:
  explicit Redactor(const std::string& key);

  // A shorter key is a placeholder such as `EMPTY`, and may well be a word of an answer.
  [[nodiscard]] bool is_real_key() const { return is_real_key_; }

  // Puts `[key]` in its place.
  void redact(std::string& text) const;
  // Whether a stream's events hold it in pieces.
  [[nodiscard]] bool is_spread_over(const Json& events) const;

 private:
  bool is_real_key_;
  std::vector<std::string> spellings_;
};

}  // namespace solassay::llm
