#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace solassay::sema {

// An exact fraction. Most are small integers, which take no allocation.
class Number {
 public:
  Number() = default;
  explicit Number(std::int64_t value) : small_(value) {}

  // A decimal or hexadecimal literal, unless it is malformed or far past the limit on constants.
  static std::optional<Number> parse(std::string_view literal);
  static Number from_bytes(std::string_view big_endian);
  static Number power_of_two(std::size_t exponent);

  [[nodiscard]] bool is_integer() const;
  [[nodiscard]] int sign() const;
  // Of the magnitude of the numerator or the denominator, whichever is longer.
  [[nodiscard]] std::size_t bits() const;
  [[nodiscard]] std::optional<std::int64_t> small() const {
    return big_ ? std::nullopt : std::optional(small_);
  }
  [[nodiscard]] bool fits(std::size_t bits, bool is_signed) const;

  // Rounded towards zero.
  [[nodiscard]] Number truncated() const;
  // As an integer of that width holds it.
  [[nodiscard]] Number wrapped(std::size_t bits, bool is_signed) const;
  // None if the result would be past the limit on constants, or the exponent is no integer.
  [[nodiscard]] std::optional<Number> power(const Number& exponent) const;

  [[nodiscard]] std::string text() const;
  // Of the magnitude, without `0x`.
  [[nodiscard]] std::string hex() const;
  [[nodiscard]] std::string bytes(std::size_t count) const;
  [[nodiscard]] std::size_t hash() const;

  friend Number operator+(const Number& a, const Number& b);
  friend Number operator-(const Number& a, const Number& b);
  friend Number operator*(const Number& a, const Number& b);
  // `b` must not be zero.
  friend Number operator/(const Number& a, const Number& b);
  // These three take the integer parts, in two's complement.
  friend Number operator&(const Number& a, const Number& b);
  friend Number operator|(const Number& a, const Number& b);
  friend Number operator^(const Number& a, const Number& b);
  friend std::strong_ordering operator<=>(const Number& a, const Number& b);
  friend bool operator==(const Number& a, const Number& b) {
    return a.big_ && b.big_ ? std::is_eq(a <=> b) : a.big_ == b.big_ && a.small_ == b.small_;
  }

 private:
  struct Big;
  explicit Number(Big value);
  [[nodiscard]] Big big() const;
  // Applies an operator to the integer parts.
  template <class Operator>
  static Number of_integers(const Number& a, const Number& b, Operator apply);

  std::int64_t small_ = 0;
  std::shared_ptr<const Big> big_;  // Null exactly when `small_` can hold the value.
};

}  // namespace solassay::sema

template <>
struct std::hash<solassay::sema::Number> {
  std::size_t operator()(const solassay::sema::Number& number) const { return number.hash(); }
};
