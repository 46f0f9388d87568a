#pragma once

#include <string_view>

// The words that the language defines, in any version from 0.4 on.
namespace solassay::syntax {

// `uint256`, `bytes4`, `address` and the like.
bool is_elementary_type(std::string_view word);
// Never an author's name in the versions that give it a meaning: `if`, `memory`, `ether`.
bool is_keyword(std::string_view word);
// A keyword in some places or versions and a free name in others: `from`, `error`, `receive`.
bool is_contextual_keyword(std::string_view word);
// In scope everywhere: `msg`, `require`, `now`.
bool is_global(std::string_view word);
// A member of `msg`, `block`, `tx`, `abi`, `type(T)`, `bytes` or `string`.
bool is_magic_member(std::string_view word);
// A member of addresses, arrays, functions or value types: `balance`, `push`, `selector`.
bool is_value_member(std::string_view word);
// A keyword or built-in function of inline assembly.
bool is_yul_builtin(std::string_view word);

}  // namespace solassay::syntax
