#include "solidity/syntax/parser.h"

namespace solassay::syntax {

NodeId Parser::block() {
  Node node = open(N::Block);
  if (eat(K::Unchecked)) node.set(Flag::Unchecked);
  const std::size_t mark = pending_.size();
  braced(&Parser::statement);
  return add_pending(node, mark);
}

NodeId Parser::statement() {
  const Nested nested(*this);
  if (is(T::LeftBrace)) return block();
  switch (token().keyword) {
    case K::If:
      return if_statement();
    case K::While:
      return while_statement();
    case K::Do:
      return do_statement();
    case K::For:
      return for_statement();
    case K::Try:
      return try_statement();
    case K::Assembly:
      return assembly();
    case K::Continue:
      return keyword_statement(N::Continue, false);
    case K::Break:
      return keyword_statement(N::Break, false);
    case K::Return:
      return keyword_statement(N::Return, peek(1).kind != T::Semicolon);
    case K::Throw:
      removed_in(5, "`throw`", "write `revert()`");
      return keyword_statement(N::Throw, false);
    case K::Emit:
      if (peek(1).kind != T::Word) break;
      return keyword_statement(N::Emit, true);
    case K::Revert:
      if (peek(1).kind != T::Word || (peek(2).kind != T::LeftParen && peek(2).kind != T::Dot))
        break;
      added_in(8, "`revert` with a custom error");
      return keyword_statement(N::Revert, true);
    case K::Unchecked:
      if (peek(1).kind != T::LeftBrace) break;
      added_in(8, "`unchecked`");
      return block();
    default:
      break;
  }
  if (in_modifier_ && token().text(text_) == "_" && peek(1).kind == T::Semicolon) {
    return keyword_statement(N::Placeholder, false);
  }
  const NodeId simple = simple_statement();
  semicolon();
  return simple;
}

NodeId Parser::keyword_statement(N kind, bool has_operand) {
  const Node node = open(kind);
  advance();
  const NodeId id = has_operand ? add(node, {expression()}) : add(node);
  semicolon();
  return id;
}

NodeId Parser::condition() {
  expect(T::LeftParen);
  const NodeId tested = expression();
  expect(T::RightParen);
  return tested;
}

NodeId Parser::if_statement() {
  const Node node = open(N::If);
  advance();
  return add(node, {condition(), statement(), eat(K::Else) ? statement() : NodeId{}});
}

NodeId Parser::while_statement() {
  const Node node = open(N::While);
  advance();
  return add(node, {condition(), statement()});
}

NodeId Parser::do_statement() {
  const Node node = open(N::DoWhile);
  advance();
  const NodeId body = statement();
  expect(K::While, "`while`");
  const NodeId tested = condition();
  semicolon();
  return add(node, {body, tested});
}

NodeId Parser::for_statement() {
  const Node node = open(N::For);
  advance();
  expect(T::LeftParen);
  const NodeId first = is(T::Semicolon) ? NodeId{} : simple_statement();
  expect(T::Semicolon);
  const NodeId tested = is(T::Semicolon) ? NodeId{} : expression();
  expect(T::Semicolon);
  const NodeId step = is(T::RightParen) ? NodeId{} : expression();
  expect(T::RightParen);
  return add(node, {first, tested, step, statement()});
}

NodeId Parser::try_statement() {
  added_in(6, "`try`");
  const Node node = open(N::Try);
  advance();
  const std::size_t mark = pending_.size();
  pending_.push_back(expression());
  const Node success = open(N::Clause);
  pending_.push_back(
      add(success, {eat(K::Returns) ? parenthesised(&Parser::parameter) : NodeId{}, block()}));
  do {
    Node clause = open(N::Clause);
    expect(K::Catch, "`catch`");
    clause.name = optional_name();
    pending_.push_back(
        add(clause, {is(T::LeftParen) ? parenthesised(&Parser::parameter) : NodeId{}, block()}));
  } while (is(K::Catch));
  return add_pending(node, mark);
}

NodeId Parser::simple_statement() {
  std::size_t ahead = 0;
  if (is(T::LeftParen)) {
    ahead = 1;
    while (peek(ahead).kind == T::Comma) ++ahead;
  }
  if (is(K::Var) || at_variable(ahead)) return declaration();
  const Node node = open(N::ExpressionStatement);
  return add(node, {expression()});
}

// `a.b[1] c` declares a variable, and `a.b[1] = c` does not: only a type has a word after it.
bool Parser::at_variable(std::size_t ahead) const {
  const Token& first = peek(ahead++);
  if (first.keyword == K::Mapping || first.keyword == K::Function) return true;
  if (first.keyword != K::Elementary && !is_name(first)) return false;
  while (peek(ahead).kind == T::Dot && peek(ahead + 1).kind == T::Word) ahead += 2;
  for (std::size_t depth = 0; depth > 0 || peek(ahead).kind == T::LeftBracket; ++ahead) {
    const T kind = peek(ahead).kind;
    if (kind == T::End || kind == T::Semicolon) return false;
    if (kind == T::LeftBracket) ++depth;
    if (kind == T::RightBracket) --depth;
  }
  return peek(ahead).kind == T::Word;
}

NodeId Parser::declaration() {
  Node node = open(N::Declaration);
  if (is(K::Var)) removed_in(5, "`var`", "write the type");
  const bool inferred = eat(K::Var);
  const Rule rule = inferred ? &Parser::inferred_or_gap : &Parser::declared_or_gap;
  NodeId variables;
  if (is(T::LeftParen)) {
    node.set(Flag::Parenthesised);
    variables = parenthesised(rule);
  } else {
    const Node list = open(N::List);
    const NodeId variable = (this->*rule)();
    if (!variable) fail_expected("a name");
    variables = add(list, {variable});
  }
  return add(node, {variables, eat(T::Equal) ? expression() : NodeId{}});
}

NodeId Parser::declared_or_gap() {
  if (is(T::Comma) || is(T::RightParen)) return {};
  const NodeId variable = parameter();
  if (tree_.nodes[variable].name.empty()) fail_expected("a name");
  return variable;
}

NodeId Parser::inferred_or_gap() {
  if (is(T::Comma) || is(T::RightParen)) return {};
  Node node = open(N::Variable);
  node.name = name();
  return add(node, {{}, {}, {}});
}

}  // namespace solassay::syntax
