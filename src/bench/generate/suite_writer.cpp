#include "bench/generate/suite_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/csv.h"
#include "base/paths.h"
#include "bench/cases/original.h"

namespace solassay::bench::generate {
namespace {

using syntax::FileId;

std::string portable_path(const syntax::SourceFile& file, const fs::path& root) {
  const std::string top = file.requested ? "src" : "lib";
  fs::path path = top;
  bool is_first = true;
  for (const fs::path& part : fs::absolute(file.name).lexically_normal().lexically_relative(root)) {
    if (!std::exchange(is_first, false) || part != top)
      path /= part == ".." ? "outside" : (part == "node_modules" ? "packages" : part);
  }
  return path.generic_string();
}

}  // namespace

PortableProject::PortableProject(const syntax::Ast& ast, const fs::path& root)
    : ast_(ast), settings_("[profile.default]\nsrc = \"src\"\n") {
  std::set<std::string> taken;
  std::set<syntax::Version> versions;
  for (const syntax::SourceFile& file : ast.files()) {
    std::string path = portable_path(file, root);
    while (!taken.insert(path).second) path.insert(path.rfind('.'), "_");
    paths_.add(std::move(path));
    versions.insert(file.version);
  }
  for (const FileId file : ast.files().ids())
    texts_.add(with_imports(ast, file, paths_[file], targets_of(file)));
  // Under a wide pragma, only the settings say that arithmetic wraps around.
  if (!versions.rbegin()->since(8) && versions.begin()->series() == versions.rbegin()->series())
    settings_ += fmt::format("solc = \"{}\"\n", versions.begin()->text());
}

std::vector<fs::path> PortableProject::targets_of(FileId file) const {
  std::vector<fs::path> targets;
  for (const FileId target : imports_of(ast_, file)) targets.emplace_back(paths_[target]);
  return targets;
}

std::string PortableProject::portable(FileId file, const std::string& text) const {
  const syntax::Ast alone(
      {{.text = text, .tree = syntax::parse(text, std::array{ast_.files()[file].version.text()})}});
  return with_imports(alone, FileId{0}, paths_[file], targets_of(file));
}

std::map<std::string, std::string_view> PortableProject::folder_of(
    const std::set<FileId>& files) const {
  std::map<std::string, std::string_view> folder{{"foundry.toml", settings_}};
  for (const FileId file : files) folder[paths_[file]] = texts_[file];
  return folder;
}

SuiteWriter::SuiteWriter(fs::path folder) : folder_(std::move(folder)) {
  place_to_write(folder_);
  if (fs::exists(folder_) && (!fs::is_directory(folder_) || !fs::is_empty(folder_)))
    throw Error({folder_.string()}, "this is there already, and is not an empty folder",
                "choose another `--out`, or remove it");
}

void SuiteWriter::write_side(const std::string& name,
                             const std::map<std::string, std::string_view>& files) {
  fs::path made;
  for (const auto& [path, text] : files) {
    const fs::path file = folder_ / name / path;
    const auto [first, is_new] = written_.try_emplace(digest_of({text}), file);
    std::error_code fault;
    if (!is_new && std::exchange(made, file.parent_path()) != file.parent_path())
      fs::create_directories(made, fault);
    if (!is_new) fs::create_hard_link(first->second, file, fault);
    // A file system may have no links, or a limit on them.
    if (is_new || fault) write_text(first->second = file, text);
  }
}

void SuiteWriter::write_table(const std::vector<std::vector<std::string>>& rows) const {
  std::string text;
  for (const std::vector<std::string>& row : rows) text += csv_line(row);
  write_text(folder_ / "pairs.csv", text);
}

}  // namespace solassay::bench::generate
