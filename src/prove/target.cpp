#include "prove/target.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>

#include "prove/cheatcodes.h"
#include "solidity/syntax/lexer.h"

namespace solassay::prove {
namespace {

using syntax::Ast;
using syntax::FileId;
using syntax::NodeId;
using N = syntax::NodeKind;

std::string path_of(const Ast& ast, FileId file, const fs::path& root) {
  const std::string path =
      fs::absolute(ast.files()[file].name).lexically_normal().lexically_relative(root);
  const bool is_plain = !path.starts_with('.') && path.ends_with(".sol") &&
                        !path.starts_with("solassay-") && !path.starts_with("forge-std/") &&
                        std::ranges::none_of(path, [](char c) {
                          return c < ' ' || c > '~' || c == '"' || c == '\\';
                        });
  return is_plain ? path : fmt::format("solassay-copies/File{}.sol", file.index);
}

std::optional<Proof> vet_import(const std::string& written, const Target& target) {
  // The test is one folder below the root.
  const std::string path = written.starts_with('.')
                               ? (fs::path("tests") / written).lexically_normal().string()
                               : written;
  if (path == kLibrary ||
      std::ranges::find(target.files, path, &TextFile::name) != target.files.end())
    return std::nullopt;
  const bool leaves = path.starts_with('/') || contains(path, "..");
  return Proof{leaves ? Result::Refused : Result::DidNotCompile,
               fmt::format("it imports `{}`; only `{}` and `{}` can be imported",
                           shorten(written, 200), kLibrary, target.files.front().name)};
}

std::string forbidden_in(const Ast& ast, NodeId id, const Target& target) {
  const NodeId object = ast.child(id);
  if (ast.kind(id) == N::Member && ast.kind(object) == N::Identifier && ast.name(object) == "vm" &&
      std::ranges::none_of(allowed_cheatcodes(),
                           [&](const auto& entry) { return entry.second == ast.name(id); }))
    return fmt::format("it uses the cheatcode `{}`", shorten(ast.name(id), 80));
  if (ast.kind(id) == N::Invocation && ast.kind(ast.parent(ast.parent(id))) == N::Contract &&
      target.is_deployable && ast.name(object) == target.contract)
    return fmt::format("it inherits from `{}`, and so could write its storage", target.contract);
  return {};
}

}  // namespace

Target::Target(const Ast& ast, FileId file, NodeId subject, const fs::path& root) {
  if (subject) {
    contract = ast.name(subject);
    is_deployable = ast[subject].keyword == syntax::Keyword::Contract &&
                    !ast[subject].has(syntax::Flag::Abstract);
  }
  std::vector<FileId> all{file};
  // The list grows while it is read.
  for (std::size_t next = 0; next != all.size();) {
    const FileId id = all[next++];
    std::string text;
    std::uint32_t done = ast.files()[id].span.begin;
    for (const NodeId item : ast.children(ast.files()[id].root)) {
      const FileId imported = ast.kind(item) == N::Import ? ast.imported(item) : FileId{};
      if (!imported) continue;
      if (std::ranges::find(all, imported) == all.end()) all.push_back(imported);
      const syntax::Span literal = ast[ast.child(item)].span;
      text +=
          fmt::format(R"({}"{}")", ast.text({done, literal.begin}), path_of(ast, imported, root));
      done = literal.end;
    }
    text += ast.text({done, ast.files()[id].span.end});
    // A comment can change Forge's settings.
    files.push_back({path_of(ast, id, root), syntax::without_comments(text)});
  }
}

std::optional<Proof> vet(const std::string& test, const Target& target) {
  if (test.size() > limits::kTestBytes)
    return Proof{Result::Refused,
                 fmt::format("it is past the limit of {} KiB", limits::kTestBytes / 1024)};
  if (contains(test, "forge-config")) return Proof{Result::Refused, "it changes Forge's settings"};
  const syntax::Tree tree = syntax::parse(test);
  const Ast ast({{"", test, tree, {}, true, std::vector<FileId>(tree.imports.size())}});
  for (NodeId id{0}; id.index < ast.size(); ++id.index) {
    if (std::string why = forbidden_in(ast, id, target); !why.empty())
      return Proof{Result::Refused, std::move(why)};
  }
  // solc gets only what was read to its end, so it can be made to open no other file.
  if (!ast.diagnostics().empty()) {
    const syntax::Diagnostic& error = ast.diagnostics().front();
    return Proof{Result::DidNotCompile,
                 fmt::format("line {}: {}", ast.line(error.span.begin), error.message)};
  }
  for (const syntax::ImportPath& import : tree.imports) {
    if (auto verdict = vet_import(import.path, target)) return verdict;
  }
  if (tree.imports.empty() || !contains(syntax::without_comments(test), target.contract))
    return Proof{Result::Refused, "it never uses the contract"};
  return std::nullopt;
}

}  // namespace solassay::prove
