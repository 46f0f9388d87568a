#pragma once

#include <string>
#include <vector>

#include "bench/cases/case.h"
#include "bench/suite/suite.h"

namespace solassay::bench {

// A case in its author's words. Only the names of its files, and so its imports, are new.
struct Original {
  Case code;
  // Of each file: its path from the side's folder, and the one by which errors name it.
  std::vector<std::string> paths;
  std::vector<std::string> error_names;
  bool is_folder = false;
};

// Reads one side with all that it imports. A file's new name follows from its path and the seed, so
// it is the same on both sides.
Original read_original(const Suite& suite, const Pair& pair, bool positive, std::uint64_t seed);

// The error for the first of these, which must be of a file of `ast`.
Error unreadable(const syntax::Ast& ast, const std::vector<syntax::Diagnostic>& diagnostics,
                 const std::string& file_name);

// The text of a file that is to be at `path`, with LF line ends. Its imports lead to `targets`, in
// order, by relative paths.
std::string with_imports(const syntax::Ast& ast, syntax::FileId file, const fs::path& path,
                         const std::vector<fs::path>& targets);

}  // namespace solassay::bench
