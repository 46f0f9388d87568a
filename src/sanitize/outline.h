#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "solidity/syntax/token.h"

namespace solassay::sanitize {

using NameSet = std::set<std::string, std::less<>>;

// What a token is there for, as far as tokens alone can tell.
enum class Role : std::uint8_t {
  Fixed,        // The language's own.
  Name,         // The author's, or an imported file's.
  YulName,      // The same in assembly, where old versions write `x_slot`.
  Member,       // After a dot, or the key of a named argument.
  ValueMember,  // `x.balance`: built in, unless something declares a member of that name.
  MagicMember,  // `tx.origin`: built in, unless something shadows `tx`.
  Text,
  ImportPath,
};

// What one file declares and uses.
struct Outline {
  std::vector<Role> roles;  // One for each token.
  NameSet contracts;
  NameSet declared;
  NameSet members;  // Declared outside any function, so a dot or a signature may name them.
  NameSet pinned;   // Renaming these would change what the code means.
  NameSet called;
  NameSet overriding;
  // Each function that resembles its contract's name without being it, with that contract.
  std::map<std::string, std::string> near_constructors;
  std::map<std::string, NameSet> magic_uses;  // `tx` to `origin`.
};

Outline outline(std::string_view source, const std::vector<syntax::Token>& tokens);

}  // namespace solassay::sanitize
