#pragma once

#include <map>
#include <string>
#include <string_view>

#include "sanitize/options.h"
#include "sanitize/renaming.h"

namespace solassay::sanitize {

// Rewrites what stands between a string's quotes. Equal strings stay equal, different ones stay
// different, and a text keeps its length, so it still fits a `bytes32`.
class StringRewriter {
 public:
  StringRewriter(const Renaming& renaming, const Options& options)
      : renaming_(renaming), options_(options) {}

  std::string text(std::string_view body);

 private:
  [[nodiscard]] bool is_signature(std::string_view body) const;
  [[nodiscard]] std::string rename_words(std::string_view body, bool contracts_only) const;
  std::string blur(std::string_view body);

  const Renaming& renaming_;
  Options options_;
  std::map<std::string, std::string> originals_;  // By their replacements.
};

}  // namespace solassay::sanitize
