#include "solidity/sema/number.h"

#include "property.h"

namespace solassay::sema {
namespace {

// Often near the edge of 64 bits, where the representation changes.
Number any_integer() {
  const Number edge = Number::power_of_two(*rc::gen::element<std::size_t>(0, 31, 62, 63, 64, 255));
  return (edge * Number(test::pick(-2, 2))) + Number(test::pick(-3, 3));
}

RC_GTEST_PROP(Number, ArithmeticIsExactAtEverySize, ()) {
  const Number a = any_integer();
  const Number b = any_integer();
  RC_ASSERT((a + b - b).text() == a.text());
  RC_ASSERT((a + b - b).hash() == a.hash());
  RC_ASSERT(((a & b) + (a | b)).text() == (a + b).text());
  RC_ASSERT((a < b) == ((a - b).sign() < 0));
  if (b.sign() != 0) RC_ASSERT((a / b * b).text() == a.text());
}

RC_GTEST_PROP(Number, WrappingKeepsTheLowBits, ()) {
  const Number a = any_integer();
  const std::size_t bits = 8 * test::pick<std::size_t>(1, 32);
  const bool is_signed = *rc::gen::arbitrary<bool>();
  const Number wrapped = a.wrapped(bits, is_signed);
  RC_ASSERT(wrapped.fits(bits, is_signed));
  RC_ASSERT(((a - wrapped) / Number::power_of_two(bits)).is_integer());
}

}  // namespace
}  // namespace solassay::sema
