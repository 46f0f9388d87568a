#include <algorithm>
#include <array>

#include "rules/file.h"
#include "solidity/syntax/lexer.h"

namespace solassay::rules::deprecated {
namespace {

struct Word {
  std::string_view name;
  std::string_view instead;
  unsigned series = 4;  // From which version it is deprecated.
  unsigned patch = 0;
};

constexpr auto kWords = std::to_array<Word>({
    {"now", "`block.timestamp`"},
    {"sha3", "`keccak256`"},
    {"suicide", "`selfdestruct`"},
    {"callcode", "`delegatecall`"},
    {"gas", "`gasleft()` or `{gas: ...}`"},
    {"value", "`{value: ...}`", 6, 2},
    {"blockhash", "`blockhash()`"},
    {"difficulty", "`block.prevrandao`", 8, 18},
    {"selfdestruct", "a flag that turns the contract off", 8, 18},
});

void check_name(const File& file, NodeId id, Findings& out) {
  const Builtin builtin = file.program[id].builtin;
  if (builtin == Builtin::None || builtin == Builtin::Value ||
      (builtin == Builtin::Blockhash && file.ast.kind(id) == NodeKind::Identifier))
    return;
  const auto* word = std::ranges::find(kWords, file.ast.name(id), &Word::name);
  const syntax::Version version = file.source.version;
  if (word == kWords.end() || !version.since(word->series, word->patch) ||
      (builtin == Builtin::SetGas && !version.since(6, 2)))
    return;
  out.at(id, fmt::format("{} is deprecated; use {}", out.code(id), word->instead));
}

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeKind kind : {NodeKind::Identifier, NodeKind::Member}) {
    for (const NodeId id : file.nodes(kind)) check_name(file, id, out);
  }
  if (file.source.version.since(5)) return;
  for (const NodeId id : file.nodes(NodeKind::Throw))
    out.at(id, "`throw` is deprecated; use `revert`");
  for (const NodeId id : file.nodes(NodeKind::Variable)) {
    if (!ast.child(id)) out.at(id, "`var` is deprecated; write the type");
  }
  for (const NodeId id : file.nodes(NodeKind::Number)) {
    if (ast[id].keyword == Keyword::Years) out.at(id, "`years` is deprecated; count in `days`");
  }
  for (const NodeId id : file.nodes(NodeKind::Function)) {
    const NodeId body = ast.callable(id).body;
    const std::string_view header =
        ast.text({ast[id].span.begin, body ? ast[body].span.begin : ast[id].span.end});
    if (std::ranges::any_of(syntax::lex(header), [&](const syntax::Token& token) {
          return token.text(header) == "constant";
        }))
      out.at(id, "`constant` on a function is deprecated; use `view`");
    if (ast[id].keyword == Keyword::Constructor && ast.symbol(id) &&
        file.source.version.since(4, 22))
      out.at(id, "a constructor with the contract's name is deprecated; use `constructor`");
  }
  for (const NodeId id : file.nodes(NodeKind::ExpressionStatement)) {
    const NodeId call = ast.child(id);
    if (ast.kind(call) == NodeKind::Call &&
        file.program.type(ast.child(call)).calling == sema::Calling::Event &&
        file.source.version.since(4, 21))
      out.at(call, "an event without `emit` is deprecated");
  }
}

}  // namespace

extern const Rule kRule{
    .id = "deprecated",
    .defect = "8D",
    .severity = Severity::Low,
    .title = "A deprecated part of the language is used",
    .why = "Later compilers refuse it or give it another meaning.",
    .fix = "Use what has replaced it.",
    .bad = R"sol(
pragma solidity 0.6.12;
contract Clock { function read() external view returns (uint) { return now; } })sol",
    .good = R"sol(
pragma solidity 0.6.12;
contract Clock { function read() external view returns (uint) { return block.timestamp; } })sol",
    .on_file = check,
};

}  // namespace solassay::rules::deprecated
