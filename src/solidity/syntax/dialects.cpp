#include "solidity/syntax/dialects.h"

#include <algorithm>

namespace solassay::syntax {
namespace {

using Edges = std::vector<std::vector<std::size_t>>;

// Lowers a file to the series of `bound`, if its own pragma allows that.
bool lower_to(Version& version, const Unit& unit, Version bound) {
  if (bound.series() >= version.series()) return false;
  const auto same = std::ranges::find(unit.tree.versions, bound.series(), &Version::series);
  if (same == unit.tree.versions.end()) return false;
  version = *same;
  return true;
}

// Visits every file, and again the neighbours of each that `visit` changes.
template <class Visit>
void settle(const Edges& neighbours, Visit visit) {
  std::vector<std::size_t> work(neighbours.size());
  for (std::size_t file = 0; file < work.size(); ++file) work[file] = file;
  while (!work.empty()) {
    const std::size_t file = work.back();
    work.pop_back();
    if (visit(file)) work.insert(work.end(), neighbours[file].begin(), neighbours[file].end());
  }
}

}  // namespace

std::vector<Version> settle_versions(const std::vector<Unit>& units) {
  std::vector<Version> versions;
  Edges imports(units.size());
  Edges importers(units.size());
  for (std::size_t file = 0; file < units.size(); ++file) {
    versions.push_back(units[file].tree.versions.front());
    for (const FileId target : units[file].imported) {
      if (!target || target.index == file) continue;
      imports[file].push_back(target.index);
      importers[target.index].push_back(file);
    }
  }
  const auto version_of = [&](std::size_t file) { return versions[file]; };
  settle(importers, [&](std::size_t file) {
    if (imports[file].empty()) return false;
    const std::size_t oldest = std::ranges::min(imports[file], {}, version_of);
    return lower_to(versions[file], units[file], versions[oldest]);
  });
  settle(imports, [&](std::size_t file) {
    if (importers[file].empty()) return false;
    const std::size_t newest = std::ranges::max(importers[file], {}, version_of);
    return lower_to(versions[file], units[file], versions[newest]);
  });
  return versions;
}

bool has_block_scopes(const Ast& ast, FileId file) {
  if (ast.files()[file].version.since(5)) return true;
  for (const NodeId item : ast.children(ast.files()[file].root)) {
    if (ast.kind(item) == NodeKind::Contract) break;
    if (ast.kind(item) == NodeKind::Pragma && contains(ast.text(item), "v0.5.0") &&
        contains(ast.text(item), "experimental"))
      return true;
  }
  return false;
}

}  // namespace solassay::syntax
