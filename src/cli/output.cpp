#include "cli/output.h"

#include <algorithm>
#include <array>
#include <fstream>

#include "audit/baseline.h"
#include "base/paths.h"
#include "base/text.h"

namespace solassay::cli {
namespace {

// No report has one of these extensions.
constexpr std::array kSourceExtensions = {".sol", ".vy", ".yul", ".js", ".ts", ".cjs", ".mjs"};
constexpr std::array kSettingsExtensions = {".toml", ".yaml", ".yml", ".lock"};
constexpr std::array kSettingsNames = {"remappings.txt", "package.json", "package-lock.json",
                                       "pairs.csv", "errata.csv"};

bool has(const auto& all, const std::string& one) {
  return std::ranges::find(all, one) != all.end();
}

// Empty if the file may be replaced.
std::string kind_of(const fs::path& file) {
  const std::string name = lower(file.filename().native());
  const std::string extension = fs::path(name).extension();
  std::error_code ignored;
  // SQLite would take a new file by these names for a part of its database.
  if (name.starts_with("store.sqlite")) return "a run's store";
  if (!fs::is_regular_file(file, ignored)) return {};
  if (has(kSourceExtensions, extension)) return "a source";
  if (has(kSettingsExtensions, extension) || has(kSettingsNames, name) || name.starts_with(".env"))
    return "a file of settings";
  std::string text(std::min<std::size_t>(fs::file_size(file), limits::kDataFileBytes), '\0');
  std::ifstream(file, std::ios::binary)
      .read(text.data(), static_cast<std::streamsize>(text.size()));
  if (text.starts_with("SQLite format 3")) return "a database, such as a run's store";
  return audit::is_baseline(text) ? "a baseline" : "";
}

}  // namespace

void check_output(const fs::path& out, const fs::path& project) {
  const fs::path place = place_to_write(out, project);
  std::error_code ignored;
  if (fs::is_directory(place, ignored))
    throw Error({out.string()}, "this is a folder", "give `--out` the name of a file");
  if (const std::string kind = kind_of(place); !kind.empty())
    throw Error({out.string()}, "the report would replace " + kind, "choose another `--out`");
}

}  // namespace solassay::cli
