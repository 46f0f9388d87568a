#include "bench/cases/functions.h"

#include <algorithm>

#include "bench/cases/other_languages.h"
#include "solidity/syntax/lexer.h"

namespace solassay::bench {
namespace {

// `uint[] memory amounts, address to` as `uint256[],address`.
std::string types_in(std::string_view parameters) {
  std::string types;
  bool after_word = false;
  for (const syntax::Token& token : syntax::lex(parameters)) {
    const std::string_view text = token.text(parameters);
    const bool is_word = token.kind == syntax::TokenKind::Word;
    if (!token.is_comment() && (!is_word || !after_word)) types += text;
    if (text == "uint" || text == "int") types += "256";
    after_word = is_word || token.kind == syntax::TokenKind::RightBracket ||
                 token.kind == syntax::TokenKind::RightParen;
  }
  return types;
}

}  // namespace

bool FunctionLines::is_named(std::string_view text) const {
  const std::size_t open = text.find('(');
  const std::vector<std::string> words = split(text.substr(0, open), ".:");
  if (words.empty() || words.back() != name) return false;
  if (words.size() > 1 && !contract.empty() && words[words.size() - 2] != contract) return false;
  if (open == std::string_view::npos || !parameters) return true;
  return types_in(text.substr(open + 1, text.rfind(')') - open - 1)) == *parameters;
}

std::string FunctionLines::full_name() const {
  return (contract.empty() ? "" : contract + ".") + name +
         (parameters ? "(" + *parameters + ")" : "");
}

FunctionLines lines_of(const syntax::Ast& ast, NodeId function) {
  std::vector<std::string> types;
  for (const NodeId parameter : ast.callable(function).parameters)
    types.push_back(types_in(ast.text(parameter)));
  const NodeId contract = ast.contract_of(function);
  return {std::string(contract ? ast.name(contract) : ""), std::string(ast.short_name(function)),
          join(types, ","), ast.line(ast[function].span.begin),
          ast.line(ast[function].span.end - 1)};
}

std::vector<FunctionLines> functions_of(Language language, const std::string& text) {
  if (language != Language::Solidity) return functions_of_other(language, text);
  const syntax::Ast ast({{"", text, syntax::parse(text)}});
  std::vector<FunctionLines> found;
  for (NodeId id{0}; id.index < ast.size(); ++id.index) {
    const bool is_code =
        ast.kind(id) == syntax::NodeKind::Function || ast.kind(id) == syntax::NodeKind::Modifier;
    if (is_code && ast.callable(id).body) found.push_back(lines_of(ast, id));
  }
  return found;
}

}  // namespace solassay::bench
