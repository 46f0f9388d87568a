#include "solidity/syntax/parser.h"

namespace solassay::syntax {

NodeId Parser::type() {
  const Nested nested(*this);
  NodeId result;
  if (is(Keyword::Elementary)) {
    result = elementary_type();
  } else if (is(Keyword::Mapping)) {
    result = mapping_type();
  } else if (is(Keyword::Function)) {
    result = function_type();
  } else {
    if (!is_name(token())) fail_expected("a type");
    result = path();
  }
  while (eat(TokenKind::LeftBracket)) {
    const NodeId length = is(TokenKind::RightBracket) ? NodeId{} : expression();
    expect(TokenKind::RightBracket);
    result = add(open_at(NodeKind::ArrayType, result), {result, length});
  }
  return result;
}

NodeId Parser::elementary_type() {
  const std::string_view word = token().text(text_);
  if (word == "byte") removed_in(8, "`byte`", "write `bytes1`");
  Node node = open(NodeKind::ElementaryType);
  node.name = advance();
  if (word == "payable" || (word == "address" && eat(Keyword::Payable))) {
    node.mutability = Mutability::Payable;
  }
  return add(node);
}

NodeId Parser::mapping_type() {
  const Node node = open(NodeKind::MappingType);
  advance();
  expect(TokenKind::LeftParen);
  const NodeId key = mapping_side();
  expect(TokenKind::FatArrow);
  const NodeId value = mapping_side();
  expect(TokenKind::RightParen);
  return add(node, {key, value});
}

NodeId Parser::mapping_side() {
  Node node = open(NodeKind::Variable);
  const NodeId declared = type();
  if (is_name(token())) added_in(8, "a name in a mapping");
  node.name = optional_name();
  return add(node, {declared, {}, {}});
}

NodeId Parser::function_type() {
  Node node = open(NodeKind::FunctionType);
  advance();
  const NodeId parameters = parenthesised(&Parser::parameter);
  // A second visibility, or `constant` after one mutability, is the variable's.
  while (true) {
    const bool may_mutate =
        node.mutability == Mutability::NonPayable && (series_ < 5 || !is(Keyword::Constant));
    const bool may_show =
        node.visibility == Visibility::Unstated && (is(Keyword::Internal) || is(Keyword::External));
    if (!(may_show && visibility(node)) && !(may_mutate && mutability(node))) break;
  }
  const NodeId returns = eat(Keyword::Returns) ? parenthesised(&Parser::parameter) : NodeId{};
  return add(node, {parameters, returns, {}, {}, {}});
}

NodeId Parser::path() {
  NodeId result = named_leaf(NodeKind::Identifier, name());
  while (eat(TokenKind::Dot)) {
    Node node = open_at(NodeKind::Member, result);
    node.name = name();
    result = add(node, {result});
  }
  return result;
}

}  // namespace solassay::syntax
