#include "bench/generate/commits.h"

#include <fmt/format.h>

#include <algorithm>

#include "bench/cases/functions.h"
#include "bench/cases/original.h"
#include "bench/generate/suite_writer.h"
#include "history/snapshot.h"
#include "project/load.h"
#include "solidity/sema/program.h"
#include "solidity/syntax/lexer.h"

namespace solassay::bench::generate {
namespace {

constexpr std::size_t kIdLength = 10;
constexpr std::size_t kMessageBytes = 4000;

// Equal for texts that differ only in comments and layout.
Digest tokens_of(std::string_view text) {
  std::string all;
  for (const syntax::Token& token : syntax::lex(text)) {
    if (!token.is_comment()) all.append(token.text(text)) += '\0';
  }
  return digest_of({all});
}

// The project as one commit has it.
class Revision {
 public:
  struct Function {
    std::string file;
    FunctionLines lines;
    Digest tokens{};
  };

  Revision(const history::Repository& repository, const std::string& commit,
           const std::vector<fs::path>& installed)
      : snapshot_(repository, commit, {}, installed, history::Snapshot::Installed::Always),
        program_(read(snapshot_.copy_of(fs::current_path()))) {
    const syntax::Ast& ast = program_.ast();
    if (const auto& errors = program_.diagnostics(); !errors.empty()) {
      const fs::path file =
          fs::absolute(ast.files()[ast.position(errors.front().span.begin).file].name)
              .lexically_normal();
      throw unreadable(ast, errors,
                       snapshot_.original_of(file).lexically_proximate(fs::current_path()));
    }
    project_.emplace(ast, snapshot_.copy_of(fs::current_path()));
    for (const syntax::FileId id : ast.files().ids()) {
      all_.insert(id);
      if (ast.files()[id].requested) add(id);
    }
  }

  [[nodiscard]] std::map<std::string, std::string_view> folder() const {
    return project_.value().folder_of(all_);
  }

  std::map<std::string, Digest> files;
  std::vector<Function> functions;

 private:
  static syntax::Ast read(const fs::path& folder) {
    if (fs::exists(folder)) {
      syntax::Ast ast = project::load_sources({folder}, {}).ast;
      if (std::ranges::any_of(ast.files(), &syntax::SourceFile::requested)) return ast;
    }
    throw Error("there are no sources", "");
  }

  void add(syntax::FileId id) {
    const syntax::Ast& ast = program_.ast();
    const syntax::SourceFile& file = ast.files()[id];
    const std::string& path = project_.value().path(id);
    files[path] = tokens_of(ast.text(file.span));
    for (NodeId node = file.first; node < file.root; ++node.index) {
      const bool is_code = ast.kind(node) == syntax::NodeKind::Function ||
                           ast.kind(node) == syntax::NodeKind::Modifier;
      if (is_code && ast.callable(node).body)
        functions.push_back({path, lines_of(ast, node), tokens_of(ast.text(node))});
    }
  }

