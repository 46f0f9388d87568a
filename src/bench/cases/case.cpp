#include "bench/cases/case.h"

#include <algorithm>

#include "base/hash.h"

namespace solassay::bench {

const CaseFile* Case::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(files, name, std::less{}, &CaseFile::name);
  return found != files.end() && found->name == name ? &*found : nullptr;
}

const CaseFile* Case::find_by_path(std::string_view path) const {
  const std::string whole = "/" + replace_all(trim(path), "\\", "/");
  const CaseFile* best = nullptr;
  for (const CaseFile& file : files) {
    if (whole.ends_with("/" + file.name) &&
        (best == nullptr || file.name.size() > best->name.size()))
      best = &file;
  }
  const auto by_name =
      std::ranges::find_if(files, [&](const CaseFile& file) { return file.name.ends_with(whole); });
  return best != nullptr || by_name == files.end() ? best : &*by_name;
}

std::string Case::hash() const {
  std::string all;
  for (const CaseFile& file : files) all = hash_of({all, file.name, *file.text, file.version});
  return all;
}

void Case::write_into(const fs::path& folder) const {
  for (const CaseFile& file : files) write_text(folder / file.name, *file.text);
}

syntax::Ast Case::parse(Requested requested) const {
  std::vector<syntax::Unit> units;
  units.reserve(files.size());
  for (const CaseFile& file : files) {
    syntax::Unit& unit = units.emplace_back(syntax::Unit{
        .name = file.name,
        .text = *file.text,
        .tree = syntax::parse(*file.text, std::span(&file.version, file.version.empty() ? 0 : 1)),
        .role = file.role,
        .requested = file.in_scope || requested == Requested::All});
    for (const syntax::ImportPath& import : unit.tree.imports) {
      const CaseFile* target =
          find((fs::path(file.name).parent_path() / import.path).lexically_normal().native());
      unit.imported.push_back(
          target == nullptr ? syntax::FileId{}
                            : syntax::FileId::at(static_cast<std::size_t>(target - files.data())));
    }
  }
  return syntax::Ast(std::move(units));
}

std::vector<syntax::FileId> imports_of(const syntax::Ast& ast, syntax::FileId file) {
  std::vector<syntax::FileId> targets;
  for (const NodeId item : ast.children(ast.files()[file].root)) {
    if (ast.kind(item) == syntax::NodeKind::Import && ast.imported(item))
      targets.push_back(ast.imported(item));
  }
  return targets;
}

std::set<syntax::FileId> with_all_imports(const syntax::Ast& ast, syntax::FileId file) {
  std::set<syntax::FileId> all{file};
  for (std::vector<syntax::FileId> work{file}; !work.empty();) {
    const std::vector<syntax::FileId> targets = imports_of(ast, work.back());
    work.pop_back();
    std::ranges::copy_if(targets, std::back_inserter(work),
                         [&](syntax::FileId target) { return all.insert(target).second; });
  }
  return all;
}

}  // namespace solassay::bench
