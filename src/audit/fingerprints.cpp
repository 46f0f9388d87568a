#include "audit/fingerprints.h"

#include <unordered_map>

#include "base/hash.h"
#include "solidity/syntax/lexer.h"

namespace solassay::audit {

using syntax::Ast;
using syntax::NodeKind;

std::string tokens_of(std::string_view code) {
  std::string out;
  for (const syntax::Token& token : syntax::lex_code(code, 200)) {
    const std::string_view text = token.text(code);
    if (token.is_string()) {
      out += syntax::string_value(text);
    } else if (token.kind == syntax::TokenKind::Number) {
      out += lower(replace_all(text, "_", ""));
    } else if (token.kind != syntax::TokenKind::LeftBrace &&
               token.kind != syntax::TokenKind::RightBrace) {
      out += text == "uint256" || text == "int256" ? text.substr(0, text.size() - 3) : text;
    }
    if (!out.ends_with(' ')) out += ' ';
  }
  return out;
}

std::string signature_of(const Ast& ast, NodeId function) {
  if (ast.kind(function) != NodeKind::Function && ast.kind(function) != NodeKind::Modifier)
    return {};
  std::string out(ast.short_name(function));
  for (const NodeId parameter : ast.callable(function).parameters)
    out += "," + (ast.child(parameter) ? tokens_of(ast.text(ast.child(parameter))) : "");
  return out;
}

void give_fingerprints(const Ast& ast, std::vector<Finding>& findings) {
  std::unordered_map<std::string, std::size_t> seen;
  for (Finding& finding : findings) {
    const std::string key = finding.shape + finding.contract + "/" +
                            ast.files()[ast.position(finding.span.begin).file].path;
    finding.fingerprint = hash_of({key, std::to_string(seen[key]++)}).substr(0, 32);
  }
}

}  // namespace solassay::audit
