#include "solidity/syntax/parser.h"

namespace solassay::syntax {
namespace {

// Zero for a token that is no binary operator.
int precedence(TokenKind kind) {
  using enum TokenKind;
  // clang-format off
  switch (kind) {
    case PipePipe: return 1;
    case AmpAmp: return 2;
    case EqualEqual: case BangEqual: return 3;
    case Less: case LessEqual: case Greater: case GreaterEqual: return 4;
    case Pipe: return 5;
    case Caret: return 6;
    case Amp: return 7;
    case LessLess: case GreaterGreater: case GreaterGreaterGreater: return 8;
    case Plus: case Minus: return 9;
    case Star: case Slash: case Percent: return 10;
    case StarStar: return 11;
    default: return 0;
  }
  // clang-format on
}

bool is_unit(Keyword keyword, unsigned series) {
  using enum Keyword;
  // clang-format off
  switch (keyword) {
    case Wei: case Gwei: case Ether:
    case Seconds: case Minutes: case Hours: case Days: case Weeks: case Years: return true;
    case Finney: case Szabo: return series < 7;
    default: return false;
  }
  // clang-format on
}

}  // namespace

NodeId Parser::expression() {
  const Nested nested(*this);
  const NodeId left = binary(1);
  if (is(TokenKind::Equal) || compounded(token().kind) != TokenKind::End) {
    Node node = open_at(NodeKind::Assign, left);
    node.op = token().kind;
    advance();
    return add(node, {left, expression()});
  }
  if (!eat(TokenKind::Question)) return left;
  const NodeId then = expression();
  expect(TokenKind::Colon);
  const NodeId otherwise = expression();
  return add(open_at(NodeKind::Conditional, left), {left, then, otherwise});
}

NodeId Parser::binary(int least) {
  NodeId left = unary();
  for (int level = precedence(token().kind); level >= least; level = precedence(token().kind)) {
    const Nested nested(*this);
    Node node = open_at(NodeKind::Binary, left);
    node.op = token().kind;
    advance();
    // `a ** b ** c` groups to the right from 0.8 on.
    const bool groups_right = node.op == TokenKind::StarStar && series_ >= 8;
    left = add(node, {left, binary(groups_right ? level : level + 1)});
  }
  return left;
}

NodeId Parser::unary() {
  const bool is_prefix = is(TokenKind::Bang) || is(TokenKind::Minus) || is(TokenKind::Tilde) ||
                         is(TokenKind::PlusPlus) || is(TokenKind::MinusMinus) ||
                         is(TokenKind::Plus);
  if (!is_prefix && !is(Keyword::Delete)) return postfix(primary());
  if (is(TokenKind::Plus)) removed_in(5, "unary `+`", "leave it out");
  const Nested nested(*this);
  Node node = open(is_prefix ? NodeKind::Unary : NodeKind::Delete);
  if (is_prefix) node.op = token().kind;
  advance();
  return add(node, {unary()});
}

NodeId Parser::postfix(NodeId operand) {
  while (true) {
    if (eat(TokenKind::Dot)) {
      Node node = open_at(NodeKind::Member, operand);
      if (!is(TokenKind::Word)) fail_expected("a member's name");
      node.name = advance();
      operand = add(node, {operand});
    } else if (eat(TokenKind::LeftParen)) {
      operand = call(operand);
    } else if (eat(TokenKind::LeftBracket)) {
      operand = subscript(operand);
    } else if (is(TokenKind::LeftBrace) && peek(1).kind == TokenKind::Word &&
               peek(2).kind == TokenKind::Colon) {
      added_in(6, "a call option in braces");
      advance();
      const std::size_t mark = pending_.size();
      pending_.push_back(operand);
      separated(&Parser::named_argument, TokenKind::RightBrace);
      operand = add_pending(open_at(NodeKind::CallOptions, operand), mark);
    } else if (is(TokenKind::PlusPlus) || is(TokenKind::MinusMinus)) {
      Node node = open_at(NodeKind::Unary, operand);
      node.op = token().kind;
      node.set(Flag::Postfix);
      advance();
      return add(node, {operand});
    } else {
      return operand;
    }
  }
}

NodeId Parser::subscript(NodeId object) {
  const NodeId from = is(TokenKind::RightBracket) || is(TokenKind::Colon) ? NodeId{} : expression();
  if (!eat(TokenKind::Colon)) {
    expect(TokenKind::RightBracket);
    return add(open_at(NodeKind::Index, object), {object, from});
  }
  const NodeId to = is(TokenKind::RightBracket) ? NodeId{} : expression();
  expect(TokenKind::RightBracket);
  return add(open_at(NodeKind::Slice, object), {object, from, to});
}

NodeId Parser::call(NodeId callee) {
  Node node = open_at(NodeKind::Call, callee);
  const std::size_t mark = pending_.size();
  pending_.push_back(callee);
  if (eat(TokenKind::LeftBrace)) {
    node.set(Flag::Braced);
    separated(&Parser::named_argument, TokenKind::RightBrace);
    expect(TokenKind::RightParen);
  } else {
    separated(&Parser::expression, TokenKind::RightParen);
  }
  return add_pending(node, mark);
}

NodeId Parser::named_argument() {
  Node node = open(NodeKind::NamedArgument);
  node.name = name();
  expect(TokenKind::Colon);
  return add(node, {expression()});
}

NodeId Parser::primary() {
  if (is_name(token())) return named_leaf(NodeKind::Identifier, advance());
  if (is(TokenKind::Number)) return number();
  if (token().is_string()) return string();
  if (!is(TokenKind::LeftParen) && !is(TokenKind::LeftBracket)) return word_expression();
  const bool is_tuple = is(TokenKind::LeftParen);
  const Node node = open(is_tuple ? NodeKind::Tuple : NodeKind::ArrayLiteral);
  advance();
  const std::size_t mark = pending_.size();
  separated(is_tuple ? &Parser::expression_or_gap : &Parser::expression,
            is_tuple ? TokenKind::RightParen : TokenKind::RightBracket);
  return add_pending(node, mark);
}

NodeId Parser::word_expression() {
  if (is(Keyword::Elementary) || is(Keyword::Payable)) return elementary_type();
  if (is(Keyword::True) || is(Keyword::False)) {
    Node node = open(NodeKind::Bool);
    node.keyword = token().keyword;
    advance();
    return add(node);
  }
  const Node node = open(is(Keyword::New) ? NodeKind::New : NodeKind::TypeQuery);
  if (eat(Keyword::New)) return add(node, {type()});
  expect(Keyword::Type, "an expression");
  expect(TokenKind::LeftParen);
  const NodeId queried = type();
  expect(TokenKind::RightParen);
  return add(node, {queried});
}

NodeId Parser::expression_or_gap() {
  return is(TokenKind::Comma) || is(TokenKind::RightParen) ? NodeId{} : expression();
}

NodeId Parser::number() {
  Node node = open(NodeKind::Number);
  node.name = advance();
  if (is(TokenKind::Dot) && token().offset == node.name.end && !is_name(peek(1))) {
    removed_in(5, "a number that ends in `.`", "leave the dot out");
    advance();
  }
  if (is(Keyword::Years)) removed_in(5, "`years`", "write `365 days`");
  if (is_unit(token().keyword, series_)) {
    node.keyword = token().keyword;
    advance();
  }
  return add(node);
}

NodeId Parser::string() {
  Node node = open(NodeKind::String);
  node.op = token().kind;
  while (is(node.op)) advance();
  return add(node);
}

}  // namespace solassay::syntax
