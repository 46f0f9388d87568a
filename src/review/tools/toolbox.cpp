#include "review/tools/toolbox.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include <set>
#include "base/text.h"
#include "base/utf8.h"
#include "review/context/citations.h"
#include "review/tools/call.h"
#include "solidity/syntax/lexer.h"
#include "solidity/syntax/parser.h"

namespace solassay::review::tools {
namespace {

using syntax::FileId;

class Loaded final : public Workspace {
 public:
  Loaded(const context::ProgramFacts& program_facts, bool hides_comments)
      : program_facts_(program_facts), ast_(program_facts.ast()), hides_comments_(hides_comments) {}

  [[nodiscard]] fs::path find(const std::string& written) const override {
    if (const FileId file = context::file_named(program_facts_, written))
      return program_facts_.path(file);
    std::string folder = (fs::path(written) / "").lexically_normal();
    if (folder == "." || folder == "./") folder.clear();
    if (files_at(folder).empty())
      throw Error(fmt::format("the project has no `{}`", shorten(written, 200)),
                  "`list_contracts` names every file");
    return folder;
  }

  [[nodiscard]] bool is_folder(const fs::path& path) const override { return !path.has_filename(); }

  [[nodiscard]] syntax::Ast load(const fs::path& path, Extent extent) const override {
    std::vector<FileId> files = files_at(path);
    for (const FileId file : extent == Extent::Project ? files_at("") : std::vector<FileId>()) {
      if (std::ranges::count(files, file) == 0) files.push_back(file);
    }
    const std::size_t requested = files.size();
    std::vector<syntax::Unit> units;
    // The list grows while it is read.
    while (units.size() < files.size()) {
      const FileId id = files[units.size()];
      syntax::Unit& unit = units.emplace_back(unit_of(id));
      unit.requested = units.size() <= requested;
      for (const NodeId item : ast_.children(ast_.files()[id].root)) {
        if (ast_.kind(item) != syntax::NodeKind::Import) continue;
        const FileId imported = ast_.imported(item);
        if (imported && std::ranges::count(files, imported) == 0) files.push_back(imported);
        unit.imported.push_back(imported ? FileId::at(static_cast<std::size_t>(
                                               std::ranges::find(files, imported) - files.begin()))
                                         : FileId{});
      }
      unit.imported.resize(unit.tree.imports.size());
    }
    return syntax::Ast(std::move(units));
  }

 private:
  // The whole project is its own files, and a folder also a dependency's.
  [[nodiscard]] std::vector<FileId> files_at(const std::string& path) const {
    std::vector<FileId> files;
    for (const FileId id : ast_.files().ids()) {
      const syntax::SourceFile& file = ast_.files()[id];
      const std::string& own = program_facts_.path(id);
      const bool is_own = file.requested || file.role == syntax::Role::Source;
      if (path.empty() ? is_own
                       : own == path || (path.ends_with('/') && own.starts_with(path) &&
                                         (file.requested || file.is_production())))
        files.push_back(id);
    }
    std::ranges::sort(files, {},
                      [&](FileId id) { return std::string_view(program_facts_.path(id)); });
    return files;
  }

  [[nodiscard]] syntax::Unit unit_of(FileId id) const {
    const syntax::SourceFile& file = ast_.files()[id];
    const std::string_view text = ast_.text(file.span);
    syntax::Unit unit{.name = program_facts_.path(id),
                      .text = hides_comments_ ? syntax::without_comments(text) : std::string(text),
                      .role = file.role};
    unit.tree = syntax::parse(unit.text, std::array{file.version.text()});
    return unit;
  }

  const context::ProgramFacts& program_facts_;
  const syntax::Ast& ast_;
  bool hides_comments_;
};

}  // namespace

const std::string& Toolbox::definitions() {
  static const std::string kText = [] {
    Json tools = describe(reading_tools());
    // Every call repeats them, so each parameter is described once.
    std::set<std::string> described;
    for (Json& tool : tools) {
      tool.erase("annotations");
      tool["inputSchema"].erase("additionalProperties");
      for (const auto& parameter : tool["inputSchema"]["properties"].items()) {
        if (!described.insert(parameter.key()).second) parameter.value().erase("description");
      }
    }
    return to_text(tools);
  }();
  return kText;
}

const std::string& Toolbox::answer(const std::string& name, const std::string& arguments,
                                   std::size_t most_bytes, bool hides_comments) {
  const auto [entry, is_new] = answers_.try_emplace({name, arguments, most_bytes, hides_comments});
  std::string& text = entry->second;
  if (!is_new) return text;
  const auto tool = std::ranges::find(reading_tools(), name, &Tool::name);
  const bool has_none = trim(arguments).empty() || trim(arguments) == "null";
  Json given = has_none ? Json::object() : parse_json(arguments);
  if (tool == reading_tools().end())
    return text = fmt::format("Error: there is no tool `{}`.", shorten(name, 100));
  if (!given.is_object()) return text = "Error: the arguments are not one JSON object.";
  // Small models fill in every parameter, and a cursor that we gave has a colon.
  if (!contains(string_of(member(given, "cursor")), ":")) given.erase("cursor");
  const Page page = call(*tool, Loaded(program_facts_, hides_comments), given, most_bytes);
  return text = as_utf8((page.is_error ? "Error: " : "") + page.text + page.more);
}

}  // namespace solassay::review::tools
