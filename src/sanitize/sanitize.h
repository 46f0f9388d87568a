#pragma once

#include <string>

#include "base/file.h"
#include "sanitize/options.h"
#include "solidity/sema/program.h"

namespace solassay::sanitize {

struct Sanitized {
  std::string text;  // Every line is where it was.
  // The first import that was not found. Names that it might declare were kept.
  std::string missing_import;
};

// The files that were asked for; those that import each other are renamed together. What a file
// that was only imported declares keeps its name.
Table<syntax::FileId, Sanitized> sanitize(const sema::Program& program, const Options& options);

struct Project {
  Table<syntax::FileId, Sanitized> files;
  NewNames names;
};
// All of a program with one renaming. Each file must have been asked for, and no import be missing.
Project sanitize_together(const sema::Program& program, const Options& options);

// The level `comments`, which needs nothing but the text.
std::string without_comments(std::string_view text);

// One file alone, without what it imports.
Sanitized sanitize(const TextFile& file, const Options& options);

}  // namespace solassay::sanitize
