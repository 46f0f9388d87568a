#include "project/imports.h"

#include <algorithm>
#include <deque>
#include <set>

#include "base/text.h"

namespace solassay::project {
namespace {

std::vector<fs::path> folders_in(const fs::path& folder) {
  std::vector<fs::path> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.is_directory(ignored)) found.push_back(entry.path());
  }
  std::ranges::sort(found);
  return found;
}

// Soldeer keeps `forge-std` in `forge-std-1.9.2`.
std::vector<std::string> names_of(const fs::path& dependency) {
  const std::string name = dependency.filename().string();
  for (std::size_t dash = name.find('-'); dash != std::string::npos;
       dash = name.find('-', dash + 1)) {
    if (is_digit(name[dash + 1])) return {name, name.substr(0, dash)};
  }
  return {name};
}

}  // namespace

bool ImportResolver::has_package(const fs::path& folder) {
  const auto [entry, is_new] = has_package_.try_emplace(folder.native());
  if (is_new) entry->second = is_package(folder);
  return entry->second;
}

const Package& ImportResolver::package_at(const fs::path& root) {
  const auto found = packages_.find(root.native());
  if (found != packages_.end()) return found->second;
  return packages_.emplace(root.native(), read_package(root)).first->second;
}

const Package& ImportResolver::project_of(const fs::path& folder) {
  for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (has_package(above)) return package_at(above);
  }
  return package_at(folder);
}

// Only Solidity files are read, so that a contract cannot have another file quoted in an error.
std::optional<fs::path> ImportResolver::source_at(const fs::path& path) {
  const auto [entry, is_new] = sources_.try_emplace(path.lexically_normal().native());
  if (!is_new) return entry->second;
  std::error_code ignored;
  if (!fs::is_regular_file(entry->first, ignored)) return std::nullopt;
  const fs::path real = fs::canonical(entry->first, ignored);
  if (lower(real.extension().string()) == ".sol") entry->second = real;
  return entry->second;
}

// As in solc, the longest context wins and then the longest prefix. Where that names no file, the
// next best is tried.
std::optional<fs::path> ImportResolver::remapped(const std::string& path, const fs::path& importer,
                                                 const std::vector<Remapping>& remappings) {
  std::optional<fs::path> found;
  std::pair<std::size_t, std::size_t> best;
  for (const Remapping& remapping : remappings) {
    const std::pair rank(remapping.context.size(), remapping.prefix.size());
    if (rank <= best || !path.starts_with(remapping.prefix) ||
        !importer.native().starts_with(remapping.context)) {
      continue;
    }
    if (auto file = source_at(remapping.target + path.substr(remapping.prefix.size()))) {
      found = std::move(file);
      best = rank;
    }
  }
  return found;
}

const std::vector<Remapping>& ImportResolver::implied_remappings(const Package& package) {
  const auto [entry, is_new] = implied_.try_emplace(package.root.native());
  if (!is_new) return entry->second;
  std::vector<Remapping>& implied = entry->second;
  std::set<fs::path> seen;
  std::deque<fs::path> libraries(package.libraries.begin(), package.libraries.end());
  for (; !libraries.empty(); libraries.pop_front()) {
    std::error_code ignored;
    if (libraries.front().filename() == "node_modules" ||
        !seen.insert(fs::canonical(libraries.front(), ignored)).second) {
      continue;
    }
    for (const fs::path& root : folders_in(libraries.front())) {
      for (const std::string& name : names_of(root)) {
        for (const char* sources : {"src/", "contracts/", ""}) {
          implied.push_back({.prefix = name + "/", .target = (root / sources).string()});
        }
      }
      const Package& dependency = package_at(root);
      implied.insert(implied.end(), dependency.remappings.begin(), dependency.remappings.end());
      libraries.insert(libraries.end(), dependency.libraries.begin(), dependency.libraries.end());
      libraries.push_back(root / "lib");
    }
  }
  return implied;
}

std::optional<fs::path> ImportResolver::in_package(const std::string& path,
                                                   const fs::path& importer,
                                                   const Package& package) {
  if (auto file = remapped(path, importer, package.remappings)) return file;
  if (auto file = source_at(package.root / path)) return file;
  if (auto file = remapped(path, importer, implied_remappings(package))) return file;
  for (const auto* folders : {&package.libraries, &package.include_paths}) {
    for (const fs::path& folder : *folders) {
      if (auto file = source_at(folder / path)) return file;
    }
  }
  const std::string own = package.npm_name + "/";
  if (package.npm_name.empty() || !path.starts_with(own)) return std::nullopt;
  return source_at(package.root / path.substr(own.size()));
}

std::optional<fs::path> ImportResolver::search(const std::string& path, const fs::path& importer,
                                               const Package& project) {
  if (auto file = remapped(path, importer, project.remappings)) return file;
  for (fs::path folder = importer.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    // Above the project, only `node_modules` counts, as in a workspace of npm.
    const bool is_above = folder != project.root && is_within(project.root, folder);
    if (!is_above && has_package(folder)) {
      if (auto file = in_package(path, importer, package_at(folder))) return file;
    }
    if (auto file = source_at(folder / "node_modules" / path)) return file;
  }
  if (auto file = in_package(path, importer, project)) return file;
  return source_at(importer.parent_path() / path);
}

std::optional<fs::path> ImportResolver::resolve(const std::string& path, const fs::path& importer,
                                                const Package& project) {
  if (contains(path, std::string_view("\0", 1))) return std::nullopt;
  const bool is_relative = path.starts_with("./") || path.starts_with("../");
  return is_relative ? source_at(importer.parent_path() / path) : search(path, importer, project);
}

}  // namespace solassay::project
