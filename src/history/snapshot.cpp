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
  if (installed == Installed::Always || has_same_manifests()) {
    for (const fs::path& file : imported) {
      if (installed == Installed::Always || !is_kept_by_git(file)) add_installed(file);
    }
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

bool Snapshot::has_same_manifests() const {
  // A checkout may have other line ends than the commit.
  const auto plain = [](const std::string& text) { return replace_all(text, "\r\n", "\n"); };
  return std::ranges::all_of(kept_by_git_, [&](const fs::path& path) {
    if (!is_manifest(path) || links_.contains(path)) return true;
    const auto old = files_.find(path);
    const std::optional<std::string> now = text_of(path);
    return old != files_.end() && now && plain(old->second) == plain(*now);
  });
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
