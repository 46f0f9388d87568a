#include "project/load.h"

#include <fmt/core.h>
#include <algorithm>
#include <atomic>
#include <numeric>
#include <set>
#include <unordered_map>

#include "base/parallel.h"
#include "base/paths.h"
#include "base/text.h"
#include "project/bundle.h"
#include "project/discover.h"

namespace solassay::project {
namespace {

using syntax::FileId;
using syntax::Problem;
using syntax::Role;
using syntax::Unit;

// The library's function takes both paths apart, which costs as much as reading a short file.
std::string name_from(const fs::path& folder, const fs::path& path) {
  if (path == folder || !folder.has_relative_path() || !is_within(path, folder))
    return path.lexically_proximate(folder);
  return path.native().substr(folder.native().size() + 1);
}

class Loader {
 public:
  Loader(const fs::path& first, fs::path bounds, PathRules rules = {})
      : top(top_of(first)), bounds_(std::move(bounds)), rules_(std::move(rules)) {}

  // `is_wanted` takes a canonical path and its role.
  template <class Test>
  void request(const std::vector<fs::path>& paths, Test is_wanted) {
    for (const fs::path& path : paths) discover(path, rules_, resolver_, found_);
    for (const fs::path& path : paths) named_.insert(fs::canonical(path));
    for (auto& [path, standing] : found_.files) {
      if (rules_.refuses(path)) standing = {standing.project, Role::Excluded, path};
      if (!is_wanted(path, standing.role)) continue;
      if (standing.project->fault && standing.role == Role::Source)
        throw Error(*standing.project->fault);
      units_[add(path, *standing.project).index].requested = true;
      if (path.native().ends_with(".sol")) resolver_.note_source(path);
    }
  }

  void request_sources(const std::vector<fs::path>& paths) {
    request(paths, [&](const fs::path& file, Role role) {
      return role == Role::Source || (role != Role::Excluded && rules_.includes(file));
    });
  }

  void request_around(const fs::path& file, const Buffers& buffers) {
    buffers_ = &buffers;
    for (const auto& buffer : buffers) resolver_.note_source(buffer.first);
    const Package& project = resolver_.project_of(file.parent_path());
    const bool is_in_project = is_package(project.root);
    if (is_in_project) request_sources({project.root});
    if (is_in_project && fs::exists(file)) return;
    Unit& unit = units_[add(file, project).index];
    if (!is_in_project || unit.role <= Role::Unbuilt) unit.role = Role::Source;
    unit.requested = unit.role == Role::Source;
  }

  void request_from(const fs::path& folder, const std::vector<fs::path>& files) {
    const Package& outer = resolver_.project_of(fs::canonical(folder));
    if (outer.fault) throw Error(*outer.fault);
    for (const fs::path& file : files) {
      const fs::path path = fs::canonical(file);
      const bool is_dependency = std::ranges::any_of(
          outer.libraries, [&](const fs::path& library) { return is_within(path, library); });
      const FileId id = add(path, is_dependency ? outer : resolver_.project_of(path.parent_path()));
      units_[id.index].role = Role::Source;
      units_[id.index].requested = true;
    }
  }

  // Each round parses, in parallel, the files that the one before imported.
  void read_all() {
    for (std::size_t done = 0; done < units_.size();) {
      const std::size_t end = units_.size();
      parallel_for(end - done, [&](std::size_t i) { read(units_[done + i], files_[done + i]); });
      for (; done < end; ++done) follow_imports(done);
    }
  }

  // A build tool compiles what its sources import, wherever in the project that lies.
  void request_imported() {
    std::vector<std::size_t> work;
    for (std::size_t i = 0; i < units_.size(); ++i) {
      if (units_[i].role == Role::Source) work.push_back(i);
    }
    while (!work.empty()) {
      const Unit& importer = units_[work.back()];
      work.pop_back();
      for (const FileId target : importer.imported) {
        if (!target || units_[target.index].role != Role::Unbuilt) continue;
        // A package of its own beside the sources is a dependency that a remapping reaches.
        const File& file = files_[target.index];
        const bool is_own =
            resolver_.project_of(file.path.parent_path()).root == file.project->root;
        units_[target.index].role = is_own ? Role::Source : Role::Dependency;
        units_[target.index].requested = is_own || units_[target.index].requested;
        work.push_back(target.index);
      }
    }
  }

