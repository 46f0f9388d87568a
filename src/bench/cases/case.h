#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "bench/suite/language.h"
#include "solidity/syntax/ast.h"

namespace solassay::bench {

struct CaseFile {
  std::string name;  // It says nothing of the original's. Imports use it, by relative paths.
  std::shared_ptr<const std::string> text;  // Cases share equal ones.
  bool in_scope = true;                     // Else it is only imported.
  syntax::Role role = syntax::Role::Source;
  std::string version;  // As which its project reads it; empty for the newest that it allows.
};

// One side of a pair, as auditors see it. Every line is where it was in the original.
struct Case {
  Language language = Language::Solidity;
  bool stands_alone = false;    // It is one file, which imports nothing.
  std::vector<CaseFile> files;  // Sorted by name.

  // Null if there is none.
  [[nodiscard]] const CaseFile* find(std::string_view name) const;
  // The same for a path or URI in a copy of the case, or for a file's name alone.
  [[nodiscard]] const CaseFile* find_by_path(std::string_view path) const;
  [[nodiscard]] std::string hash() const;
  void write_into(const fs::path& folder) const;

  // These are for Solidity. File ids are places in `files`.
  enum class Requested : std::uint8_t { InScope, All };
  [[nodiscard]] syntax::Ast parse(Requested requested = Requested::InScope) const;
};

// Those that were found, in the order of the text.
std::vector<syntax::FileId> imports_of(const syntax::Ast& ast, syntax::FileId file);
// The file, and all that it imports at any depth.
std::set<syntax::FileId> with_all_imports(const syntax::Ast& ast, syntax::FileId file);

}  // namespace solassay::bench
