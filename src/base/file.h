#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"

namespace solassay {

namespace fs = std::filesystem;

// Text with the name by which errors refer to it.
struct TextFile {
  std::string name;
  std::string text;
};

// Without a byte order mark. A carriage return that stands alone becomes LF.
std::string plain_text(std::string text);

// The file's plain text.
TextFile read_text(const fs::path& path, std::size_t max_bytes = limits::kDataFileBytes);
// The same with CRLF as LF, for text that is hashed or sent to a model.
TextFile read_lines(const fs::path& path, std::size_t max_bytes = limits::kDataFileBytes);

// Makes the folders above `path`, and replaces the file in one step, with the mode that it had. It
// writes into a pipe or a device, and through the links that `place_to_write` allows.
void write_text(const fs::path& path, std::string_view text);

// Every `.sol` file under `folder`, relative to it and sorted.
std::vector<fs::path> solidity_files(const fs::path& folder);

// The variable's value, unless it is unset or blank.
std::optional<std::string> environment(const std::string& name);

// Where `scripts/setup` puts programs and models.
fs::path cache_folder();

// A new private folder that is removed with this object.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace solassay