  void drop_consoles() {
    for (std::size_t i = 0; i < units_.size(); ++i) {
      const fs::path& path = files_[i].path;
      if (!is_console(path, units_[i].text) || named_.contains(path) || rules_.includes(path))
        continue;
      if (units_[i].requested) found_.files[path] = {files_[i].project, Role::Dependency, path};
      units_[i].role = Role::Dependency;
      units_[i].requested = false;
    }
  }

  [[nodiscard]] std::vector<LeftOut> left_out() const {
    std::map<std::pair<Reason, fs::path>, std::size_t> counts;
    for (const auto& [path, standing] : found_.files) {
      const auto known = known_.find(path.native());
      if (known == known_.end() || !units_[known->second.index].requested)
        ++counts[{reason_for(standing.role), standing.cause}];
    }
    for (const auto& [folder, reason] : found_.unsearched) {
      if (!named_.contains(folder)) counts[{reason, folder}] = 0;
    }
    std::vector<LeftOut> all;
    all.reserve(counts.size());
    for (const auto& [key, files] : counts)
      all.push_back({key.first, key.second.lexically_proximate(here_), files});
    return all;
  }

  [[nodiscard]] std::vector<std::string> outside() {
    std::vector<fs::path> roots;
    roots.reserve(named_.size());
    for (const fs::path& path : named_)
      roots.push_back(
          resolver_.project_of(fs::is_directory(path) ? path : path.parent_path()).root);
    const auto is_under = [](const fs::path& path, const auto& folders) {
      return std::ranges::any_of(folders, [&](const fs::path& at) { return is_within(path, at); });
    };
    std::set<fs::path> folders;
    for (const File& file : files_) {
      if (is_under(file.path, roots)) continue;
      // A workspace's root would say too little.
      const fs::path& package = resolver_.project_of(file.path.parent_path()).root;
      folders.insert(is_within(roots.front(), package) ? file.path.parent_path() : package);
    }
    std::vector<fs::path> outermost;
    std::vector<std::string> names;
    for (const fs::path& folder : folders) {
      if (is_under(folder, outermost)) continue;
      outermost.push_back(folder);
      names.push_back(folder.lexically_proximate(here_));
    }
    return names;
  }

  syntax::Ast take() { return syntax::Ast(take_units().units); }

  Units take_units() {
    std::vector<std::size_t> order(units_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](std::size_t i) -> const std::string& { return units_[i].name; });
    std::vector<FileId> moved(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) moved[order[i]] = FileId::at(i);
    Units result;
    for (const std::size_t i : order) {
      for (FileId& target : units_[i].imported) target = target ? moved[target.index] : target;
      result.units.push_back(std::move(units_[i]));
      if (buffers_ == nullptr) continue;
      result.paths.push_back(files_[i].path);
      result.compilers.push_back(files_[i].project->compilers);
    }
    return result;
  }

  const fs::path top;

 private:
  struct File {
    fs::path path;
    const Package* project = nullptr;  // On whose behalf it is read.
  };

  FileId add(const fs::path& path, const Package& project) {
    const auto [entry, is_new] = known_.try_emplace(path.native(), FileId::at(units_.size()));
    if (!is_new) return entry->second;
    const auto found = found_.files.find(path);
    units_.push_back(
        {.name = name_from(here_, path),
         .path = name_from(top, path),
         .role = found == found_.files.end() ? role_of_import(path, project) : found->second.role,
         .requested = false});
    if (units_.back().role != Role::Dependency && rules_.refuses(path))
      units_.back().role = Role::Excluded;
    files_.push_back({path, &project});
    check_count(files_.size());
    return entry->second;
  }

