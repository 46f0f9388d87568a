#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "store/store.h"

namespace SQLite {  // NOLINT(readability-identifier-naming): the library's name.
class Statement;
}

// What a query takes and gives. All SQL is in this folder.
namespace solassay::store {

struct Blob {
  std::string_view bytes;
};

// A parameter of a statement.
struct Value {
  std::variant<std::monostate, std::int64_t, double, std::string_view, Blob> held;

  // NOLINTBEGIN(google-explicit-constructor): these make `{id, name}` a list of parameters.
  template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  Value(Whole number) : held(static_cast<std::int64_t>(number)) {}
  Value(double number) : held(number) {}
  Value(std::string_view text) : held(text) {}
  Value(const std::string& text) : held(std::string_view(text)) {}
  Value(Blob blob) : held(blob) {}
  template <class Inner>
  Value(const std::optional<Inner>& maybe) {
    if (maybe) held = Value(*maybe).held;
  }
  // NOLINTEND(google-explicit-constructor)
};

class Row {
 public:
  explicit Row(SQLite::Statement& statement) : statement_(statement) {}

  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] double real(int column) const;
  [[nodiscard]] std::string text(int column) const;

  template <class Whole>
  [[nodiscard]] Whole as(int column) const {
    return static_cast<Whole>(integer(column));
  }
  template <class Whole>
  [[nodiscard]] std::optional<Whole> maybe(int column) const {
    return is_null(column) ? std::nullopt : std::optional(as<Whole>(column));
  }

 private:
  SQLite::Statement& statement_;
};

}  // namespace solassay::store
