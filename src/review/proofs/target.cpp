#include "review/proofs/target.h"

#include <fmt/core.h>
#include <algorithm>

#include "solidity/syntax/lexer.h"

namespace solassay::review::proofs {
namespace {

using syntax::Ast;
using syntax::FileId;
using syntax::NodeKind;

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

}  // namespace

Target::Target(const Ast& ast, FileId file, NodeId subject, const fs::path& root)
    : version(ast.files()[file].version) {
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
      const FileId imported = ast.kind(item) == NodeKind::Import ? ast.imported(item) : FileId{};
      if (!imported) continue;
      if (std::ranges::find(all, imported) == all.end()) all.push_back(imported);
      const Span literal = ast[ast.child(item)].span;
      text +=
          fmt::format(R"({}"{}")", ast.text({done, literal.begin}), path_of(ast, imported, root));
      done = literal.end;
    }
    text += ast.text({done, ast.files()[id].span.end});
    // A comment can change Forge's settings.
    files.push_back({path_of(ast, id, root), syntax::without_comments(text)});
  }
}

}  // namespace solassay::review::proofs
