#pragma once

#include <string>
#include <vector>

#include "base/file.h"
#include "sanitize/options.h"

namespace solassay::sanitize {

struct Sanitized {
  std::string text;  // Every line is where it was.
  // The first import that is not among the files. Names that it might declare were kept.
  std::string missing_import;
};

// Files that import each other are renamed together; their names are their paths.
std::vector<Sanitized> sanitize(const std::vector<TextFile>& files, const Options& options);

std::string sanitize(const TextFile& file, const Options& options);

}  // namespace solassay::sanitize
