#include "review/proofs/target.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/limits.h"
#include "review/context/program_facts.h"
#include "solidity/syntax/lexer.h"
#include "solidity/syntax/parser.h"

namespace solassay::review::proofs {
namespace {

using syntax::Ast;
using syntax::FileId;
using syntax::NodeKind;

}  // namespace

std::string resolved(const std::string& written) {
  // The test is one folder below the root, and only it can have a relative import.
  return written.starts_with('.') ? (fs::path("tests") / written).lexically_normal().string()
                                  : written;
}

Target::Target(const Ast& ast, FileId file, NodeId subject, const fs::path& root,
               const std::string& test)
    : version(ast.files()[file].version) {
  if (subject) {
    contract = ast.name(subject);
    is_deployable = ast[subject].keyword == syntax::Keyword::Contract &&
                    !ast[subject].has(syntax::Flag::Abstract);
  }
  std::vector<FileId> all{file};
  for (const syntax::ImportPath& import : test.size() > limits::kTestBytes
                                              ? std::vector<syntax::ImportPath>()
                                              : syntax::parse(test).imports) {
    for (const FileId id : ast.files().ids()) {
      if (std::ranges::count(all, id) == 0 &&
          context::plain_path(ast, id, root) == resolved(import.path))
        all.push_back(id);
    }
  }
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
      text += fmt::format(R"({}"{}")", ast.text({done, literal.begin}),
                          context::plain_path(ast, imported, root));
      done = literal.end;
    }
    text += ast.text({done, ast.files()[id].span.end});
    // A comment can change Forge's settings.
    files.push_back({context::plain_path(ast, id, root), syntax::without_comments(text)});
  }
}

}  // namespace solassay::review::proofs
