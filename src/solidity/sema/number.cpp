#include "solidity/sema/number.h"

#include <algorithm>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>

#include "base/limits.h"
#include "base/text.h"

namespace solassay::sema {
namespace {

namespace mp = boost::multiprecision;
// The product of two words fits without an allocation.
using Integer = mp::number<mp::cpp_int_backend<576>, mp::et_off>;

std::size_t bits_of(const Integer& value) {
  if (value.is_zero()) return 0;
  return 1 + (value.sign() > 0 ? mp::msb(value) : mp::msb(-value));
}

std::optional<Integer> parse_digits(std::string_view digits, unsigned base) {
  Integer value;
  for (const char digit : digits) {
    const std::size_t worth = std::string_view("0123456789abcdef").find(to_lower(digit));
    if (worth >= base || bits_of(value) > 2 * limits::kConstantBits) return std::nullopt;
    value *= base;
    value += worth;
  }
  return value;
}

}  // namespace

struct Number::Big {
  Integer top;
  Integer bottom = 1;  // Positive, and with no factor in common with `top`.
};

Number::Number(Big value) {
  if (value.bottom != 1) {
    // Most quotients are whole, and one division costs far less than a search for a common factor.
    Integer quotient;
    Integer rest;
    mp::divide_qr(value.top, value.bottom, quotient, rest);
    if (rest.is_zero()) {
      value = {quotient};
    } else {
      const Integer common = mp::gcd(rest, value.bottom) * value.bottom.sign();
      value = {value.top / common, value.bottom / common};
    }
  }
  if (value.bottom == 1 && value.top >= INT64_MIN && value.top <= INT64_MAX) {
    small_ = value.top.convert_to<std::int64_t>();
  } else {
    big_ = std::make_shared<const Big>(std::move(value));
  }
}

Number::Big Number::big() const { return big_ ? *big_ : Big{small_}; }

std::optional<Number> Number::parse(std::string_view literal) {
  const bool is_hex = literal.starts_with("0x") || literal.starts_with("0X");
  if (is_hex) literal.remove_prefix(2);
  std::int64_t plain = 0;
  const auto [end, fault] =
      std::from_chars(literal.begin(), literal.end(), plain, is_hex ? 16 : 10);
  if (fault == std::errc{} && end == literal.end()) return Number(plain);

  std::string digits = lower(literal);
  std::erase(digits, '_');
  std::int64_t exponent = 0;
  if (const std::size_t e = digits.find('e'); !is_hex && e != std::string::npos) {
    const std::string_view written = std::string_view(digits).substr(e + 1);
    std::int32_t value = 0;
    if (std::from_chars(written.begin(), written.end(), value).ec != std::errc{})
      return std::nullopt;
    exponent = value;
    digits.resize(e);
  }
  if (const std::size_t dot = digits.find('.'); dot != std::string::npos) {
    digits.erase(dot, 1);
    exponent -= static_cast<std::int64_t>(digits.size() - dot);
  }
  const std::optional<Integer> whole = parse_digits(digits, is_hex ? 16 : 10);
  if (whole == 0) return Number();
  const std::optional<Number> scale = Number(10).power(Number(exponent));
  if (!whole || !scale) return std::nullopt;
  return Number(Big{*whole}) * *scale;
}

Number Number::from_bytes(std::string_view big_endian) {
  Integer value;
  for (const char byte : big_endian) {
    value <<= 8U;
    value += static_cast<unsigned char>(byte);
  }
  return Number(Big{value});
}

Number Number::power_of_two(std::size_t exponent) {
  return exponent < 63 ? Number(std::int64_t{1} << exponent) : Number(Big{Integer(1) << exponent});
}

bool Number::is_integer() const { return !big_ || big_->bottom == 1; }

int Number::sign() const {
  return big_ ? big_->top.sign() : (small_ < 0 ? -1 : (small_ > 0 ? 1 : 0));
}

std::size_t Number::bits() const {
  if (big_) return std::max(bits_of(big_->top), bits_of(big_->bottom));
  const auto raw = static_cast<std::uint64_t>(small_);
  return static_cast<std::size_t>(std::bit_width(small_ < 0 ? 0 - raw : raw));
}

bool Number::fits(std::size_t bits, bool is_signed) const {
  if (!is_integer()) return false;
  if (sign() < 0) return is_signed && (*this + Number(1)).bits() < bits;
  return this->bits() + (is_signed ? 1 : 0) <= bits;
}

Number Number::truncated() const {
  return is_integer() ? *this : Number(Big{big_->top / big_->bottom});
}

Number Number::wrapped(std::size_t bits, bool is_signed) const {
  if (fits(bits, is_signed)) return *this;
  const Number modulus = power_of_two(bits);
  const Number low = *this & (modulus - Number(1));
  return low.fits(bits, is_signed) ? low : low - modulus;
}

std::optional<Number> Number::power(const Number& exponent) const {
  if (!exponent.is_integer() || (sign() == 0 && exponent.sign() < 0)) return std::nullopt;
  if (exponent.sign() == 0) return Number(1);
  if (bits() <= 1) return (exponent & Number(1)).sign() == 0 ? *this * *this : *this;
  if (exponent.bits() > 16) return std::nullopt;
  const auto times = static_cast<unsigned>(std::abs(exponent.small_));
  if ((bits() - 1) * times > limits::kConstantBits) return std::nullopt;
  const Big base = big();
  Big result{mp::pow(base.top, times), mp::pow(base.bottom, times)};
  if (exponent.sign() < 0) std::swap(result.top, result.bottom);
  return Number(std::move(result));
}

std::string Number::text() const {
  if (!big_) return std::to_string(small_);
  return is_integer() ? big_->top.str() : big_->top.str() + " / " + big_->bottom.str();
}

std::string Number::hex() const { return lower(mp::abs(big().top).str(0, std::ios::hex)); }

std::string Number::bytes(std::size_t count) const {
  Integer rest = wrapped(count * 8, false).big().top;
  std::string out(count, '\0');
  for (std::size_t i = count; i-- > 0; rest >>= 8U) {
    out[i] = static_cast<char>((rest & 0xFFU).convert_to<unsigned>());
  }
  return out;
}

std::size_t Number::hash() const {
  return big_ ? hash_value(big_->top) + hash_value(big_->bottom) : static_cast<std::size_t>(small_);
}

template <class Operator>
Number Number::of_integers(const Number& a, const Number& b, Operator apply) {
  const auto whole = [](const Number& one) {
    if (!one.big_) return Integer(one.small_);
    return one.is_integer() ? one.big_->top : one.big_->top / one.big_->bottom;
  };
  return Number(Big{apply(whole(a), whole(b))});
}

Number operator+(const Number& a, const Number& b) {
  std::int64_t sum = 0;
  if (!a.big_ && !b.big_ && !__builtin_add_overflow(a.small_, b.small_, &sum)) return Number(sum);
  if (b.sign() == 0) return a;
  if (a.is_integer() && b.is_integer()) return Number::of_integers(a, b, std::plus());
  const Number::Big x = a.big();
  const Number::Big y = b.big();
  return Number(Number::Big{(x.top * y.bottom) + (y.top * x.bottom), x.bottom * y.bottom});
}

Number operator-(const Number& a, const Number& b) {
  if (b.sign() == 0) return a;
  if ((a.big_ || b.big_) && a.is_integer() && b.is_integer())
    return Number::of_integers(a, b, std::minus());
  return a + (b * Number(-1));
}

Number operator*(const Number& a, const Number& b) {
  std::int64_t product = 0;
  if (!a.big_ && !b.big_ && !__builtin_mul_overflow(a.small_, b.small_, &product))
    return Number(product);
  if (a.is_integer() && b.is_integer()) return Number::of_integers(a, b, std::multiplies());
  const Number::Big x = a.big();
  const Number::Big y = b.big();
  return Number(Number::Big{x.top * y.top, x.bottom * y.bottom});
}

Number operator/(const Number& a, const Number& b) {
  const Number::Big x = a.big();
  const Number::Big y = b.big();
  return Number(Number::Big{x.top * y.bottom, x.bottom * y.top});
}

Number operator&(const Number& a, const Number& b) {
  return Number::of_integers(a, b, std::bit_and());
}

Number operator|(const Number& a, const Number& b) {
  return Number::of_integers(a, b, std::bit_or());
}

Number operator^(const Number& a, const Number& b) {
  return Number::of_integers(a, b, std::bit_xor());
}

std::strong_ordering operator<=>(const Number& a, const Number& b) {
  if (!a.big_ && !b.big_) return a.small_ <=> b.small_;
  if (a.is_integer() && b.is_integer()) {
    if (a.big_ && b.big_) return a.big_->top.compare(b.big_->top) <=> 0;
    return a.big_ ? a.sign() <=> 0 : 0 <=> b.sign();
  }
  return (a - b).sign() <=> 0;
}

}  // namespace solassay::sema
