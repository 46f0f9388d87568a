#pragma once

#include "base/file.h"
#include "base/names.h"

namespace solassay::cli {

// Refuses an `--out` that would replace what cannot be made again: a source, settings, a baseline
// or a run's store. Call it before the work. `project` is the folder whose links are not trusted.
void check_output(const fs::path& out, const fs::path& project = {});

// The one that `--format` names, or else the extension of `--out`, or else the first.
template <class Format, std::size_t Count>
Format format_for(const Names<Format, Count>& formats, const std::optional<std::string>& named,
                  const std::optional<std::string>& out) {
  if (named) return formats.parse(*named);
  const std::string extension = fs::path(out.value_or("")).extension();
  return formats.find(extension.empty() ? "" : extension.substr(1)).value_or(Format{});
}

}  // namespace solassay::cli
