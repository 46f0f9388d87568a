#include "base/file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>
#include <system_error>

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"

namespace solassay {
namespace {

std::string last_failure() { return lower(std::generic_category().message(errno)); }

}  // namespace

TextFile read_text(const fs::path& path, std::size_t max_bytes) {
  const Location where{path.string()};
  std::ifstream in(path, std::ios::binary);
  std::string text;
  text.reserve(std::min(
      static_cast<std::size_t>(std::max<std::streamsize>(in.rdbuf()->in_avail(), 0)), max_bytes));
  std::array<char, 1U << 13U> chunk{};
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
  return {path.string(), plain_text(std::move(text))};
}

std::string plain_text(std::string text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

TextFile read_lines(const fs::path& path, std::size_t max_bytes) {
  TextFile file = read_text(path, max_bytes);
  file.text = replace_all(file.text, "\r\n", "\n");
  return file;
}

void write_text(const fs::path& path, std::string_view text) {
  const fs::path place = place_to_write(path);
  const auto fail = [&] {
    return Error({path.string()}, "cannot write: " + last_failure(),
                 "check the folder's permissions and free space");
  };
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  // `/dev/stdout` is a stream even where the shell has pointed it at a file.
  const fs::path named = fs::absolute(path).lexically_normal();
  if (exists && (!S_ISREG(old.st_mode) || named == "/dev/stdout" || named == "/dev/stderr" ||
                 is_within(named, "/dev/fd"))) {
    std::ofstream stream(path, std::ios::binary | std::ios::app);
    if (!(stream << text << std::flush)) throw fail();
    return;
  }
  if (exists && access(place.c_str(), W_OK) != 0) throw fail();
  std::error_code ignored;
  fs::create_directories(place.parent_path(), ignored);
  // With `O_EXCL`, nothing that a repository has put at that name is followed.
  const fs::path partial =
      place.parent_path() / fmt::format(".solassay-{:08x}.partial", std::random_device()());
  const int descriptor =
      open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
  if (descriptor < 0) throw fail();
  if (exists) {
    // Only root may give a file away. Without its group, the group's rights must not carry over.
    const bool has_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                           fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
    fchmod(descriptor, old.st_mode & (has_group ? 0777U : 0707U));
  }
  std::FILE* out = fdopen(descriptor, "wb");
  const bool is_written =
      out != nullptr && std::fwrite(text.data(), 1, text.size(), out) == text.size();
  if ((out == nullptr ? close(descriptor) : std::fclose(out)) != 0 || !is_written ||
      std::rename(partial.c_str(), place.c_str()) != 0) {
    const int cause = errno;
    fs::remove(partial, ignored);
    errno = cause;
    throw fail();
  }
}

std::vector<fs::path> solidity_files(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (lower(entry.path().extension().string()) == ".sol" && !entry.is_directory()) {
      check_link_to_read(entry.path());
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
  path_ = fs::canonical(pattern);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace solassay
