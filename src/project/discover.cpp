#include "project/discover.h"

#include <algorithm>
#include <set>

#include "base/text.h"

namespace solassay::project {
namespace {

using syntax::Role;

bool is_listed(const std::vector<fs::path>& folders, const fs::path& folder) {
  return std::ranges::find(folders, folder) != folders.end();
}

Role role_of_file(const std::string& name, Role folder) {
  if (name.ends_with(".t.sol")) return Role::Test;
  return name.ends_with(".s.sol") ? Role::Script : folder;
}

class Walk {
 public:
  explicit Walk(ImportResolver& resolver) : resolver_(resolver) {}

  void visit(const fs::path& folder, const Package& project, Role role) {
    if (!seen_.insert(folder).second) return;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(folder), {});
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      const std::string name = lower(entry.path().filename().string());
      std::error_code ignored;
      const bool is_folder = entry.is_directory(ignored);
      if (is_folder) {
        enter(entry, name, project, role);
      } else if (name.ends_with(".sol")) {
        files.push_back({real_path(entry), role_of_file(name, role), &project});
        check_count(files.size());
      }
    }
  }

  std::vector<FoundFile> files;

 private:
  static fs::path real_path(const fs::directory_entry& entry) {
    return entry.is_symlink() ? fs::weakly_canonical(entry.path()) : entry.path();
  }

  void enter(const fs::directory_entry& entry, const std::string& name, const Package& project,
             Role role) {
    const fs::path& folder = entry.path();
    if (name.starts_with('.') || name == "node_modules" || is_listed(project.libraries, folder) ||
        is_listed(project.outputs, folder)) {
      return;
    }
    if (is_listed(project.scripts, folder)) role = Role::Script;
    if (is_listed(project.tests, folder) || name == "test" || name == "tests") role = Role::Test;
    const fs::path real = real_path(entry);
    visit(real, is_package(real) ? resolver_.package_at(real) : project, role);
  }

  ImportResolver& resolver_;
  std::set<fs::path> seen_;
};

}  // namespace

void check_count(std::size_t files) {
  if (files <= limits::kProjectFiles) return;
  throw Error("the sources are past the limit of " + count_of(limits::kProjectFiles, "file"),
              "name fewer files or folders at a time");
}

std::vector<FoundFile> discover(const fs::path& path, ImportResolver& resolver) {
  if (!fs::exists(path))
    throw Error({path.string()}, "there is no such file or folder", "check the path");
  const fs::path real = fs::canonical(path);
  if (!fs::is_directory(real))
    return {{real, Role::Source, &resolver.project_of(real.parent_path())}};
  Walk walk(resolver);
  walk.visit(real, resolver.project_of(real), Role::Source);
  if (walk.files.empty()) {
    throw Error({path.string()}, "no `.sol` file is here, outside dependencies and build output",
                "name a folder of contracts");
  }
  return std::move(walk.files);
}

}  // namespace solassay::project
