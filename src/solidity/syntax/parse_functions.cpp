#include "solidity/syntax/parser.h"

namespace solassay::syntax {

NodeId Parser::function() {
  const std::size_t errors = errors_;
  in_modifier_ = is(Keyword::Modifier);
  Node node = open(in_modifier_ ? NodeKind::Modifier : NodeKind::Function);
  const Span header = here();
  function_name(node);
  const bool is_bare = in_modifier_ && !is(TokenKind::LeftParen);
  const NodeId parameters = is_bare ? NodeId{} : parenthesised(&Parser::parameter);

  const Node list = open(NodeKind::List);
  const std::size_t mark = pending_.size();
  NodeId overridden;
  while (true) {
    if (series_ >= 6 && eat(Keyword::Virtual)) {
      node.set(Flag::Virtual);
    } else if (is_name(token())) {
      pending_.push_back(invocation());
    } else if (!visibility(node) && !mutability(node) && !overrides(overridden)) {
      break;
    }
  }
  const NodeId modifiers = pending_.size() > mark ? add_pending(list, mark) : NodeId{};
  const NodeId returns = eat(Keyword::Returns) ? parenthesised(&Parser::parameter) : NodeId{};
  if (!is(TokenKind::LeftBrace) && !is(TokenKind::Semicolon)) fail_expected("`{` or `;`");

  const bool needs_visibility = !in_modifier_ && !contract_name_.empty() &&
                                (node.keyword != Keyword::Constructor || series_ < 7);
  if (series_ >= 5 && needs_visibility && node.visibility == Visibility::Unstated) {
    report({header, Problem::Version, "the function states no visibility, which only 0.4 allows",
            "add `public`, `external`, `internal` or `private`"});
  }
  const NodeId body = eat(TokenKind::Semicolon) ? NodeId{} : block();
  if (errors_ > errors) node.set(Flag::Broken);
  return add(node, {parameters, returns, modifiers, overridden, body});
}

void Parser::function_name(Node& node) {
  node.keyword = token().keyword;
  if (is(Keyword::Fallback) || is(Keyword::Receive))
    added_in(6, "a `fallback` or `receive` function");
  advance();
  if (node.keyword == Keyword::Function && is(TokenKind::LeftParen)) {
    removed_in(6, "the function without a name", "write `fallback()` or `receive()`");
    node.keyword = Keyword::Fallback;
  } else if (node.keyword == Keyword::Function || node.keyword == Keyword::Modifier) {
    if (node.keyword == Keyword::Function && token().text(text_) == contract_name_) {
      removed_in(5, "the constructor with the contract's name", "write `constructor`");
      node.keyword = Keyword::Constructor;
    }
    node.name = name();
  }
}

NodeId Parser::event_or_error(NodeKind kind) {
  if (kind == NodeKind::Error) added_in(8, "a custom error");
  Node node = open(kind);
  advance();
  node.name = name();
  const NodeId parameters = parenthesised(&Parser::parameter);
  if (eat(Keyword::Anonymous)) node.set(Flag::Anonymous);
  semicolon();
  return add(node, {parameters, {}, {}, {}, {}});
}

bool Parser::visibility(Node& node) {
  // clang-format off
  switch (token().keyword) {
    case Keyword::Private: node.visibility = Visibility::Private; break;
    case Keyword::Internal: node.visibility = Visibility::Internal; break;
    case Keyword::Public: node.visibility = Visibility::Public; break;
    case Keyword::External: node.visibility = Visibility::External; break;
    default: return false;
  }
  // clang-format on
  advance();
  return true;
}

bool Parser::mutability(Node& node) {
  if (is(Keyword::Constant)) removed_in(5, "`constant` on a function", "write `view`");
  // clang-format off
  switch (token().keyword) {
    case Keyword::Pure: node.mutability = Mutability::Pure; break;
    case Keyword::View: case Keyword::Constant: node.mutability = Mutability::View; break;
    case Keyword::Payable: node.mutability = Mutability::Payable; break;
    default: return false;
  }
  // clang-format on
  advance();
  return true;
}

bool Parser::overrides(NodeId& list) {
  if (series_ < 6 || list || !is(Keyword::Override)) return false;
  const Node empty = open(NodeKind::List);
  advance();
  list = is(TokenKind::LeftParen) ? parenthesised(&Parser::path) : add(empty);
  return true;
}

// Also a local variable.
NodeId Parser::parameter() {
  Node node = open(NodeKind::Variable);
  const NodeId declared = type();
  while (true) {
    if (eat(Keyword::Memory)) {
      node.location = DataLocation::Memory;
    } else if (eat(Keyword::Storage)) {
      node.location = DataLocation::Storage;
    } else if (series_ >= 5 && eat(Keyword::Calldata)) {
      node.location = DataLocation::Calldata;
    } else if (eat(Keyword::Indexed)) {
      node.set(Flag::Indexed);
    } else {
      break;
    }
  }
  node.name = optional_name();
  return add(node, {declared, {}, {}});
}

}  // namespace solassay::syntax
