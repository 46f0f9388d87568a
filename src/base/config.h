#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/error.h"
#include "base/file.h"
#include "base/json.h"

namespace solassay {

// A TOML value that knows where it was written, so that every complaint has a file and a line.
class Config {
 public:
  static Config parse(const TextFile& file);

  [[nodiscard]] const Location& where() const { return where_; }
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] bool is_table() const { return kind_ == Kind::Table; }
  [[nodiscard]] bool is_boolean() const { return std::holds_alternative<bool>(scalar_); }

  // A table's entries.
  [[nodiscard]] const std::vector<Config>& entries() const;
  // Refuses every other key. Both of these take a key in any letter case for one in lower case.
  void allow_keys(const std::vector<std::string>& known) const;
  [[nodiscard]] const Config* find(std::string_view key) const;
  [[nodiscard]] const Config& at(std::string_view key) const;

  [[nodiscard]] std::string string() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number(double least, double most) const;
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] Json json() const;

  // Those of an array, or else the value alone.
  [[nodiscard]] std::vector<Config> elements() const;
  // The elements under `key`: none if it is absent, and one if it holds no array.
  [[nodiscard]] std::vector<Config> list(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> strings(std::string_view key) const;
  [[nodiscard]] std::string string_or(std::string_view key, std::string_view absent) const;
  [[nodiscard]] bool boolean_or(std::string_view key, bool absent) const;

 private:
  friend struct ConfigBuilder;
  enum class Kind : std::uint8_t { Table, Array, Scalar };

  [[nodiscard]] Error wrong_type(std::string_view wanted) const;

  Kind kind_ = Kind::Table;
  Location where_;
  std::string key_;
  std::variant<std::string, std::int64_t, double, bool> scalar_;
  std::vector<Config> children_;
};

}  // namespace solassay
