#include "base/paths.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace solassay {
namespace {

// As many as the kernel follows.
constexpr int kMostLinks = 40;

std::string extension_of(const fs::path& path) { return lower(path.extension().string()); }

// The folder whose author may have made the link, if that need not be the user.
std::optional<fs::path> tree_of(const fs::path& link, const fs::path& project) {
  if (auto repository = repository_of(link.parent_path())) return repository;
  for (const fs::path& folder : {project, fs::current_path()}) {
    if (folder.has_relative_path() && is_within(link, folder)) return folder;
  }
  return std::nullopt;
}

// Unlike `weakly_canonical`, it follows a link to what does not exist yet.
fs::path follow(const fs::path& path, const fs::path& project, int& links) {
  fs::path reached;
  for (const fs::path& part : path) {
    if (part.empty() || part == ".") continue;
    reached = part == ".." ? reached.parent_path() : reached / part;
    std::error_code ignored;
    if (!fs::is_symlink(reached, ignored)) continue;
    const Location where{fs::path(reached).lexically_proximate(fs::current_path())};
    if (++links > kMostLinks) throw Error(where, "the links here form a loop", "remove one");
    const fs::path target =
        follow(reached.parent_path() / fs::read_symlink(reached), project, links);
    const std::optional<fs::path> tree = tree_of(reached, project);
    if (tree &&
        (!is_within(target, *tree) || std::ranges::count(target, ".git") > 0 ||
         (!fs::is_directory(target, ignored) && extension_of(target) != extension_of(reached)))) {
      throw Error(where,
                  "this is a link to `" + printable(target.string()) +
                      "`, which is outside the project or another kind of file",
                  "remove the link, or name that place yourself if you mean to write there");
    }
    reached = target;
  }
  return reached;
}

}  // namespace

bool is_within(const fs::path& path, const fs::path& folder) {
  const std::string& inner = path.native();
  const std::string& outer = folder.native();
  return inner.starts_with(outer) &&
         (inner.size() == outer.size() || outer.ends_with('/') || inner[outer.size()] == '/');
}

std::optional<fs::path> repository_of(const fs::path& path) {
  for (fs::path at = path; at.has_relative_path(); at = at.parent_path()) {
    std::error_code ignored;
    if (fs::exists(at / ".git", ignored)) return at;
  }
  return std::nullopt;
}

void check_link_to_read(const fs::path& path) {
  std::error_code fault;
  if (!fs::is_symlink(path, fault)) return;
  const fs::path target = fs::canonical(path, fault);
  if (fault || target.filename() == path.filename()) return;
  if (extension_of(target) == extension_of(path)) {
    const fs::path folder = fs::canonical(fs::absolute(path).parent_path());
    if (extension_of(path) == ".sol" || is_within(target, repository_of(folder).value_or(folder)))
      return;
  }
  throw Error({path.string()}, "this is a link to another kind of file, which is not read",
              "replace the link with the file itself");
}

fs::path place_to_write(const fs::path& path, const fs::path& project) {
  int links = 0;
  return follow(fs::absolute(path), project, links);
}

}  // namespace solassay
