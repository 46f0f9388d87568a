#include "sanitize/sanitize.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/embedded.h"
#include "base/paths.h"
#include "bench/suite/suite.h"
#include "cli/commands.h"
#include "project/load.h"

namespace solassay::cli {
namespace {

using sanitize::Level;

bool is_inside(const fs::path& path, const fs::path& folder) {
  return *fs::proximate(fs::absolute(path), fs::absolute(folder)).begin() != "..";
}

std::vector<TextFile> read_sources(const fs::path& path, const fs::path& out) {
  const bool is_folder = fs::is_directory(path);
  if (!is_folder) check_link_to_read(path);
  const fs::path folder = is_folder ? path : path.parent_path();
  // What an earlier run wrote inside the folder is no source.
  const bool skips_out = is_folder && is_inside(out, folder);
  std::vector<TextFile> files;
  for (const fs::path& name : is_folder ? solidity_files(path) : std::vector{path.filename()}) {
    std::error_code ignored;
    if (fs::equivalent(folder / name, out / name, ignored)) {
      throw Error({(out / name).string()}, "the output would replace its source",
                  "choose another `--out`");
    }
    if (skips_out && is_inside(folder / name, out)) continue;
    files.push_back(read_text(folder / name, limits::kSourceBytes));
  }
  if (files.empty())
    throw Error({path.string()}, "no `.sol` file is here", "name a folder of contracts");
  return files;
}

std::vector<sanitize::Sanitized> as_project(const fs::path& path,
                                            const std::vector<TextFile>& files,
                                            const sanitize::Options& options) {
  std::vector<fs::path> paths;
  paths.reserve(files.size());
  for (const TextFile& file : files) paths.push_back(fs::canonical(file.name));
  const sema::Program program(
      project::load_from(fs::is_directory(path) ? path : paths.front().parent_path(), paths));
  std::map<fs::path, syntax::FileId> ids;
  for (const syntax::FileId id : program.ast().files().ids())
    ids[fs::canonical(program.ast().files()[id].name)] = id;
  const auto all = sanitize::sanitize(program, options);
  std::vector<sanitize::Sanitized> results;
  results.reserve(paths.size());
  for (const fs::path& file : paths) results.push_back(all[ids.at(file)]);
  return results;
}

// A suite's files stand alone, so each can take its own tone.
std::vector<sanitize::Sanitized> mislead(const fs::path& path, const std::vector<TextFile>& files,
                                         sanitize::Options options) {
  if (!fs::is_directory(path)) {
    throw Error({path.string()}, "`misleading` needs to know which files are vulnerable",
                "name a suite's folder");
  }
  const bench::Suite suite = bench::load_suite(path, Taxonomy(embedded("taxonomy.toml")), true);
  std::map<fs::path, sanitize::Tone> tones;
  for (const bench::Pair& pair : suite.pairs) {
    tones[(path / pair.positive).lexically_normal()] = sanitize::Tone::Reassuring;
    tones[(path / pair.negative).lexically_normal()] = sanitize::Tone::Alarming;
  }
  std::vector<sanitize::Sanitized> results;
  for (const TextFile& file : files) {
    const auto tone = tones.find(fs::path(file.name).lexically_normal());
    options.level = tone == tones.end() ? Level::Full : Level::Misleading;
    if (tone != tones.end()) options.tone = tone->second;
    results.push_back(sanitize::sanitize(file, options));
  }
  return results;
}

}  // namespace

Exit run_sanitize(const SanitizeOptions& options, Console& console) {
  const sanitize::Options how{.level = sanitize::kLevels.parse(options.level),
                              .seed = options.seed};
  const fs::path path = options.path;
  const std::vector<TextFile> files = read_sources(path, options.out);
  const std::vector<sanitize::Sanitized> results =
      how.level == Level::Misleading ? mislead(path, files, how) : as_project(path, files, how);
  for (std::size_t i = 0; i < files.size(); ++i) {
    const fs::path source = files[i].name;
    write_text(options.out /
                   (fs::is_directory(path) ? source.lexically_relative(path) : source.filename()),
               results[i].text);
    if (how.level >= Level::Contracts && !results[i].missing_import.empty()) {
      console.note(fmt::format("{}: `{}` was not found, so names that it may declare are kept",
                               files[i].name, printable(results[i].missing_import)));
    }
  }
  console.note(fmt::format("Wrote {} to {}.", count_of(files.size(), "file"), options.out));
  return Exit::Done;
}

}  // namespace solassay::cli
