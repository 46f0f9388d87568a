#include "solidity/syntax/parser.h"

namespace solassay::syntax {

NodeId Parser::file_item() {
  contract_name_ = {};
  if (is(K::Pragma)) return pragma();
  if (is(K::Import)) return import();
  if (is(K::Abstract) || is(K::Contract) || is(K::Interface) || is(K::Library)) return contract();
  if (!is(T::Word) || is(K::Modifier)) fail_expected("a pragma, an import or a declaration");
  added_in(is(K::Struct) || is(K::Enum) ? 6 : 7, "a declaration outside a contract");
  return member();
}

NodeId Parser::member() {
  const bool has_parameters = peek(1).kind == T::LeftParen;
  switch (token().keyword) {
    case K::Function:
      return has_parameters && at_function_typed_variable() ? state_variable() : function();
    case K::Modifier:
      return function();
    case K::Constructor:
    case K::Fallback:
    case K::Receive:
      return has_parameters ? function() : state_variable();
    case K::Struct:
      return structure();
    case K::Enum:
      return enumeration();
    case K::Type:
      return value_type();
    case K::Using:
      return using_directive();
    case K::Event:
      return event_or_error(N::Event);
    case K::Error:
      return peek(2).kind == T::LeftParen ? event_or_error(N::Error) : state_variable();
    default:
      if (!is(T::Word)) fail_expected("a declaration");
      return state_variable();
  }
}

// `function () external f;` declares a variable, and `function () external m {}` is the fallback
// function of 0.4 and 0.5.
bool Parser::at_function_typed_variable() const {
  std::size_t depth = 0;
  for (std::size_t ahead = 1;; ++ahead) {
    const T kind = peek(ahead).kind;
    if (kind == T::LeftParen) ++depth;
    if (kind == T::RightParen && depth > 0) --depth;
    if (kind == T::End || kind == T::LeftBrace) return false;
    if (kind == T::Equal && depth == 0) return true;
    if (kind == T::Semicolon) return is_name(peek(ahead - 1));
  }
}

NodeId Parser::pragma() {
  const Node node = open(N::Pragma);
  advance();
  if (!is(T::PragmaText)) fail_expected("the text of a pragma");
  while (is(T::PragmaText)) advance();
  semicolon();
  return add(node);
}

NodeId Parser::import() {
  Node node = open(N::Import);
  advance();
  const std::size_t mark = pending_.size();
  pending_.emplace_back();
  NodeId file;
  if (is(T::String)) {
    file = import_path();
    if (eat(K::As)) node.name = name();
  } else {
    if (eat(T::Star)) {
      expect(K::As, "`as`");
      node.name = name();
    } else {
      if (!eat(T::LeftBrace)) fail_expected("a path in quotes, `{` or `*`");
      node.set(Flag::Braced);
      separated(&Parser::import_name, T::RightBrace);
    }
    expect(K::From, "`from`");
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
  if (!is(T::String)) fail_expected("a path in quotes");
  return string();
}

NodeId Parser::import_name() {
  Node node = open(N::ImportName);
  node.name = name();
  const NodeId original = named_leaf(N::Identifier, node.name);
  if (eat(K::As)) node.name = name();
  return add(node, {original});
}

NodeId Parser::contract() {
  const std::size_t errors = errors_;
  Node node = open(N::Contract);
  if (is(K::Abstract)) added_in(6, "`abstract`");
  if (eat(K::Abstract)) node.set(Flag::Abstract);
  if (!is(K::Contract) && !is(K::Interface) && !is(K::Library)) fail_expected("`contract`");
  node.keyword = token().keyword;
  advance();
  contract_name_ = token().text(text_);
  node.name = name();

  NodeId bases;
  NodeId layout;
  while (true) {
    if (!bases && eat(K::Is)) {
      bases = bare_list(&Parser::invocation);
    } else if (!layout && is(K::Layout)) {
      added_in(8, "a storage layout");
      advance();
      expect(K::At, "`at`");
      layout = expression();
    } else {
      break;
    }
  }
  const Node list = open(N::List);
  const std::size_t mark = pending_.size();
  braced(&Parser::member);
  const NodeId members = add_pending(list, mark);
  if (errors_ > errors) node.set(Flag::Broken);
  return add(node, {bases, layout, members});
}

NodeId Parser::invocation() {
  const Node node = open(N::Invocation);
  const NodeId invoked = path();
  return add(node, {invoked, is(T::LeftParen) ? parenthesised(&Parser::expression) : NodeId{}});
}

NodeId Parser::using_directive() {
  Node node = open(N::Using);
  advance();
  if (is(T::LeftBrace)) added_in(8, "`using` with a list of functions");
  if (eat(T::LeftBrace)) node.set(Flag::Braced);
  const NodeId entries = bare_list(&Parser::using_entry);
  if (node.has(Flag::Braced)) expect(T::RightBrace);
  expect(K::For, "`for`");
  const NodeId target = eat(T::Star) ? NodeId{} : type();
  if (eat(K::Global)) node.set(Flag::Global);
  semicolon();
  return add(node, {entries, target});
}

NodeId Parser::using_entry() {
  Node node = open(N::UsingEntry);
  const NodeId function = path();
  if (eat(K::As)) {
    node.op = token().kind;
    if (node.op < T::EqualEqual || node.op > T::Tilde) fail_expected("an operator");
    advance();
  }
  return add(node, {function});
}

NodeId Parser::structure() {
  Node node = open(N::Struct);
  advance();
  node.name = name();
  const std::size_t mark = pending_.size();
  braced(&Parser::field);
  return add_pending(node, mark);
}

NodeId Parser::field() {
  Node node = open(N::Variable);
  const NodeId declared = type();
  node.name = name();
  const NodeId id = add(node, {declared, {}, {}});
  semicolon();
  return id;
}

NodeId Parser::enumeration() {
  Node node = open(N::Enum);
  advance();
  node.name = name();
  const std::size_t mark = pending_.size();
  expect(T::LeftBrace);
  separated(&Parser::enum_value, T::RightBrace);
  return add_pending(node, mark);
}

NodeId Parser::enum_value() { return named_leaf(N::EnumValue, name()); }

NodeId Parser::value_type() {
  added_in(8, "a user-defined value type");
  Node node = open(N::ValueType);
  advance();
  node.name = name();
  expect(K::Is, "`is`");
  const NodeId underlying = type();
  semicolon();
  return add(node, {underlying});
}

NodeId Parser::state_variable() {
  Node node = open(N::Variable);
  if (is(K::Var)) removed_in(5, "`var`", "write the type");
  const NodeId declared = eat(K::Var) ? NodeId{} : type();
  NodeId overridden;
  while (true) {
    // `transient` is a name where nothing follows it.
    const bool is_last = peek(1).kind == T::Semicolon || peek(1).kind == T::Equal;
    if (eat(K::Constant)) {
      node.mutability = Mutability::Constant;
    } else if (series_ >= 6 && eat(K::Immutable)) {
      node.mutability = Mutability::Immutable;
    } else if (series_ >= 8 && !is_last && eat(K::Transient)) {
      node.location = DataLocation::Transient;
    } else if (!visibility(node) && !overrides(overridden)) {
      break;
    }
  }
  node.name = name();
  const NodeId value = eat(T::Equal) ? expression() : NodeId{};
  const NodeId id = add(node, {declared, value, overridden});
  semicolon();
  return id;
}

}  // namespace solassay::syntax
