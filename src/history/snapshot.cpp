#include "history/snapshot.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "base/text.h"

namespace solassay::history {
namespace {

// Those that say which version of a dependency is installed, or change it after.
bool is_manifest(const fs::path& path) {
  constexpr std::array<std::string_view, 7> kNames{
      "package.json", "package-lock.json",   "npm-shrinkwrap.json", "pnpm-lock.yaml",
      "bun.lockb",    "brownie-config.yaml", "brownie-config.yml"};
  return std::ranges::count(kNames, path.filename().native()) > 0 || path.extension() == ".lock" ||
         path.extension() == ".patch";
}

// Those that say where an import leads.
bool is_setting(const fs::path& path) {
  const std::string name = path.filename();
  return name == "remappings.txt" || name == "package.json" || name.ends_with(".toml") ||
         name.starts_with("hardhat.config.") || name.starts_with("truffle") ||
         name.starts_with("brownie-config.");
}

// The installed package that a file is in, or else the file.
fs::path package_of(const fs::path& file) {
  for (fs::path at = file; at.has_relative_path(); at = at.parent_path()) {
    const std::string above = at.parent_path().filename();
    if (above == "node_modules" || above == "dependencies" || above.starts_with('@')) return at;
  }
  return file;
}

// The lines that name the package, each with the few after it, where a lock file has the version.
std::string lines_about(const std::string& name, const std::string& manifest) {
  constexpr std::size_t kLinesOfEntry = 3;
  std::string found;
  std::size_t wanted = 0;
  for (const std::string_view line : lines(manifest)) {
    // An entry of `package.json` has its version on its own line, and the next one is another's.
    if (contains(line, name))
      wanted = std::max(
          wanted, trim(line).ends_with("\",") || trim(line).ends_with('"') ? 1 : kLinesOfEntry);
    if (wanted == 0) continue;
    --wanted;
    found += replace_all(trim(line), ",", "") + "\n";
  }
  return found;
}

// As they are, since `bun.lockb` is not text.
std::optional<std::string> text_of(const fs::path& path) {
  std::error_code fault;
  if (fs::file_size(path, fault) > limits::kSourceBytes || fault) return std::nullopt;
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

}  // namespace

Snapshot::Snapshot(const Repository& repository, const std::string& commit,
                   const std::vector<fs::path>& sources, const std::vector<fs::path>& imported,
                   Installed installed) {
  // Without its final slash, which marks a repository within this one.
  for (const fs::path& path : repository.working_files())
    kept_by_git_.insert(path.has_filename() ? path : path.parent_path());
  add_commit(repository, commit);
  std::set<fs::path> packages;
  for (const fs::path& file : imported) {
    if (installed == Installed::Always) {
      add_installed(file);
    } else if (!is_kept_by_git(file)) {
      packages.insert(package_of(file));
    }
  }
  for (const fs::path& package : packages) {
    if (has_same_manifests(package.filename())) add_package(package);
  }
  for (const auto* files : {&sources, &imported}) {
    for (fs::path above : *files) {
      while (above.has_relative_path()) add_surroundings(above = above.parent_path());
    }
  }
  fs::create_directories(copy_of(repository.top() / ".git"));
  write();
}

fs::path Snapshot::copy_of(const fs::path& real) const {
  return root_ / real.lexically_normal().relative_path();
}

fs::path Snapshot::original_of(const fs::path& copy) const {
  // A remapping to an absolute path leads out of the snapshot.
  const fs::path inside = copy.lexically_relative(root_);
  return *inside.begin() == ".." ? copy : "/" / inside;
}

void Snapshot::add_commit(const Repository& repository, const std::string& commit) {
  std::vector<Repository::Entry> wanted;
  for (Repository::Entry& entry : repository.tree(commit)) {
    kept_by_git_.insert(entry.path);
    if (entry.kind == Repository::Kind::Submodule) {
      add_submodule(entry);
    } else if (entry.bytes <= limits::kSourceBytes &&
               (entry.kind == Repository::Kind::Link || is_setting(entry.path) ||
                is_manifest(entry.path) || lower(entry.path.extension().native()) == ".sol")) {
      bytes_ += entry.bytes;
      wanted.push_back(std::move(entry));
    }
  }
  if (bytes_ > limits::kProjectBytes || files_.size() + wanted.size() > limits::kProjectFiles) {
    throw Error(fmt::format("that commit's sources are past the limit of {} MiB or {} files",
                            limits::kProjectBytes / limits::kMiB, limits::kProjectFiles),
                "name another commit");
  }
  std::vector<std::optional<std::string>> texts = repository.contents(wanted);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    std::optional<std::string>& text = texts[i];
    if (!text) continue;
    if (wanted[i].kind == Repository::Kind::Link) {
      links_.emplace(wanted[i].path, *text);
    } else {
      files_.emplace(wanted[i].path, std::move(*text));
    }
  }
}

void Snapshot::add_submodule(const Repository::Entry& entry) {
  std::error_code ignored;
  if (!fs::exists(entry.path / ".git", ignored) || fs::canonical(entry.path, ignored) != entry.path)
    return;
  const Repository submodule(entry.path);
  // A shallow clone lacks the commit.
  if (submodule.top() == entry.path && submodule.commit(entry.object))
    add_commit(submodule, entry.object);
}

bool Snapshot::is_kept_by_git(fs::path path) const {
  for (; path.has_relative_path(); path = path.parent_path()) {
    if (kept_by_git_.contains(path)) return true;
  }
  return false;
}

bool Snapshot::has_same_manifests(const std::string& package) const {
  // A checkout may have other line ends than the commit.
  const auto plain = [](const std::string& text) { return replace_all(text, "\r\n", "\n"); };
  bool is_named = false;
  bool are_same = true;
  for (const fs::path& path : kept_by_git_) {
    if (!is_manifest(path) || links_.contains(path)) continue;
    const std::string old = files_.contains(path) ? files_.at(path) : "";
    const std::string now = text_of(path).value_or("");
    is_named = is_named || contains(now, package);
    if (plain(old) == plain(now)) continue;
    are_same = false;
    const bool is_line_by_line = path.extension() != ".lockb" && path.extension() != ".patch";
    if (!is_line_by_line || lines_about(package, old) != lines_about(package, now)) return false;
  }
  return are_same || is_named;
}

// All of it, since the commit may import files that are not imported now.
void Snapshot::add_package(const fs::path& package) {
  std::error_code fault;
  if (!fs::is_directory(package, fault)) add_installed(package);
  for (fs::recursive_directory_iterator at(package, fault), end; !fault && at != end;
       at.increment(fault)) {
    if (at->path().filename() == "node_modules") at.disable_recursion_pending();
    if (at->path().extension() == ".sol" && !at->is_symlink(fault)) add_installed(at->path());
  }
}

void Snapshot::add_installed(const fs::path& file) {
  if (auto text = text_of(file)) files_.emplace(file, std::move(*text));
}

// What an import passes on its way that git does not keep: a package's settings, and the links of
// pnpm and of workspaces.
void Snapshot::add_surroundings(const fs::path& folder) {
  if (!visited_.insert(folder).second) return;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    const bool is_link = entry.is_symlink(ignored);
    if (!is_link && (name == "node_modules" || name == "lib" || name.starts_with('@')))
      add_surroundings(entry.path());
    if (is_kept_by_git(entry.path())) continue;
    if (is_link) {
      links_.emplace(entry.path(), fs::read_symlink(entry.path(), ignored));
    } else if (is_setting(entry.path())) {
      add_installed(entry.path());
    }
  }
}

// Links come last and lead only within the snapshot, so nothing is written through one.
void Snapshot::write() const {
  std::error_code ignored;
  for (const auto& [path, text] : files_) {
    fs::create_directories(copy_of(path).parent_path(), ignored);
    std::ofstream(copy_of(path), std::ios::binary) << text;
  }
  for (const auto& [path, target] : links_) {
    fs::create_directories(copy_of(path).parent_path(), ignored);
    fs::create_symlink(copy_of(path.parent_path() / target), copy_of(path), ignored);
  }
}

}  // namespace solassay::history
