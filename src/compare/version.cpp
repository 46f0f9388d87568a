#include "compare/version.h"

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"

namespace solassay::compare {
namespace {

syntax::Ast no_sources() { return syntax::Ast(std::vector<syntax::Unit>()); }

syntax::Ast working_sources(const fs::path& path) {
  try {
    return project::load_sources({fs::exists(path) ? path : "."}, {}).ast;
  } catch (const Error&) {
    // They serve only to say which packages are installed.
    return no_sources();
  }
}

}  // namespace

Version::Version(std::string ref, const std::vector<fs::path>& paths, project::PathRules rules,
                 const syntax::Ast& now, Missing missing)
    : ref_(std::move(ref)), missing_(missing), program_(load(paths, std::move(rules), now)) {}

Version::Version(const fs::path& path) : program_(project::load_sources({path}, {}).ast) {}

std::unique_ptr<Version> Version::named(const std::string& name) {
  if (fs::exists(name)) return std::make_unique<Version>(name);
  const std::string ref = name.substr(0, name.find(':'));
  if (!repository_of(fs::current_path()) || !history::Repository(fs::current_path()).commit(ref))
    throw Error({name}, "there is no such file, folder or commit",
                "check the path; a shallow clone must fetch a commit first");
  const fs::path path = ref == name ? "." : name.substr(ref.size() + 1);
  return std::make_unique<Version>(ref, std::vector{path}, project::PathRules(),
                                   working_sources(path), Missing::IsEmpty);
}

syntax::Ast Version::load(const std::vector<fs::path>& paths, project::PathRules rules,
                          const syntax::Ast& now) {
  const history::Repository repository(fs::exists(paths.front()) ? project::root_of(paths.front())
                                                                 : fs::current_path());
  commit_ = repository.commit_named(ref_);
  std::vector<fs::path> sources;
  std::vector<fs::path> imported;
  for (const syntax::SourceFile& file : now.files())
    (file.requested ? sources : imported).push_back(fs::weakly_canonical(fs::absolute(file.name)));
  snapshot_ = std::make_unique<history::Snapshot>(repository, commit_, sources, imported);
  std::vector<fs::path> copies;
  for (const fs::path& path : paths) {
    const fs::path copy = snapshot_->copy_of(fs::weakly_canonical(fs::absolute(path)));
    if (fs::is_regular_file(copy) || (fs::is_directory(copy) && !solidity_files(copy).empty()))
      copies.push_back(copy);
  }
  // What is named may have lain elsewhere in the project.
  const fs::path root =
      snapshot_->copy_of(project::root_of(fs::exists(paths.front()) ? paths.front() : "."));
  if (copies.size() < paths.size() && missing_ == Missing::MayHaveMoved && fs::is_directory(root) &&
      !solidity_files(root).empty())
    copies.push_back(root);
  for (fs::path* folder : {&rules.folder, &rules.refused_from})
    *folder = snapshot_->copy_of(*folder);
  try {
    return copies.empty() ? no_sources() : project::load_sources(copies, rules).ast;
  } catch (const Error& error) {
    // Its settings are broken, or it has only dependencies.
    std::vector<syntax::Unit> units(1);
    units.front() = {
        .name = copies.front(),
        .tree = syntax::unreadable(
            {{}, syntax::Problem::Read, "this commit's sources cannot be read", error.remedy()}),
        .requested = false};
    return syntax::Ast(std::move(units));
  }
}

bool Version::has_sources() const {
  return std::ranges::any_of(program_.ast().files(), &syntax::SourceFile::requested);
}

fs::path Version::real_path(const syntax::SourceFile& file) const {
  const fs::path path = fs::absolute(file.name).lexically_normal();
  return snapshot_ ? snapshot_->original_of(path) : path;
}

std::string Version::name_of(const syntax::SourceFile& file) const {
  return snapshot_ ? ref_ + ":" + real_path(file).lexically_proximate(fs::current_path()).native()
                   : file.name;
}

}  // namespace solassay::compare
