#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace solassay {

using Digest = std::array<std::uint8_t, 32>;

// SHA-256 over fields that each carry their length, so that ("ab", "c") is not ("a", "bc").
Digest digest_of(std::initializer_list<std::string_view> fields);
inline std::string bytes_of(const Digest& digest) { return {digest.begin(), digest.end()}; }
// The hash of Ethereum, as 32 bytes.
std::string keccak256(std::string_view bytes);
// A digest in hexadecimal.
std::string hash_of(std::initializer_list<std::string_view> fields);

}  // namespace solassay
