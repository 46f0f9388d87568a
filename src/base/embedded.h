#pragma once

#include <span>
#include <string_view>

#include "base/file.h"

namespace solassay {

struct EmbeddedFile {
  std::string_view path;  // Relative to `data/`.
  std::string_view text;
};

// The contents of `data/`, sorted by path. The build generates the definition.
std::span<const EmbeddedFile> embedded_files();

// One of those files, which must exist.
TextFile embedded(std::string_view path);

}  // namespace solassay
