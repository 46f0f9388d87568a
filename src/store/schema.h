#pragma once

#include <span>

namespace solassay::store {

// "SLAY", in the file's header.
inline constexpr int kApplicationId = 0x534C4159;

// Script n takes a store from version n to n + 1. A released script never changes.
std::span<const char* const> migrations();

}  // namespace solassay::store
