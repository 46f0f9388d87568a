#include "solidity/syntax/parser.h"

namespace solassay::syntax {

NodeId Parser::assembly() {
  const Node node = open(NodeKind::Assembly);
  advance();
  eat(TokenKind::String);  // "evmasm"
  if (eat(TokenKind::LeftParen)) {
    do {
      if (!eat(TokenKind::String)) fail_expected("a flag such as \"memory-safe\"");
    } while (eat(TokenKind::Comma));
    expect(TokenKind::RightParen);
  }
  return add(node, {yul_block()});
}

// Yul has no semicolons at which to go on, so an error costs the whole `assembly` statement.
NodeId Parser::yul_block() {
  const Node node = open(NodeKind::YulBlock);
  const std::size_t mark = pending_.size();
  expect(TokenKind::LeftBrace);
  while (!eat(TokenKind::RightBrace)) pending_.push_back(yul_statement());
  return add_pending(node, mark);
}

// Old compilers read `:=` and `->` as two tokens each, so a space may part them.
bool Parser::eat_pair(TokenKind whole, TokenKind first, TokenKind second) {
  if (eat(whole)) return true;
  return is(first) && peek(1).kind == second && eat(first) && eat(second);
}

NodeId Parser::yul_statement() {
  const Nested nested(*this);
  if (is(TokenKind::LeftBrace)) return yul_block();
  Node node = open(NodeKind::Invalid);
  const auto keyword = [&](NodeKind kind) {
    node.kind = kind;
    advance();
  };
  switch (token().keyword) {
    case Keyword::Let:
      return yul_let();
    case Keyword::Switch:
      return yul_switch();
    case Keyword::Function:
      return yul_function();
    case Keyword::If:
      keyword(NodeKind::YulIf);
      return add(node, {yul_expression(), yul_block()});
    case Keyword::For:
      keyword(NodeKind::YulFor);
      return add(node, {yul_block(), yul_expression(), yul_block(), yul_block()});
    case Keyword::Break:
    case Keyword::Continue:
      keyword(is(Keyword::Break) ? NodeKind::Break : NodeKind::Continue);
      return add(node);
    case Keyword::Leave:
      if (series_ < 6) break;
      keyword(NodeKind::YulLeave);
      return add(node);
    default:
      break;
  }
  return yul_assignment_or_expression();
}

NodeId Parser::yul_assignment_or_expression() {
  const Node assignment = open(NodeKind::YulAssign);
  if (is(TokenKind::Equal) && peek(1).kind == TokenKind::Colon) {
    removed_in(5, "`=:`", "assign with `:=`");
    at_ += 2;
    return add(assignment, {bare_list(&Parser::yul_name), {}});
  }
  if (is(TokenKind::Word) && peek(1).kind == TokenKind::Colon && peek(2).kind != TokenKind::Equal) {
    removed_in(5, "the label in assembly", "use `if`, `switch` or `for`");
    const NodeId label = named_leaf(NodeKind::YulLabel, advance());
    advance();
    return label;
  }
  std::size_t ahead = 1;
  while (peek(ahead).kind == TokenKind::Dot) ahead += 2;
  const TokenKind after = peek(ahead).kind;
  if (is(TokenKind::Word) &&
      (after == TokenKind::ColonEqual || after == TokenKind::Colon || after == TokenKind::Comma)) {
    const NodeId targets = bare_list(&Parser::yul_name);
    if (!eat_pair(TokenKind::ColonEqual, TokenKind::Colon, TokenKind::Equal))
      fail_expected(TokenKind::ColonEqual);
    return add(assignment, {targets, yul_expression()});
  }
  // Until 0.6, an instruction without arguments needs no parentheses.
  if (series_ >= 6 && after != TokenKind::LeftParen) fail_expected("a Yul statement");
  return yul_expression();
}

NodeId Parser::yul_let() {
  const Node node = open(NodeKind::YulLet);
  advance();
  const NodeId variables = bare_list(&Parser::yul_variable);
  const bool has_value = eat_pair(TokenKind::ColonEqual, TokenKind::Colon, TokenKind::Equal);
  return add(node, {variables, has_value ? yul_expression() : NodeId{}});
}

NodeId Parser::yul_switch() {
  const Node node = open(NodeKind::YulSwitch);
  advance();
  const std::size_t mark = pending_.size();
  pending_.push_back(yul_expression());
  if (!is(Keyword::Case) && !is(Keyword::Default)) fail_expected("`case` or `default`");
  while (is(Keyword::Case)) {
    const Node branch = open(NodeKind::YulCase);
    advance();
    pending_.push_back(add(branch, {yul_expression(), yul_block()}));
  }
  const Node branch = open(NodeKind::YulCase);
  if (eat(Keyword::Default)) pending_.push_back(add(branch, {{}, yul_block()}));
  return add_pending(node, mark);
}

NodeId Parser::yul_function() {
  Node node = open(NodeKind::YulFunction);
  advance();
  node.name = yul_word();
  const NodeId parameters = parenthesised(&Parser::yul_variable);
  const bool returns = eat_pair(TokenKind::Arrow, TokenKind::Minus, TokenKind::Greater);
  return add(node,
             {parameters, returns ? bare_list(&Parser::yul_variable) : NodeId{}, yul_block()});
}

NodeId Parser::yul_expression() {
  const Nested nested(*this);
  if (is(TokenKind::Number)) return named_leaf(NodeKind::Number, advance());
  if (token().is_string()) {
    Node node = open(NodeKind::String);
    node.op = token().kind;
    advance();
    return add(node);
  }
  if (is(Keyword::True) || is(Keyword::False)) return word_expression();
  if (!is(TokenKind::Word)) fail_expected("a Yul expression");
  std::size_t ahead = 1;
  while (peek(ahead).kind == TokenKind::Dot) ahead += 2;
  if (peek(ahead).kind != TokenKind::LeftParen) return yul_name();
  Node node = open(NodeKind::YulCall);
  node.name = yul_word();
  advance();
  const std::size_t mark = pending_.size();
  separated(&Parser::yul_expression, TokenKind::RightParen);
  return add_pending(node, mark);
}

NodeId Parser::yul_variable() { return named_leaf(NodeKind::YulVariable, yul_word()); }

NodeId Parser::yul_name() { return named_leaf(NodeKind::YulName, yul_word()); }

// Solidity's keywords are names here, and a name may hold dots.
Span Parser::yul_word() {
  if (!is(TokenKind::Word)) fail_expected("a name");
  Span word = advance();
  while (is(TokenKind::Dot) && peek(1).kind == TokenKind::Word) {
    advance();
    word.end = advance().end;
  }
  return word;
}

}  // namespace solassay::syntax
