#include "base/file.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "base/error.h"
#include "base/text.h"

namespace solassay {
namespace {

std::string last_failure() { return lower(std::generic_category().message(errno)); }

}  // namespace

TextFile read_text(const fs::path& path, std::size_t max_bytes) {
  const Location where{path.string()};
  std::ifstream in(path, std::ios::binary);
  std::string text;
  std::array<char, 1U << 16U> chunk{};
  while (in.read(chunk.data(), chunk.size()) || in.gcount() > 0) {
    text.append(chunk.data(), static_cast<std::size_t>(in.gcount()));
    if (text.size() > max_bytes) {
      throw Error(where, fmt::format("larger than the limit of {} MiB", max_bytes / limits::kMiB),
                  "split the file");
    }
  }
  if (!in.eof()) throw Error(where, "cannot read: " + last_failure(), "check the path");
  if (contains(text, std::string_view("\0", 1))) {
    throw Error(where, "not UTF-8 text: it has NUL bytes, as UTF-16 and binary files do",
                "save it as UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return {path.string(), std::move(text)};
}

TextFile read_lines(const fs::path& path, std::size_t max_bytes) {
  TextFile file = read_text(path, max_bytes);
  file.text = replace_all(file.text, "\r\n", "\n");
  return file;
}

void write_text(const fs::path& path, std::string_view text) {
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  const fs::path partial = path.string() + ".partial";
  std::ofstream out(partial, std::ios::binary);
  out << text;
  out.close();
  if (!out) {
    const std::string cause = last_failure();
    fs::remove(partial, ignored);
    throw Error({path.string()}, "cannot write: " + cause,
                "check the folder's permissions and free space");
  }
  fs::rename(partial, path);
}

std::vector<fs::path> solidity_files(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (lower(entry.path().extension().string()) == ".sol" && !entry.is_directory()) {
      files.push_back(entry.path().lexically_relative(folder));
    }
  }
  std::ranges::sort(files);
  return files;
}

std::optional<std::string> environment(const std::string& name) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the program never changes its environment.
  const char* value = std::getenv(name.c_str());
  if (value == nullptr || trim(value).empty()) return std::nullopt;
  return std::string(trim(value));
}

fs::path cache_folder() {
  if (const auto folder = environment("SOLASSAY_CACHE")) return *folder;
  const std::string home = environment("HOME").value_or("/");
  return fs::path(environment("XDG_CACHE_HOME").value_or(home + "/.cache")) / "solassay";
}

TempFolder::TempFolder() {
  std::string pattern = (fs::temp_directory_path() / "solassay-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) {
    throw Error({pattern}, "cannot make a temporary folder: " + last_failure(),
                "point TMPDIR at a writable folder");
  }
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace solassay
