#include "solidity/syntax/parser.h"

namespace solassay::syntax {

NodeId Parser::file_item() {
  contract_name_ = {};
  if (is(Keyword::Pragma)) return pragma();
  if (is(Keyword::Import)) return import();
  if (is(Keyword::Abstract) || is(Keyword::Contract) || is(Keyword::Interface) ||
      is(Keyword::Library))
    return contract();
  if (!is(TokenKind::Word) || is(Keyword::Modifier))
    fail_expected("a pragma, an import or a declaration");
  added_in(is(Keyword::Struct) || is(Keyword::Enum) ? 6 : 7, "a declaration outside a contract");
  return member();
}

NodeId Parser::member() {
  const bool has_parameters = peek(1).kind == TokenKind::LeftParen;
  switch (token().keyword) {
    case Keyword::Function:
      return has_parameters && at_function_typed_variable() ? state_variable() : function();
    case Keyword::Modifier:
      return function();
    case Keyword::Constructor:
    case Keyword::Fallback:
    case Keyword::Receive:
      return has_parameters ? function() : state_variable();
    case Keyword::Struct:
      return structure();
    case Keyword::Enum:
      return enumeration();
    case Keyword::Type:
      return value_type();
    case Keyword::Using:
      return using_directive();
    case Keyword::Event:
      return event_or_error(NodeKind::Event);
    case Keyword::Error:
      return peek(2).kind == TokenKind::LeftParen ? event_or_error(NodeKind::Error)
                                                  : state_variable();
    default:
      if (!is(TokenKind::Word)) fail_expected("a declaration");
      return state_variable();
  }
}

// `function () external f;` declares a variable, and `function () external m {}` is the fallback
// function of 0.4 and 0.5.
bool Parser::at_function_typed_variable() const {
  std::size_t depth = 0;
  for (std::size_t ahead = 1;; ++ahead) {
    const TokenKind kind = peek(ahead).kind;
    if (kind == TokenKind::LeftParen) ++depth;
    if (kind == TokenKind::RightParen && depth > 0) --depth;
    if (kind == TokenKind::End || kind == TokenKind::LeftBrace) return false;
    if (kind == TokenKind::Equal && depth == 0) return true;
    if (kind == TokenKind::Semicolon) return is_name(peek(ahead - 1));
  }
}

NodeId Parser::pragma() {
  const Node node = open(NodeKind::Pragma);
  advance();
  if (!is(TokenKind::PragmaText)) fail_expected("the text of a pragma");
  while (is(TokenKind::PragmaText)) advance();
  semicolon();
  return add(node);
}

NodeId Parser::import() {
  Node node = open(NodeKind::Import);
  advance();
  const std::size_t mark = pending_.size();
  pending_.emplace_back();
  NodeId file;
  if (is(TokenKind::String)) {
    file = import_path();
    if (eat(Keyword::As)) node.name = name();
  } else {
    if (eat(TokenKind::Star)) {
      expect(Keyword::As, "`as`");
      node.name = name();
    } else {
      if (!eat(TokenKind::LeftBrace)) fail_expected("a path in quotes, `{` or `*`");
      node.set(Flag::Braced);
      separated(&Parser::import_name, TokenKind::RightBrace);
    }
    expect(Keyword::From, "`from`");
    file = import_path();
  }
  semicolon();
  pending_[mark] = file;
  const Span literal = tree_.nodes[file].span;
  const NodeId id = add_pending(node, mark);
  tree_.imports.push_back(
      {id, string_value(text_.substr(literal.begin, literal.end - literal.begin))});
  return id;
}

NodeId Parser::import_path() {
  if (!is(TokenKind::String)) fail_expected("a path in quotes");
  return string();
}

NodeId Parser::import_name() {
  Node node = open(NodeKind::ImportName);
  node.name = name();
  const NodeId original = named_leaf(NodeKind::Identifier, node.name);
  if (eat(Keyword::As)) node.name = name();
  return add(node, {original});
}

NodeId Parser::contract() {
  const std::size_t errors = errors_;
  Node node = open(NodeKind::Contract);
  if (is(Keyword::Abstract)) added_in(6, "`abstract`");
  if (eat(Keyword::Abstract)) node.set(Flag::Abstract);
  if (!is(Keyword::Contract) && !is(Keyword::Interface) && !is(Keyword::Library))
    fail_expected("`contract`");
  node.keyword = token().keyword;
  advance();
  contract_name_ = token().text(text_);
  node.name = name();

  NodeId bases;
  NodeId layout;
  while (true) {
    if (!bases && eat(Keyword::Is)) {
      bases = bare_list(&Parser::invocation);
    } else if (!layout && is(Keyword::Layout)) {
      added_in(8, "a storage layout");
      advance();
      expect(Keyword::At, "`at`");
      layout = expression();
    } else {
      break;
    }
  }
  const Node list = open(NodeKind::List);
  const std::size_t mark = pending_.size();
  braced(&Parser::member);
  const NodeId members = add_pending(list, mark);
  if (errors_ > errors) node.set(Flag::Broken);
  return add(node, {bases, layout, members});
}

NodeId Parser::invocation() {
  const Node node = open(NodeKind::Invocation);
  const NodeId invoked = path();
  return add(node,
             {invoked, is(TokenKind::LeftParen) ? parenthesised(&Parser::expression) : NodeId{}});
}

NodeId Parser::using_directive() {
  Node node = open(NodeKind::Using);
  advance();
  if (is(TokenKind::LeftBrace)) added_in(8, "`using` with a list of functions");
  if (eat(TokenKind::LeftBrace)) node.set(Flag::Braced);
  const NodeId entries = bare_list(&Parser::using_entry);
  if (node.has(Flag::Braced)) expect(TokenKind::RightBrace);
  expect(Keyword::For, "`for`");
  const NodeId target = eat(TokenKind::Star) ? NodeId{} : type();
  if (eat(Keyword::Global)) node.set(Flag::Global);
  semicolon();
  return add(node, {entries, target});
}

NodeId Parser::using_entry() {
  Node node = open(NodeKind::UsingEntry);
  const NodeId function = path();
  if (eat(Keyword::As)) {
    node.op = token().kind;
    if (node.op < TokenKind::EqualEqual || node.op > TokenKind::Tilde) fail_expected("an operator");
    advance();
  }
  return add(node, {function});
}

NodeId Parser::structure() {
  Node node = open(NodeKind::Struct);
  advance();
  node.name = name();
  const std::size_t mark = pending_.size();
  braced(&Parser::field);
  return add_pending(node, mark);
}

NodeId Parser::field() {
  Node node = open(NodeKind::Variable);
  const NodeId declared = type();
  node.name = name();
  const NodeId id = add(node, {declared, {}, {}});
  semicolon();
  return id;
}

NodeId Parser::enumeration() {
  Node node = open(NodeKind::Enum);
  advance();
  node.name = name();
  const std::size_t mark = pending_.size();
  expect(TokenKind::LeftBrace);
  separated(&Parser::enum_value, TokenKind::RightBrace);
  return add_pending(node, mark);
}

NodeId Parser::enum_value() { return named_leaf(NodeKind::EnumValue, name()); }

NodeId Parser::value_type() {
  added_in(8, "a user-defined value type");
  Node node = open(NodeKind::ValueType);
  advance();
  node.name = name();
  expect(Keyword::Is, "`is`");
  const NodeId underlying = type();
  semicolon();
  return add(node, {underlying});
}

NodeId Parser::state_variable() {
  Node node = open(NodeKind::Variable);
  if (is(Keyword::Var)) removed_in(5, "`var`", "write the type");
  const NodeId declared = eat(Keyword::Var) ? NodeId{} : type();
  NodeId overridden;
  while (true) {
    // `transient` is a name where nothing follows it.
    const bool is_last = peek(1).kind == TokenKind::Semicolon || peek(1).kind == TokenKind::Equal;
    if (eat(Keyword::Constant)) {
      node.mutability = Mutability::Constant;
    } else if (series_ >= 6 && eat(Keyword::Immutable)) {
      node.mutability = Mutability::Immutable;
    } else if (series_ >= 8 && !is_last && eat(Keyword::Transient)) {
      node.location = DataLocation::Transient;
    } else if (!visibility(node) && !overrides(overridden)) {
      break;
    }
  }
  node.name = name();
  const NodeId value = eat(TokenKind::Equal) ? expression() : NodeId{};
  const NodeId id = add(node, {declared, value, overridden});
  semicolon();
  return id;
}

}  // namespace solassay::syntax