  history::Snapshot snapshot_;
  sema::Program program_;
  std::optional<PortableProject> project_;
  std::set<syntax::FileId> all_;
};

struct ChangedPlace {
  std::set<std::string> files;
  std::set<std::string> functions;
};

// The functions that the commit changes or removes, but not those that it moves. If there is none,
// the files that it changes.
ChangedPlace place_of(const Revision& before, const Revision& after) {
  ChangedPlace place;
  for (const Revision::Function& old : before.functions) {
    const auto is_kept = [&](const Revision::Function& now) {
      return now.tokens == old.tokens &&
             (now.file == old.file || !before.files.contains(now.file) ||
              !after.files.contains(old.file));
    };
    if (std::ranges::any_of(after.functions, is_kept)) continue;
    // Without its parameters, the name still fits if the fix changes them.
    const auto is_twin = [&](const Revision::Function& other) {
      return other.lines.contract == old.lines.contract && other.lines.name == old.lines.name;
    };
    FunctionLines named = old.lines;
    if (std::ranges::count_if(before.functions, is_twin) == 1) named.parameters.reset();
    place.functions.insert(named.full_name());
    place.files.insert(old.file);
    if (const auto now = std::ranges::find_if(after.functions, is_twin);
        now != after.functions.end() && !after.files.contains(old.file))
      place.files.insert(now->file);
  }
  for (const auto& [path, tokens] : before.files) {
    const auto now = after.files.find(path);
    if (place.functions.empty() && now != after.files.end() && now->second != tokens)
      place.files.insert(path);
  }
  return place;
}

// The dependencies as they are now, for commits that do not hold their own.
std::vector<fs::path> installed_files() {
  std::vector<fs::path> files;
  try {
    const syntax::Ast ast = project::load_sources({"."}, {}).ast;
    for (const syntax::SourceFile& file : ast.files()) {
      if (file.role == syntax::Role::Dependency)
        files.push_back(fs::weakly_canonical(fs::absolute(file.name)));
    }
  } catch (const Error&) {
    // Today's checkout need not be a project at all.
    files.clear();
  }
  return files;
}

std::vector<std::string> commits_named(const history::Repository& repository,
                                       const std::vector<std::string>& revisions) {
  std::vector<std::string> commits;
  std::set<std::string> seen;
  for (const std::string& revision : revisions) {
    const std::optional<std::string> one =
        contains(revision, "..") ? std::nullopt : repository.commit(revision);
    const std::optional<std::vector<std::string>> some =
        contains(revision, "..") ? repository.range(revision)
                                 : (one ? std::optional(std::vector{*one}) : std::nullopt);
    if (!some)
      throw Error(
          fmt::format("the repository has no commit or range `{}`", revision),
          "name a branch, a tag, a commit or `OLD..NEW`; a shallow clone must fetch it first");
    std::ranges::copy_if(*some, std::back_inserter(commits),
                         [&](const std::string& commit) { return seen.insert(commit).second; });
  }
  return commits;
}

}  // namespace

std::size_t write_commits(const std::vector<std::string>& revisions, const fs::path& out,
                          const jobs::Observer& observer) {
  SuiteWriter writer(out);
  const history::Repository repository(fs::current_path());
  const std::vector<std::string> commits = commits_named(repository, revisions);
  const std::vector<fs::path> installed = installed_files();
  std::vector<std::vector<std::string>> rows{
      {"pair", "defect", "positive", "negative", "file", "function", "description"}};
  jobs::Progress progress{.stage = "commits", .total = commits.size()};
  for (; progress.done < commits.size() && !observer.stop; ++progress.done) {
    if (progress.done > 0) observer.progress(progress);
    const std::string& commit = commits[progress.done];
    const std::string id = commit.substr(0, kIdLength);
    std::optional<Revision> before;
    std::optional<Revision> after;
    ChangedPlace place;
    try {
      const std::optional<std::string> parent = repository.commit(commit + "^");
      if (!parent) throw Error("it has no parent here", "");
      before.emplace(repository, *parent, installed);
      place = place_of(*before, after.emplace(repository, commit, installed));
      if (place.files.empty()) throw Error("it changes no code that the sources had", "");
    } catch (const Error& error) {
      observer.note(fmt::format("left out {}: {}", id, error.what()));
      continue;
    }
    writer.write_side(id + "/before", before->folder());
    writer.write_side(id + "/after", after->folder());
    const std::string message =
        shorten(join(split(repository.message(commit), " \t\r\n"), " "), kMessageBytes);
    rows.push_back({id, "", id + "/before", id + "/after",
                    join({place.files.begin(), place.files.end()}, "; "),
                    join({place.functions.begin(), place.functions.end()}, "; "),
                    message.empty() ? "The commit has no message." : message});
  }
  if (rows.size() == 1)
    throw Error("none of the commits gives a pair",
                "name commits that change Solidity sources under this folder");
  writer.write_table(rows);
  return rows.size() - 1;
}

}  // namespace solassay::bench::generate
