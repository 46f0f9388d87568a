#include "review/since.h"

#include "history/snapshot.h"
#include "project/load.h"
#include "review/context/program_facts.h"

namespace solassay::review {
namespace {

using syntax::Ast;
using syntax::FileId;

fs::path path_of(const Ast& ast, FileId file) {
  return fs::weakly_canonical(fs::absolute(ast.files()[file].name));
}

// The files that are asked for now, as they were, with all that they imported.
Ast load_earlier(const std::vector<fs::path>& sources, const history::Snapshot& snapshot) {
  std::vector<fs::path> paths;
  for (const fs::path& source : sources) {
    std::error_code ignored;
    if (fs::is_regular_file(snapshot.copy_of(source), ignored))
      paths.push_back(snapshot.copy_of(source));
  }
  try {
    return context::without_comments(project::load(paths));
  } catch (const Error&) {
    // That commit's settings are broken, so all counts as new.
    return Ast(std::vector<syntax::Unit>());
  }
}

}  // namespace

context::Changes changes_since(const sema::Program& program, const fs::path& folder,
                               const std::string& ref) {
  const history::Repository repository(folder);
  const std::string commit = repository.commit_named(ref);
  const Ast& ast = program.ast();
  std::vector<fs::path> sources;
  std::vector<fs::path> imported;
  for (const FileId file : ast.files().ids())
    (ast.files()[file].requested ? sources : imported).push_back(path_of(ast, file));
  const history::Snapshot snapshot(repository, commit, sources, imported);
  const sema::Program earlier(load_earlier(sources, snapshot));
  return {
      {earlier,
       [&](FileId file) { return snapshot.original_of(path_of(earlier.ast(), file)).string(); }},
      {program, [&](FileId file) { return path_of(ast, file).string(); }}};
}

}  // namespace solassay::review
