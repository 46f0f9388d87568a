#include "review/since.h"

#include <fmt/core.h>

#include "base/process.h"

namespace solassay::review {
namespace {

// Only plumbing is run, which starts no hook, filter or other program of the repository's.
Finished git(const fs::path& folder, std::vector<std::string> arguments, std::string input = {}) {
  const std::optional<fs::path> program = find_program("git");
  if (!program) throw Error("cannot find `git`", "install it, or leave out `--since`");
  return run(
      {*program, std::move(arguments), std::move(input), folder, {{"GIT_NO_LAZY_FETCH", "1"}}});
}

// Takes one answer of `git cat-file --batch` off the front. Empty if there is no such file.
std::string_view next_object(std::string_view& answers) {
  const std::string_view header = answers.substr(0, answers.find('\n'));
  answers.remove_prefix(std::min(header.size() + 1, answers.size()));
  const auto size = parse_number(header.substr(header.rfind(' ') + 1));
  if (!size) return {};
  const std::string_view text = answers.substr(0, static_cast<std::size_t>(*size));
  answers.remove_prefix(std::min(text.size() + 1, answers.size()));
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

}  // namespace

grounding::Changes changes_since(const sema::Program& program, const fs::path& folder,
                                 const std::string& ref) {
  const Finished top = git(folder, {"rev-parse", "--show-toplevel"});
  if (top.exit_code != 0) {
    throw Error({folder.string()},
                "git cannot read a repository here: " + shorten(trim(top.err), 300),
                "run it in a checkout, or leave out `--since`");
  }
  const Finished commit =
      git(folder, {"rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}"});
  if (commit.exit_code != 0) {
    throw Error(fmt::format("the repository has no commit `{}`", ref),
                "name a branch, tag or commit; a shallow clone must fetch it first");
  }
  const syntax::Ast& ast = program.ast();
  std::vector<syntax::FileId> files;
  std::string questions;
  for (const syntax::FileId file : ast.files().ids()) {
    if (!ast.files()[file].requested) continue;
    const std::string path = fs::weakly_canonical(fs::absolute(ast.files()[file].name))
                                 .lexically_relative(trim(top.out));
    files.push_back(file);
    // A file that git cannot be asked about counts as new.
    const bool can_ask = !path.starts_with("../") && !contains(path, "\n");
    questions += fmt::format("{}:{}\n", trim(commit.out), can_ask ? path : ".git");
  }
  const Finished old = git(folder, {"cat-file", "--batch"}, std::move(questions));
  if (old.exit_code != 0)
    throw Error("git failed: " + shorten(trim(old.err), 300), "check the repository");
  grounding::Changes changes(program);
  std::string_view answers = old.out;
  for (const syntax::FileId file : files) changes.compare(file, next_object(answers));
  return changes;
}

}  // namespace solassay::review
