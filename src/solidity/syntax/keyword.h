#pragma once

#include <cstdint>
#include <string_view>

namespace solassay::syntax {

// The words that the grammar gives a meaning, in some version or some place.
// clang-format off
enum class Keyword : std::uint8_t {
  None,
  Elementary,       // `uint256`, `address` and the like.
  Reserved,         // Never a name, and never used.
  ReservedSince5,
  Abstract, Anonymous, As, Assembly, At, Break, Calldata, Case, Catch, Constant, Constructor,
  Continue, Contract, Days, Default, Delete, Do, Else, Emit, Enum, Error, Ether, Event, External,
  Fallback, False, Finney, For, From, Function, Global, Gwei, Hours, If, Immutable, Import,
  Indexed, Interface, Internal, Is, Layout, Leave, Let, Library, Mapping, Memory, Minutes,
  Modifier, New, Override, Payable, Pragma, Private, Public, Pure, Receive, Return, Returns,
  Revert, Seconds, Storage, Struct, Switch, Szabo, Throw, Transient, True, Try, Type, Unchecked,
  Using, Var, View, Virtual, Weeks, Wei, While, Years,
};
// clang-format on

Keyword find_keyword(std::string_view word);

// Whether an author may use the word as a name in that breaking series.
bool is_free_name(Keyword keyword, unsigned series);

}  // namespace solassay::syntax
