#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

namespace solassay::test {

// From `least` to `most`, evenly at every size of test, and shrinking towards `least`.
template <class Number>
Number pick(Number least, Number most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Number>(least, most + 1));
}

}  // namespace solassay::test
