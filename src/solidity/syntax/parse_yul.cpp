#include "solidity/syntax/parser.h"

namespace solassay::syntax {

NodeId Parser::assembly() {
  const Node node = open(N::Assembly);
  advance();
  eat(T::String);  // "evmasm"
  if (eat(T::LeftParen)) {
    do {
      if (!eat(T::String)) fail_expected("a flag such as \"memory-safe\"");
    } while (eat(T::Comma));
    expect(T::RightParen);
  }
  return add(node, {yul_block()});
}

// Yul has no semicolons at which to go on, so an error costs the whole `assembly` statement.
NodeId Parser::yul_block() {
  const Node node = open(N::YulBlock);
  const std::size_t mark = pending_.size();
  expect(T::LeftBrace);
  while (!eat(T::RightBrace)) pending_.push_back(yul_statement());
  return add_pending(node, mark);
}

// Old compilers read `:=` and `->` as two tokens each, so a space may part them.
bool Parser::eat_pair(T whole, T first, T second) {
  if (eat(whole)) return true;
  return is(first) && peek(1).kind == second && eat(first) && eat(second);
}

NodeId Parser::yul_statement() {
  const Nested nested(*this);
  if (is(T::LeftBrace)) return yul_block();
  Node node = open(N::Invalid);
  const auto keyword = [&](N kind) {
    node.kind = kind;
    advance();
  };
  switch (token().keyword) {
    case K::Let:
      return yul_let();
    case K::Switch:
      return yul_switch();
    case K::Function:
      return yul_function();
    case K::If:
      keyword(N::YulIf);
      return add(node, {yul_expression(), yul_block()});
    case K::For:
      keyword(N::YulFor);
      return add(node, {yul_block(), yul_expression(), yul_block(), yul_block()});
    case K::Break:
    case K::Continue:
      keyword(is(K::Break) ? N::Break : N::Continue);
      return add(node);
    case K::Leave:
      if (series_ < 6) break;
      keyword(N::YulLeave);
      return add(node);
    default:
      break;
  }
  return yul_assignment_or_expression();
}

NodeId Parser::yul_assignment_or_expression() {
  const Node assignment = open(N::YulAssign);
  if (is(T::Equal) && peek(1).kind == T::Colon) {
    removed_in(5, "`=:`", "assign with `:=`");
    at_ += 2;
    return add(assignment, {bare_list(&Parser::yul_name), {}});
  }
  if (is(T::Word) && peek(1).kind == T::Colon && peek(2).kind != T::Equal) {
    removed_in(5, "the label in assembly", "use `if`, `switch` or `for`");
    const NodeId label = named_leaf(N::YulLabel, advance());
    advance();
    return label;
  }
  std::size_t ahead = 1;
  while (peek(ahead).kind == T::Dot) ahead += 2;
  const T after = peek(ahead).kind;
  if (is(T::Word) && (after == T::ColonEqual || after == T::Colon || after == T::Comma)) {
    const NodeId targets = bare_list(&Parser::yul_name);
    if (!eat_pair(T::ColonEqual, T::Colon, T::Equal)) fail_expected(T::ColonEqual);
    return add(assignment, {targets, yul_expression()});
  }
  // Until 0.6, an instruction without arguments needs no parentheses.
  if (series_ >= 6 && after != T::LeftParen) fail_expected("a Yul statement");
  return yul_expression();
}

NodeId Parser::yul_let() {
  const Node node = open(N::YulLet);
  advance();
  const NodeId variables = bare_list(&Parser::yul_variable);
  const bool has_value = eat_pair(T::ColonEqual, T::Colon, T::Equal);
  return add(node, {variables, has_value ? yul_expression() : NodeId{}});
}

NodeId Parser::yul_switch() {
  const Node node = open(N::YulSwitch);
  advance();
  const std::size_t mark = pending_.size();
  pending_.push_back(yul_expression());
  if (!is(K::Case) && !is(K::Default)) fail_expected("`case` or `default`");
  while (is(K::Case)) {
    const Node branch = open(N::YulCase);
    advance();
    pending_.push_back(add(branch, {yul_expression(), yul_block()}));
  }
  const Node branch = open(N::YulCase);
  if (eat(K::Default)) pending_.push_back(add(branch, {{}, yul_block()}));
  return add_pending(node, mark);
}

NodeId Parser::yul_function() {
  Node node = open(N::YulFunction);
  advance();
  node.name = yul_word();
  const NodeId parameters = parenthesised(&Parser::yul_variable);
  const bool returns = eat_pair(T::Arrow, T::Minus, T::Greater);
  return add(node,
             {parameters, returns ? bare_list(&Parser::yul_variable) : NodeId{}, yul_block()});
}

NodeId Parser::yul_expression() {
  const Nested nested(*this);
  if (is(T::Number)) return named_leaf(N::Number, advance());
  if (token().is_string()) {
    Node node = open(N::String);
    node.op = token().kind;
    advance();
    return add(node);
  }
  if (is(K::True) || is(K::False)) return word_expression();
  if (!is(T::Word)) fail_expected("a Yul expression");
  std::size_t ahead = 1;
  while (peek(ahead).kind == T::Dot) ahead += 2;
  if (peek(ahead).kind != T::LeftParen) return yul_name();
  Node node = open(N::YulCall);
  node.name = yul_word();
  advance();
  const std::size_t mark = pending_.size();
  separated(&Parser::yul_expression, T::RightParen);
  return add_pending(node, mark);
}

NodeId Parser::yul_variable() { return named_leaf(N::YulVariable, yul_word()); }

NodeId Parser::yul_name() { return named_leaf(N::YulName, yul_word()); }

// Solidity's keywords are names here, and a name may hold dots.
Span Parser::yul_word() {
  if (!is(T::Word)) fail_expected("a name");
  Span word = advance();
  while (is(T::Dot) && peek(1).kind == T::Word) {
    advance();
    word.end = advance().end;
  }
  return word;
}

}  // namespace solassay::syntax
