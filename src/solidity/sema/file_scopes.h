#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "solidity/syntax/ast.h"

namespace solassay::sema {

using syntax::Ast;
using syntax::FileId;
using syntax::Symbol;

// What a name means at the top level of a file. Imports are followed on demand, so cycles are no
// special case and a long chain of them copies nothing.
class FileScopes {
 public:
  explicit FileScopes(const Ast& ast);

  // One declaration, or a set of overloads. A name that an import promises but cannot deliver gives
  // its `ImportName`.
  const std::vector<NodeId>& find(FileId file, Symbol name);
  // Whether a missing or broken file might declare more names here.
  [[nodiscard]] bool is_open(FileId file) const { return open_[file]; }

 private:
  std::vector<NodeId> search(FileId file, Symbol name) const;

  const Ast& ast_;
  std::unordered_map<std::uint64_t, std::vector<NodeId>> declared_;
  std::unordered_map<std::uint64_t, std::vector<NodeId>> found_;
  Table<Symbol, bool> is_declared_;
  Table<FileId, std::vector<FileId>> includes_;  // By imports that take every name.
  Table<FileId, bool> open_;
};

}  // namespace solassay::sema
