#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "base/parallel.h"

namespace solassay {

// Each target defines it. It must neither crash nor throw.
void fuzz(const std::string& bytes);

}  // namespace solassay

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers): libFuzzer calls it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto kOneThread = solassay::limit_threads(1);
  const std::span bytes(data, size);
  solassay::fuzz({bytes.begin(), bytes.end()});
  return 0;
}
