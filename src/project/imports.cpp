#include "project/imports.h"

#include <algorithm>
#include <deque>
#include <nlohmann/json.hpp>
#include <set>

#include "base/paths.h"
#include "base/text.h"
#include "project/npm_exports.h"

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

// Null if the package has none, or its `package.json` cannot be read.
Json exports_of(const fs::path& root) {
  std::error_code ignored;
  if (!fs::is_regular_file(root / "package.json", ignored)) return nullptr;
  try {
    return member(parse_json(Package{.root = root}.read("package.json").text), "exports");
  } catch (const Error&) {
    return nullptr;
  }
}

}  // namespace

bool ImportResolver::has_package(const fs::path& folder) {
  const auto [entry, is_new] = has_package_.try_emplace(folder.native());
  if (is_new) entry->second = is_package(folder);
  return entry->second;
}

const Package& ImportResolver::package_at(const fs::path& root, Use use) {
  const auto found = packages_.find({root.native(), use});
  if (found != packages_.end()) return found->second;
  return packages_.emplace(std::pair(root.native(), use), read_package(root, use)).first->second;
}

const Package& ImportResolver::project_of(const fs::path& folder) {
  const Package*& nearest = projects_[folder.native()];
  if (nearest != nullptr) return *nearest;
  for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (!has_package(above)) continue;
    const bool builds = has_build_tool(above);
    if (nearest == nullptr || (builds && project_at(above).has_source(folder)))
      nearest = &project_at(above);
    if (builds) break;
  }
  if (nearest == nullptr) nearest = &project_at(folder);
  return *nearest;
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

std::optional<fs::path> ImportResolver::in_node_modules(const std::string& path,
                                                        const fs::path& folder) {
  std::optional<fs::path> direct = source_at(folder / "node_modules" / path);
  const std::size_t end = path.find('/', path.starts_with('@') ? path.find('/') + 1 : 0);
  if ((direct && !prefers_exports_) || end == std::string::npos) return direct;
  const fs::path root = folder / "node_modules" / path.substr(0, end);
  std::shared_ptr<const Json>& exports = exports_[root.native()];
  if (!exports) exports = std::make_shared<const Json>(exports_of(root));
  const std::optional<std::string> target = exported_path(*exports, "." + path.substr(end));
  if (auto exported = target ? source_at(root / *target) : std::nullopt) return exported;
  return direct;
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
    const std::string target = remapping.target + path.substr(remapping.prefix.size());
    std::optional<fs::path> file = source_at(target);
    // A target in `node_modules` names a package, which a workspace may keep further up.
    constexpr std::string_view kPackages = "/node_modules/";
    if (const std::size_t at = target.rfind(kPackages);
        at != std::string::npos && (!file || prefers_exports_)) {
      file.reset();
      for (fs::path folder = target.substr(0, at); !file && folder.has_relative_path();
           folder = folder.parent_path())
        file = in_node_modules(target.substr(at + kPackages.size()), folder);
    }
    if (file) {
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
      const Package& dependency = package_at(root, Use::Dependency);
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
  prefers_exports_ = project.is_hardhat_3;
  if (!project.is_hardhat_3) {
    if (auto file = remapped(path, importer, project.remappings)) return file;
  }
  for (fs::path folder = importer.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    // Above the project, only `node_modules` counts, as in a workspace of npm.
    const bool is_above = folder != project.root && is_within(project.root, folder);
    if (!is_above && has_package(folder)) {
      const Package& package =
          folder == project.root ? project : package_at(folder, Use::Dependency);
      if (auto file = in_package(path, importer, package)) return file;
    }
    if (auto file = in_node_modules(path, folder)) return file;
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
