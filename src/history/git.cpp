#include "history/git.h"

#include <algorithm>

#include "base/process.h"
#include "base/text.h"

namespace solassay::history {
namespace {

// Plumbing starts no hook, filter or pager. That leaves three ways for a repository to run code or
// forge its history. Reading the index, as a REF of the form `:path` does, starts its file monitor.
// A missing object is fetched with its commands. And a folder of it can pose as a bare repository,
// with settings that it commits.
Finished git(const fs::path& folder, std::vector<std::string> arguments, std::string input = {}) {
  const std::optional<fs::path> program = find_program("git");
  if (!program) throw Error("cannot find `git`", "install it");
  arguments.insert(arguments.begin(), {"--no-replace-objects", "-c", "core.fsmonitor=", "-c",
                                       "safe.bareRepository=explicit"});
  return run({*program,
              std::move(arguments),
              std::move(input),
              folder,
              {{"GIT_NO_LAZY_FETCH", "1"}, {"GIT_ALLOW_PROTOCOL", "none"}}});
}

std::string output_of(Finished finished) {
  if (finished.exit_code != 0) {
    throw Error("git failed: " + shorten(trim(finished.err), 300),
                "check the repository; a partial clone must fetch that commit's files first");
  }
  return std::move(finished.out);
}

// The records of an option `-z`.
std::vector<std::string_view> records_in(std::string_view text) {
  std::vector<std::string_view> records;
  for (std::size_t end = 0; (end = text.find('\0')) != std::string_view::npos;
       text.remove_prefix(end + 1))
    records.push_back(text.substr(0, end));
  return records;
}

}  // namespace

Repository::Repository(const fs::path& folder) : folder_(folder) {
  const Finished top = git(folder, {"rev-parse", "--show-toplevel"});
  if (top.exit_code != 0) {
    throw Error({folder.string()},
                "git cannot read a repository here: " + shorten(trim(top.err), 300),
                "run this in a checkout");
  }
  top_ = fs::weakly_canonical(top.out.substr(0, top.out.rfind('\n')));
}

std::optional<std::string> Repository::commit(const std::string& ref) const {
  const Finished found =
      git(folder_, {"rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}"});
  // `^main` is answered too, with its caret.
  if (found.exit_code != 0 || found.out.starts_with('^')) return std::nullopt;
  return std::string(trim(found.out));
}

std::string Repository::commit_named(const std::string& ref) const {
  if (std::optional<std::string> found = commit(ref)) return std::move(*found);
  throw Error("the repository has no commit `" + ref + "`",
              "name a branch, tag or commit; a shallow clone must fetch it first");
}

std::optional<std::vector<std::string>> Repository::range(const std::string& range) const {
  const Finished found = git(folder_, {"rev-list", "--reverse", "--no-merges", "--full-history",
                                       "--end-of-options", range, "--", "*.sol"});
  return found.exit_code == 0 ? std::optional(split(found.out, "\n")) : std::nullopt;
}

std::string Repository::message(const std::string& commit) const {
  const std::string object = output_of(git(folder_, {"cat-file", "commit", commit}));
  return object.substr(std::min(object.find("\n\n"), object.size()));
}

std::vector<Repository::Entry> Repository::tree(const std::string& commit) const {
  const std::string listing =
      output_of(git(folder_, {"ls-tree", "-r", "-z", "--long", "--full-tree", commit}));
  std::vector<Entry> entries;
  for (const std::string_view record : records_in(listing)) {
    const std::size_t tab = record.find('\t');
    const std::vector<std::string> fields = split(record.substr(0, tab), " ");
    const fs::path path = record.substr(tab + 1);
    // Git would not check out such a name, but a commit can hold it.
    if (fields.size() != 4 || path.is_absolute() ||
        std::ranges::any_of(path, [](const fs::path& part) { return part == ".." || part == "."; }))
      continue;
    const Kind kind = fields[0] == "120000"   ? Kind::Link
                      : fields[1] == "commit" ? Kind::Submodule
                                              : Kind::File;
    entries.push_back({top_ / path, kind, fields[2],
                       static_cast<std::size_t>(parse_number(fields[3]).value_or(0))});
  }
  return entries;
}

std::vector<std::optional<std::string>> Repository::contents(
    const std::vector<Entry>& entries) const {
  std::string questions;
  for (const Entry& entry : entries) questions += entry.object + "\n";
  const std::string output = output_of(git(folder_, {"cat-file", "--batch"}, questions));
  std::string_view answers = output;
  std::vector<std::optional<std::string>> found(entries.size());
  for (std::optional<std::string>& text : found) {
    const std::string_view header = answers.substr(0, answers.find('\n'));
    answers.remove_prefix(std::min(header.size() + 1, answers.size()));
    const auto size = parse_number(header.substr(header.rfind(' ') + 1));
    if (!size) continue;
    text = answers.substr(0, static_cast<std::size_t>(*size));
    answers.remove_prefix(std::min(text->size() + 1, answers.size()));
  }
  return found;
}

std::vector<fs::path> Repository::working_files() const {
  const std::string listing =
      output_of(git(folder_, {"ls-files", "-z", "--cached", "--others", "--exclude-standard",
                              "--full-name", "--", ":/"}));
  std::vector<fs::path> files;
  for (const std::string_view record : records_in(listing)) files.push_back(top_ / record);
  return files;
}

}  // namespace solassay::history
