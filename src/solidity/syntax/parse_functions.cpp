#include "solidity/syntax/parser.h"

namespace solassay::syntax {

NodeId Parser::function() {
  const std::size_t errors = errors_;
  in_modifier_ = is(K::Modifier);
  Node node = open(in_modifier_ ? N::Modifier : N::Function);
  const Span header = here();
  function_name(node);
  const bool is_bare = in_modifier_ && !is(T::LeftParen);
  const NodeId parameters = is_bare ? NodeId{} : parenthesised(&Parser::parameter);

  const Node list = open(N::List);
  const std::size_t mark = pending_.size();
  NodeId overridden;
  while (true) {
    if (series_ >= 6 && eat(K::Virtual)) {
      node.set(Flag::Virtual);
    } else if (is_name(token())) {
      pending_.push_back(invocation());
    } else if (!visibility(node) && !mutability(node) && !overrides(overridden)) {
      break;
    }
  }
  const NodeId modifiers = pending_.size() > mark ? add_pending(list, mark) : NodeId{};
  const NodeId returns = eat(K::Returns) ? parenthesised(&Parser::parameter) : NodeId{};
  if (!is(T::LeftBrace) && !is(T::Semicolon)) fail_expected("`{` or `;`");

  const bool needs_visibility =
      !in_modifier_ && !contract_name_.empty() && (node.keyword != K::Constructor || series_ < 7);
  if (series_ >= 5 && needs_visibility && node.visibility == Visibility::Unstated) {
    report({header, Problem::Version, "the function states no visibility, which only 0.4 allows",
            "add `public`, `external`, `internal` or `private`"});
  }
  const NodeId body = eat(T::Semicolon) ? NodeId{} : block();
  if (errors_ > errors) node.set(Flag::Broken);
  return add(node, {parameters, returns, modifiers, overridden, body});
}

void Parser::function_name(Node& node) {
  node.keyword = token().keyword;
  if (is(K::Fallback) || is(K::Receive)) added_in(6, "a `fallback` or `receive` function");
  advance();
  if (node.keyword == K::Function && is(T::LeftParen)) {
    removed_in(6, "the function without a name", "write `fallback()` or `receive()`");
    node.keyword = K::Fallback;
  } else if (node.keyword == K::Function || node.keyword == K::Modifier) {
    if (node.keyword == K::Function && token().text(text_) == contract_name_) {
      removed_in(5, "the constructor with the contract's name", "write `constructor`");
      node.keyword = K::Constructor;
    }
    node.name = name();
  }
}

NodeId Parser::event_or_error(N kind) {
  if (kind == N::Error) added_in(8, "a custom error");
  Node node = open(kind);
  advance();
  node.name = name();
  const NodeId parameters = parenthesised(&Parser::parameter);
  if (eat(K::Anonymous)) node.set(Flag::Anonymous);
  semicolon();
  return add(node, {parameters, {}, {}, {}, {}});
}

bool Parser::visibility(Node& node) {
  // clang-format off
  switch (token().keyword) {
    case K::Private: node.visibility = Visibility::Private; break;
    case K::Internal: node.visibility = Visibility::Internal; break;
    case K::Public: node.visibility = Visibility::Public; break;
    case K::External: node.visibility = Visibility::External; break;
    default: return false;
  }
  // clang-format on
  advance();
  return true;
}

bool Parser::mutability(Node& node) {
  if (is(K::Constant)) removed_in(5, "`constant` on a function", "write `view`");
  // clang-format off
  switch (token().keyword) {
    case K::Pure: node.mutability = Mutability::Pure; break;
    case K::View: case K::Constant: node.mutability = Mutability::View; break;
    case K::Payable: node.mutability = Mutability::Payable; break;
    default: return false;
  }
  // clang-format on
  advance();
  return true;
}

bool Parser::overrides(NodeId& list) {
  if (series_ < 6 || list || !is(K::Override)) return false;
  const Node empty = open(N::List);
  advance();
  list = is(T::LeftParen) ? parenthesised(&Parser::path) : add(empty);
  return true;
}

// Also a local variable.
NodeId Parser::parameter() {
  Node node = open(N::Variable);
  const NodeId declared = type();
  while (true) {
    if (eat(K::Memory)) {
      node.location = DataLocation::Memory;
    } else if (eat(K::Storage)) {
      node.location = DataLocation::Storage;
    } else if (series_ >= 5 && eat(K::Calldata)) {
      node.location = DataLocation::Calldata;
    } else if (eat(K::Indexed)) {
      node.set(Flag::Indexed);
    } else {
      break;
    }
  }
  node.name = optional_name();
  return add(node, {declared, {}, {}});
}

}  // namespace solassay::syntax
