#pragma once

#include <string>
#include <vector>

#include "base/file.h"
#include "solidity/syntax/ast.h"

namespace solassay::review::proofs {

inline constexpr std::string_view kLibrary = "forge-std/Test.sol";

// The path from the root that an import of a test means.
std::string resolved(const std::string& written);

// A copy of the code that a test runs against.
struct Target {
  // The contract's file first, then all that it imports. Names and imports are plain paths from the
  // project's root, so no remapping is needed.
  std::vector<TextFile> files;
  std::string contract;        // Empty for a free function.
  bool is_deployable = false;  // If not, a test must wrap it or inherit from it.
  syntax::Version version;     // As which the project reads the contract's file.

  // It also has the project's other files that `test` imports. `root` is the project's, as an
  // absolute path.
  Target(const syntax::Ast& ast, syntax::FileId file, NodeId subject, const fs::path& root,
         const std::string& test);
};

}  // namespace solassay::review::proofs
