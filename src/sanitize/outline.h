#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "solidity/sema/program.h"

namespace solassay::sanitize {

using NameSet = std::set<std::string, std::less<>>;

// What a token is there for.
enum class Role : std::uint8_t {
  Fixed,  // The language's own.
  Name,
  Suffixed,  // A name with `_slot` or `_offset`, as assembly writes them before 0.7.
  Text,

};

struct OutlinedFile {
  std::string_view source;
  std::vector<syntax::Token> tokens;
  std::vector<Role> roles;  // One for each token.
};

// The names of files that are compiled together.
struct Vocabulary {
  NameSet words;
  NameSet contracts;
  NameSet members;     // Declared outside any function, so a signature may name them.
  NameSet pinned;      // Renaming these would change what the code means.
  NameSet unresolved;  // A file that is missing may declare these.
  // Each function that resembles its contract's name without being it, with that contract.
  std::map<std::string, std::string> near_constructors;
};

// Also adds the file's names to the vocabulary. Text that is no token at all is an error.
OutlinedFile outline(const sema::Program& program, syntax::FileId file, Vocabulary& vocabulary);

}  // namespace solassay::sanitize
