#include "history/title.h"

#include "base/paths.h"
#include "base/process.h"
#include "history/git.h"
#include "project/bundle.h"
#include "project/package.h"

namespace solassay::history {

std::string title_of(const fs::path& path) {
  if (project::names_bundle({path})) return path.filename();
  const fs::path root = project::root_of(path);
  const std::optional<fs::path> top = repository_of(root);
  std::string name = (top && !project::is_package(root) ? *top : root).filename();
  if (!top || !find_program("git")) return name;
  try {
    const std::optional<std::string> commit = Repository(root).commit("HEAD");
    return commit ? name + " at " + commit->substr(0, 7) : name;
  } catch (const Error&) {
    // Git refuses a repository that another user owns.
    return name;
  }
}

}  // namespace solassay::history
