#include "project/load.h"

#include <fmt/core.h>
#include <algorithm>
#include <atomic>
#include <numeric>
#include <unordered_map>

#include "base/parallel.h"
#include "base/text.h"
#include "project/discover.h"

namespace solassay::project {
namespace {

using syntax::FileId;
using syntax::Problem;
using syntax::Unit;

class Loader {
 public:
  explicit Loader(fs::path bounds) : bounds_(std::move(bounds)) {}

  void request(const fs::path& path, const Selector& select) {
    for (const FoundFile& file : discover(path, resolver_)) {
      if (!select || select(file.path, file.role)) add(file, true);
    }
  }

  void request_from(const fs::path& folder, const std::vector<fs::path>& files) {
    const Package& top = resolver_.project_of(fs::canonical(folder));
    for (const fs::path& file : files) {
      const fs::path path = fs::canonical(file);
      const bool is_dependency = std::ranges::any_of(
          top.libraries, [&](const fs::path& library) { return is_within(path, library); });
      add({path, syntax::Role::Source,
           is_dependency ? &top : &resolver_.project_of(path.parent_path())},
          true);
    }
  }

  // Each round parses, in parallel, the files that the one before imported.
  std::vector<Unit> run() {
    for (std::size_t done = 0; done < units_.size();) {
      const std::size_t end = units_.size();
      parallel_for(end - done,
                   [&](std::size_t i) { read(units_[done + i], files_[done + i].path); });
      for (; done < end; ++done) follow_imports(done);
    }
    return sorted();
  }

 private:
  FileId add(const FoundFile& file, bool requested) {
    const auto [entry, is_new] = known_.try_emplace(file.path.native(), FileId::at(units_.size()));
    if (is_new) {
      units_.push_back({.name = file.path.lexically_proximate(here_).string(),
                        .role = file.role,
                        .requested = requested});
      files_.push_back(file);
      check_count(files_.size());
    } else if (requested) {
      units_[entry->second.index].role = std::min(units_[entry->second.index].role, file.role);
    }
    return entry->second;
  }

  void read(Unit& unit, const fs::path& path) {
    try {
      if (!bounds_.empty() && !is_within(path, bounds_))
        throw Error({unit.name}, "outside the project's root",
                    "start from a folder that has it too");
      if (fs::is_other(path))
        throw Error({unit.name}, "not a regular file", "name a Solidity file");
      unit.text = read_text(unit.name, limits::kSourceBytes).text;
      unit.tree = syntax::parse(unit.text);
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
    const FoundFile importer = files_[at];
    for (const syntax::ImportPath& import : std::vector(units_[at].tree.imports)) {
      const auto path = resolver_.resolve(import.path, importer.path, *importer.project);
      const FileId target =
          path ? add({*path, syntax::Role::Dependency, importer.project}, false) : FileId{};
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

  std::vector<Unit> sorted() {
    std::vector<std::size_t> order(units_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](std::size_t i) -> const std::string& { return units_[i].name; });
    std::vector<FileId> moved(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) moved[order[i]] = FileId::at(i);
    std::vector<Unit> result;
    for (const std::size_t i : order) {
      for (FileId& target : units_[i].imported) target = target ? moved[target.index] : target;
      result.push_back(std::move(units_[i]));
    }
    return result;
  }

  fs::path bounds_;
  fs::path here_ = fs::current_path();
  ImportResolver resolver_;
  std::vector<Unit> units_;
  std::vector<FoundFile> files_;
  std::unordered_map<std::string, FileId> known_;
  std::atomic<std::size_t> bytes_ = 0;
  std::atomic<std::size_t> nodes_ = 0;
};

}  // namespace

syntax::Ast load(const std::vector<fs::path>& paths, const Selector& select,
                 const fs::path& bounds) {
  Loader loader(bounds);
  for (const fs::path& path : paths) loader.request(path, select);
  return syntax::Ast(loader.run());
}

syntax::Ast load_from(const fs::path& folder, const std::vector<fs::path>& files,
                      const fs::path& bounds) {
  Loader loader(bounds);
  loader.request_from(folder, files);
  return syntax::Ast(loader.run());
}

fs::path root_of(const fs::path& path) {
  const fs::path real = fs::canonical(path);
  return ImportResolver().project_of(fs::is_directory(real) ? real : real.parent_path()).root;
}

}  // namespace solassay::project
