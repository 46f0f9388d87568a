#include "bench/cases/original.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/paths.h"
#include "bench/cases/other_languages.h"
#include "findings/line_range.h"
#include "project/load.h"
#include "sanitize/invent.h"

namespace solassay::bench {
namespace {

using syntax::FileId;

constexpr std::size_t kNameLetters = 10;

struct NamedFile {
  CaseFile file;
  std::string path;
  std::string error_name;
};

std::shared_ptr<const std::string> shared(std::string text) {
  return std::make_shared<const std::string>(std::move(text));
}

Original sorted(Language language, std::vector<NamedFile> files) {
  std::ranges::sort(files, {},
                    [](const NamedFile& named) -> const std::string& { return named.file.name; });
  Original original{.code = {.language = language}};
  for (NamedFile& named : files) {
    original.code.files.push_back(std::move(named.file));
    original.paths.push_back(std::move(named.path));
    original.error_names.push_back(std::move(named.error_name));
  }
  return original;
}

Original alone(TextFile file, Language language) {
  if (trim(file.text).empty()) throw Error({file.name}, "the file is empty", "restore it");
  std::string name(kLoneFile);
  if (language != Language::Solidity) name = language == Language::Vyper ? "Contract.vy" : "lib.rs";
  return {.code = {language, true, {{name, shared(std::move(file.text))}}},
          .paths = {""},
          .error_names = {file.name}};
}

// `own` is the side itself if that is a file. Its name differs between the sides, and is not used.
Original solidity_project(const std::vector<fs::path>& roots, const fs::path& folder,
                          const fs::path& own, std::uint64_t seed) {
  const syntax::Ast ast = project::load_sources(roots, {}).ast;
  if (!ast.diagnostics().empty()) {
    throw unreadable(ast, ast.diagnostics(),
                     ast.files()[ast.position(ast.diagnostics().front().span.begin).file].name);
  }
  const fs::path here = fs::current_path();
  std::vector<NamedFile> files;
  for (const syntax::SourceFile& source : ast.files()) {
    const fs::path real = (here / source.name).lexically_normal();
    const std::string path = real == own ? "" : real.lexically_relative(folder).generic_string();
    std::string stem = sanitize::invent_letters(path, seed, 0, kNameLetters);
    stem.front() = to_upper(stem.front());
    files.push_back({{.name = fmt::format("{}/{}.sol", source.requested ? "src" : "lib", stem),
                      .in_scope = source.requested,
                      .role = source.role,
                      .version = source.version.text()},
                     path,
                     source.name});
  }
  for (const FileId id : ast.files().ids()) {
    std::vector<fs::path> targets;
    for (const FileId target : imports_of(ast, id))
      targets.emplace_back(files[target.index].file.name);
    files[id.index].file.text = shared(with_imports(ast, id, files[id.index].file.name, targets));
  }
  return sorted(Language::Solidity, std::move(files));
}

bool holds_no_source(const fs::path& folder) {
  constexpr std::array kNames = {"target", "test", "tests", "node_modules", "venv", "build"};
  const std::string name = folder.filename();
  return name.starts_with('.') || std::ranges::find(kNames, name) != kNames.end();
}

// Canonical paths, by language.
std::map<Language, std::set<fs::path>> sources_under(const std::vector<fs::path>& roots) {
  std::map<Language, std::set<fs::path>> found;
  const auto add = [&](const fs::path& file) {
    if (const auto language = language_of(file);
        language && fs::is_regular_file(fs::symlink_status(file)))
      found[*language].insert(file);
  };
  for (const fs::path& root : roots) {
    if (!fs::is_directory(root)) {
      add(root);
      continue;
    }
    for (fs::recursive_directory_iterator
             entry(root, fs::directory_options::skip_permission_denied),
         end;
         entry != end; ++entry) {
      if (holds_no_source(entry->path())) entry.disable_recursion_pending();
      add(entry->path());
    }
  }
  return found;
}

// Modules are named after their files, so the parts of a path that the code uses must stay.
Original other_project(Language language, const std::set<fs::path>& paths, const fs::path& folder,
                       std::uint64_t seed) {
  std::vector<NamedFile> files;
  std::set<std::string> words{"src", "lib", "main", "mod"};
  for (const fs::path& path : paths) {
    TextFile file = read_lines(path, limits::kSourceBytes);
    words.merge(words_of_code(language, file.text));
    files.push_back({{.text = shared(std::move(file.text))},
                     path.lexically_relative(folder).generic_string(),
                     file.name});
  }
  for (NamedFile& named : files) {
    fs::path name;
    for (const fs::path& part : fs::path(named.path).replace_extension())
      name /= words.contains(part) ? part.string()
                                   : sanitize::invent_letters(part.native(), seed, 0, kNameLetters);
    named.file.name = name.string() + lower(fs::path(named.path).extension().native());
  }
  return sorted(language, std::move(files));
}

Original read_folder(const fs::path& named, const Pair& pair, std::uint64_t seed) {
  const fs::path folder = fs::canonical(named);
  std::vector<fs::path> roots;
  for (const std::string& part : pair.scope) {
    // A fix may add or remove a part.
    if (fs::exists(folder / part)) roots.push_back(fs::canonical(folder / part));
  }
  if (pair.scope.empty()) roots = {folder};
  if (roots.empty()) {
    throw Error(pair.where, fmt::format("`{}` has none of the scope", named.string()),
                "give `scope` as paths from that folder, between semicolons");
  }
  auto found = sources_under(roots);
  const std::optional<Language> of_place =
      pair.files.empty() ? std::nullopt : language_of(pair.files.front());
  const Language language =
      of_place.value_or(found.empty() ? Language::Solidity : found.begin()->first);
  Original original = language == Language::Solidity
                          ? solidity_project(roots, folder, {}, seed)
                          : other_project(language, found[language], folder, seed);
  if (std::ranges::none_of(original.code.files, &CaseFile::in_scope)) {
    throw Error({named.string()}, fmt::format("there is no {} to audit here", name_of(language)),
                "name the folder of the sources, or list them in the column `scope`");
  }
  original.is_folder = true;
  return original;
}

}  // namespace

Original read_original(const Suite& suite, const Pair& pair, bool positive, std::uint64_t seed) {
  const std::string& side = pair.side(positive);
  if (suite.folder && fs::is_directory(*suite.folder / side))
    return read_folder(*suite.folder / side, pair, seed);
  TextFile file = suite.read(side);
  const Language language = language_of(side).value_or(Language::Solidity);
  if (!suite.folder || language != Language::Solidity || syntax::parse(file.text).imports.empty())
    return alone(std::move(file), language);
  const fs::path real = fs::canonical(*suite.folder / side);
  return solidity_project({real}, real.parent_path(), real, seed);
}

Error unreadable(const syntax::Ast& ast, const std::vector<syntax::Diagnostic>& diagnostics,
                 const std::string& file_name) {
  const syntax::Diagnostic& first = diagnostics.front();
  const std::string more =
      diagnostics.size() == 1
          ? ""
          : fmt::format(" (and {})", count_of(diagnostics.size() - 1, "more error"));
  return {{file_name, ast.line(first.span.begin)},
          first.message + more,
          first.remedy.empty() ? "each side of a pair must compile" : first.remedy};
}

std::string with_imports(const syntax::Ast& ast, FileId file, const fs::path& path,
                         const std::vector<fs::path>& targets) {
  const syntax::SourceFile& source = ast.files()[file];
  auto target = targets.begin();
  std::string text;
  std::uint32_t done = source.span.begin;
  for (const NodeId item : ast.children(source.root)) {
    if (ast.kind(item) != syntax::NodeKind::Import) continue;
    const std::string way = (target++)->lexically_relative(path.parent_path()).generic_string();
    const Span literal = ast[ast.child(item)].span;
    text += fmt::format(R"({}"{}{}")", ast.text({done, literal.begin}),
                        way.starts_with("../") ? "" : "./", way);
    done = literal.end;
  }
  text += ast.text({done, source.span.end});
  return replace_all(text, "\r\n", "\n");
}

}  // namespace solassay::bench
