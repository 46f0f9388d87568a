#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/containers.h"
#include "solidity/syntax/ast.h"

namespace solassay::sema {

using syntax::Ast;
using syntax::FileId;
using syntax::Symbol;

// What a name means at the top level of a file. Imports are followed on demand, so cycles are no
// special case and a long chain of them copies nothing.
class FileScopes {
 public:
  using Found = SmallVector<NodeId, 2>;

  explicit FileScopes(const Ast& ast);

  // One declaration, or a set of overloads. A name that an import promises but cannot deliver gives
  // its `ImportName`.
  [[nodiscard]] Found search(FileId file, Symbol name) const;
  [[nodiscard]] bool is_declared_anywhere(Symbol name) const { return name && is_declared_[name]; }
  // Whether a missing or broken file might declare more names here.
  [[nodiscard]] bool is_open(FileId file) const { return open_[file]; }

 private:
  const Ast& ast_;
  FlatMap<std::uint64_t, Found> declared_;
  Table<Symbol, bool> is_declared_;
  Table<FileId, std::vector<FileId>> includes_;  // By imports that take every name.
  Table<FileId, bool> open_;
};

// Searches the scopes once for each name. Each thread has its own.
class ScopeCache {
 public:
  explicit ScopeCache(const FileScopes& scopes) : scopes_(scopes) {}

  std::span<const NodeId> find(FileId file, Symbol name);
  [[nodiscard]] bool is_open(FileId file) const { return scopes_.is_open(file); }

 private:
  const FileScopes& scopes_;
  std::unordered_map<std::uint64_t, FileScopes::Found> found_;
};

}  // namespace solassay::sema
