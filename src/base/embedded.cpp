#include "base/embedded.h"

#include <algorithm>
#include <stdexcept>

namespace solassay {

TextFile embedded(std::string_view path) {
  const auto files = embedded_files();
  const auto file = std::ranges::find(files, path, &EmbeddedFile::path);
  std::string name = "bundled:" + std::string(path);
  if (file == files.end()) throw std::logic_error(name + " is missing");
  return {std::move(name), std::string(file->text)};
}

}  // namespace solassay
