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
  if (is(T::Equal) || compounded(token().kind) != T::End) {
    Node node = open_at(N::Assign, left);
    node.op = token().kind;
    advance();
    return add(node, {left, expression()});
  }
  if (!eat(T::Question)) return left;
  const NodeId then = expression();
  expect(T::Colon);
  const NodeId otherwise = expression();
  return add(open_at(N::Conditional, left), {left, then, otherwise});
}

NodeId Parser::binary(int least) {
  NodeId left = unary();
  for (int level = precedence(token().kind); level >= least; level = precedence(token().kind)) {
    const Nested nested(*this);
    Node node = open_at(N::Binary, left);
    node.op = token().kind;
    advance();
    // `a ** b ** c` groups to the right from 0.8 on.
    const bool groups_right = node.op == T::StarStar && series_ >= 8;
    left = add(node, {left, binary(groups_right ? level : level + 1)});
  }
  return left;
}

NodeId Parser::unary() {
  const bool is_prefix = is(T::Bang) || is(T::Minus) || is(T::Tilde) || is(T::PlusPlus) ||
                         is(T::MinusMinus) || is(T::Plus);
  if (!is_prefix && !is(K::Delete)) return postfix(primary());
  if (is(T::Plus)) removed_in(5, "unary `+`", "leave it out");
  const Nested nested(*this);
  Node node = open(is_prefix ? N::Unary : N::Delete);
  if (is_prefix) node.op = token().kind;
  advance();
  return add(node, {unary()});
}

NodeId Parser::postfix(NodeId operand) {
  while (true) {
    if (eat(T::Dot)) {
      Node node = open_at(N::Member, operand);
      if (!is(T::Word)) fail_expected("a member's name");
      node.name = advance();
      operand = add(node, {operand});
    } else if (eat(T::LeftParen)) {
      operand = call(operand);
    } else if (eat(T::LeftBracket)) {
      operand = subscript(operand);
    } else if (is(T::LeftBrace) && peek(1).kind == T::Word && peek(2).kind == T::Colon) {
      added_in(6, "a call option in braces");
      advance();
      const std::size_t mark = pending_.size();
      pending_.push_back(operand);
      separated(&Parser::named_argument, T::RightBrace);
      operand = add_pending(open_at(N::CallOptions, operand), mark);
    } else if (is(T::PlusPlus) || is(T::MinusMinus)) {
      Node node = open_at(N::Unary, operand);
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
  const NodeId from = is(T::RightBracket) || is(T::Colon) ? NodeId{} : expression();
  if (!eat(T::Colon)) {
    expect(T::RightBracket);
    return add(open_at(N::Index, object), {object, from});
  }
  const NodeId to = is(T::RightBracket) ? NodeId{} : expression();
  expect(T::RightBracket);
  return add(open_at(N::Slice, object), {object, from, to});
}

NodeId Parser::call(NodeId callee) {
  Node node = open_at(N::Call, callee);
  const std::size_t mark = pending_.size();
  pending_.push_back(callee);
  if (eat(T::LeftBrace)) {
    node.set(Flag::Braced);
    separated(&Parser::named_argument, T::RightBrace);
    expect(T::RightParen);
  } else {
    separated(&Parser::expression, T::RightParen);
  }
  return add_pending(node, mark);
}

NodeId Parser::named_argument() {
  Node node = open(N::NamedArgument);
  node.name = name();
  expect(T::Colon);
  return add(node, {expression()});
}

NodeId Parser::primary() {
  if (is_name(token())) return named_leaf(N::Identifier, advance());
  if (is(T::Number)) return number();
  if (token().is_string()) return string();
  if (!is(T::LeftParen) && !is(T::LeftBracket)) return word_expression();
  const bool is_tuple = is(T::LeftParen);
  const Node node = open(is_tuple ? N::Tuple : N::ArrayLiteral);
  advance();
  const std::size_t mark = pending_.size();
  separated(is_tuple ? &Parser::expression_or_gap : &Parser::expression,
            is_tuple ? T::RightParen : T::RightBracket);
  return add_pending(node, mark);
}

NodeId Parser::word_expression() {
  if (is(K::Elementary) || is(K::Payable)) return elementary_type();
  if (is(K::True) || is(K::False)) {
    Node node = open(N::Bool);
    node.keyword = token().keyword;
    advance();
    return add(node);
  }
  const Node node = open(is(K::New) ? N::New : N::TypeQuery);
  if (eat(K::New)) return add(node, {type()});
  expect(K::Type, "an expression");
  expect(T::LeftParen);
  const NodeId queried = type();
  expect(T::RightParen);
  return add(node, {queried});
}

NodeId Parser::expression_or_gap() {
  return is(T::Comma) || is(T::RightParen) ? NodeId{} : expression();
}

NodeId Parser::number() {
  Node node = open(N::Number);
  node.name = advance();
  if (is(T::Dot) && token().offset == node.name.end && !is_name(peek(1))) {
    removed_in(5, "a number that ends in `.`", "leave the dot out");
    advance();
  }
  if (is(K::Years)) removed_in(5, "`years`", "write `365 days`");
  if (is_unit(token().keyword, series_)) {
    node.keyword = token().keyword;
    advance();
  }
  return add(node);
}

NodeId Parser::string() {
  Node node = open(N::String);
  node.op = token().kind;
  while (is(node.op)) advance();
  return add(node);
}

}  // namespace solassay::syntax