  void read(Unit& unit, const File& file) {
    try {
      std::error_code ignored;
      const bool is_plain = fs::is_regular_file(fs::symlink_status(unit.name, ignored));
      if (!is_plain) check_link_to_read(unit.name);
      if (!bounds_.empty() && !is_within(file.path, bounds_))
        throw Error({unit.name}, "outside the project's root",
                    "start from a folder that has it too");
      const fs::file_status status = is_plain ? fs::file_status() : fs::status(file.path, ignored);
      if (fs::is_directory(status))
        throw Error({unit.name}, "cannot list this folder of sources", "check its permissions");
      if (fs::is_other(status))
        throw Error({unit.name}, "not a regular file", "name a Solidity file");
      if (buffers_ != nullptr && buffers_->contains(file.path)) {
        unit.text = buffers_->at(file.path);
      } else {
        unit.text = read_text(unit.name, limits::kSourceBytes).text;
      }
      unit.tree = syntax::parse(unit.text, file.project->compilers);
    } catch (const Error& error) {
      const std::string problem = std::string(error.what()).substr(unit.name.size() + 2);
      unit.tree = syntax::unreadable({{}, Problem::Read, problem, error.remedy()});
    }
    bytes_ += unit.text.size();
    nodes_ += unit.tree.nodes.size();
    if (bytes_ > limits::kProjectBytes || nodes_ > limits::kProjectNodes) {
      throw Error(fmt::format("the sources are past the limit of {} MiB or {} syntax nodes",
                              limits::kProjectBytes / limits::kMiB, limits::kProjectNodes),
                  "name fewer files or folders at a time");
    }
  }

  void follow_imports(std::size_t at) {
    // `add` moves the vectors.
    const File importer = files_[at];
    for (const syntax::ImportPath& import : std::vector(units_[at].tree.imports)) {
      const auto path = resolver_.resolve(import.path, importer.path, *importer.project);
      const FileId target = path ? add(*path, *importer.project) : FileId{};
      units_[at].imported.push_back(target);
      if (target) continue;
      units_[at].tree.diagnostics.push_back(
          {units_[at].tree.nodes[import.node].span, Problem::Import,
           fmt::format("cannot find the import `{}`", printable(shorten(import.path, 200))),
           import.path.starts_with('.')
               ? "correct the path; it must name a `.sol` file"
               : "install the project's dependencies, or add a line to `remappings.txt`"});
    }
  }

  fs::path bounds_;
  PathRules rules_;
  const Buffers* buffers_ = nullptr;
  fs::path here_ = fs::current_path();
  ImportResolver resolver_;
  Discovery found_;
  std::set<fs::path> named_;
  std::vector<Unit> units_;
  std::vector<File> files_;
  std::unordered_map<std::string, FileId> known_;
  std::atomic<std::size_t> bytes_ = 0;
  std::atomic<std::size_t> nodes_ = 0;
};

}  // namespace

Sources load_sources(const std::vector<fs::path>& paths, const PathRules& rules,
                     const fs::path& bounds) {
  if (names_bundle(paths)) return load_bundle(read_text(paths.front()), rules);
  Loader loader(paths.empty() ? "." : paths.front(), bounds, rules);
  loader.request_sources(paths);
  loader.read_all();
  loader.request_imported();
  loader.drop_consoles();
  std::vector<LeftOut> left_out = loader.left_out();
  std::vector<std::string> outside = loader.outside();
  return {loader.take(), loader.top, std::move(left_out), std::move(outside)};
}

Units load_around(const fs::path& file, const PathRules& rules, const Buffers& buffers) {
  Loader loader(file, {}, rules);
  loader.request_around(file, buffers);
  loader.read_all();
  loader.request_imported();
  loader.drop_consoles();
  return loader.take_units();
}

syntax::Ast load(const std::vector<fs::path>& paths, const fs::path& bounds) {
  if (names_bundle(paths)) return load_bundle(read_text(paths.front()), {}).ast;
  Loader loader(paths.empty() ? "." : paths.front(), bounds);
  loader.request(paths, [](const fs::path& /*file*/, Role /*role*/) { return true; });
  loader.read_all();
  loader.request_imported();
  return loader.take();
}

syntax::Ast load_from(const fs::path& folder, const std::vector<fs::path>& files,
                      const fs::path& bounds) {
  Loader loader(folder, bounds);
  loader.request_from(folder, files);
  loader.read_all();
  return loader.take();
}

fs::path root_of(const fs::path& path) {
  const fs::path real = fs::weakly_canonical(fs::absolute(path));
  return ImportResolver().project_of(fs::is_directory(real) ? real : real.parent_path()).root;
}

fs::path top_of(const fs::path& path) {
  const fs::path root = root_of(path);
  const fs::path here = fs::current_path();
  // A submodule is a part of the repository that the user is in.
  const std::optional<fs::path> outer = repository_of(here);
  if (outer && is_within(root, *outer)) return *outer;
  return repository_of(fs::weakly_canonical(fs::absolute(path)))
      .value_or(is_within(root, here) ? here : root);
}

}  // namespace solassay::project
