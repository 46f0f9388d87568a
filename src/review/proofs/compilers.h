#pragma once

#include <string>
#include <vector>

#include "base/file.h"
#include "solidity/syntax/pragma.h"

namespace solassay::review::proofs {

struct Compiler {
  fs::path program;
  syntax::Version version;
};

// The solc programs that Slither and Forge can use.
class Compilers {
 public:
  // The named ones or, with none, every `solc` and `solc-VERSION` on PATH, in the cache folder, and
  // in the folders of solc-select and svm.
  explicit Compilers(const std::vector<std::string>& named);

  // Those that run in the sandbox for tests, as a version manager's shim does not. An error if a
  // named one does not, or none does.
  static Compilers for_tests(const std::vector<std::string>& named);

  // Newest first.
  [[nodiscard]] const std::vector<Compiler>& all() const { return compilers_; }
  // The newest that the source's pragmas allow.
  [[nodiscard]] const Compiler& for_source(const TextFile& source) const;

 private:
  std::vector<Compiler> compilers_;
};

}  // namespace solassay::review::proofs
