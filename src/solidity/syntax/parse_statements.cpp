#include "solidity/syntax/parser.h"

namespace solassay::syntax {

NodeId Parser::block() {
  Node node = open(NodeKind::Block);
  if (eat(Keyword::Unchecked)) node.set(Flag::Unchecked);
  const std::size_t mark = pending_.size();
  braced(&Parser::statement);
  return add_pending(node, mark);
}

NodeId Parser::statement() {
  const Nested nested(*this);
  if (is(TokenKind::LeftBrace)) return block();
  switch (token().keyword) {
    case Keyword::If:
      return if_statement();
    case Keyword::While:
      return while_statement();
    case Keyword::Do:
      return do_statement();
    case Keyword::For:
      return for_statement();
    case Keyword::Try:
      return try_statement();
    case Keyword::Assembly:
      return assembly();
    case Keyword::Continue:
      return keyword_statement(NodeKind::Continue, false);
    case Keyword::Break:
      return keyword_statement(NodeKind::Break, false);
    case Keyword::Return:
      return keyword_statement(NodeKind::Return, peek(1).kind != TokenKind::Semicolon);
    case Keyword::Throw:
      removed_in(5, "`throw`", "write `revert()`");
      return keyword_statement(NodeKind::Throw, false);
    case Keyword::Emit:
      if (peek(1).kind != TokenKind::Word) break;
      return keyword_statement(NodeKind::Emit, true);
    case Keyword::Revert:
      if (peek(1).kind != TokenKind::Word ||
          (peek(2).kind != TokenKind::LeftParen && peek(2).kind != TokenKind::Dot))
        break;
      added_in(8, "`revert` with a custom error");
      return keyword_statement(NodeKind::Revert, true);
    case Keyword::Unchecked:
      if (peek(1).kind != TokenKind::LeftBrace) break;
      added_in(8, "`unchecked`");
      return block();
    default:
      break;
  }
  if (in_modifier_ && token().text(text_) == "_" && peek(1).kind == TokenKind::Semicolon) {
    return keyword_statement(NodeKind::Placeholder, false);
  }
  const NodeId simple = simple_statement();
  semicolon();
  return simple;
}

NodeId Parser::keyword_statement(NodeKind kind, bool has_operand) {
  const Node node = open(kind);
  advance();
  const NodeId id = has_operand ? add(node, {expression()}) : add(node);
  semicolon();
  return id;
}

NodeId Parser::condition() {
  expect(TokenKind::LeftParen);
  const NodeId tested = expression();
  expect(TokenKind::RightParen);
  return tested;
}

NodeId Parser::if_statement() {
  const Node node = open(NodeKind::If);
  advance();
  return add(node, {condition(), statement(), eat(Keyword::Else) ? statement() : NodeId{}});
}

NodeId Parser::while_statement() {
  const Node node = open(NodeKind::While);
  advance();
  return add(node, {condition(), statement()});
}

NodeId Parser::do_statement() {
  const Node node = open(NodeKind::DoWhile);
  advance();
  const NodeId body = statement();
  expect(Keyword::While, "`while`");
  const NodeId tested = condition();
  semicolon();
  return add(node, {body, tested});
}

NodeId Parser::for_statement() {
  const Node node = open(NodeKind::For);
  advance();
  expect(TokenKind::LeftParen);
  const NodeId first = is(TokenKind::Semicolon) ? NodeId{} : simple_statement();
  expect(TokenKind::Semicolon);
  const NodeId tested = is(TokenKind::Semicolon) ? NodeId{} : expression();
  expect(TokenKind::Semicolon);
  const NodeId step = is(TokenKind::RightParen) ? NodeId{} : expression();
  expect(TokenKind::RightParen);
  return add(node, {first, tested, step, statement()});
}

NodeId Parser::try_statement() {
  added_in(6, "`try`");
  const Node node = open(NodeKind::Try);
  advance();
  const std::size_t mark = pending_.size();
  pending_.push_back(expression());
  const Node success = open(NodeKind::Clause);
  pending_.push_back(add(
      success, {eat(Keyword::Returns) ? parenthesised(&Parser::parameter) : NodeId{}, block()}));
  do {
    Node clause = open(NodeKind::Clause);
    expect(Keyword::Catch, "`catch`");
    clause.name = optional_name();
    pending_.push_back(
        add(clause,
            {is(TokenKind::LeftParen) ? parenthesised(&Parser::parameter) : NodeId{}, block()}));
  } while (is(Keyword::Catch));
  return add_pending(node, mark);
}

NodeId Parser::simple_statement() {
  std::size_t ahead = 0;
  if (is(TokenKind::LeftParen)) {
    ahead = 1;
    while (peek(ahead).kind == TokenKind::Comma) ++ahead;
  }
  if (is(Keyword::Var) || at_variable(ahead)) return declaration();
  const Node node = open(NodeKind::ExpressionStatement);
  return add(node, {expression()});
}

// `a.b[1] c` declares a variable, and `a.b[1] = c` does not: only a type has a word after it.
bool Parser::at_variable(std::size_t ahead) const {
  const Token& first = peek(ahead++);
  if (first.keyword == Keyword::Mapping || first.keyword == Keyword::Function) return true;
  if (first.keyword != Keyword::Elementary && !is_name(first)) return false;
  while (peek(ahead).kind == TokenKind::Dot && peek(ahead + 1).kind == TokenKind::Word) ahead += 2;
  for (std::size_t depth = 0; depth > 0 || peek(ahead).kind == TokenKind::LeftBracket; ++ahead) {
    const TokenKind kind = peek(ahead).kind;
    if (kind == TokenKind::End || kind == TokenKind::Semicolon) return false;
    if (kind == TokenKind::LeftBracket) ++depth;
    if (kind == TokenKind::RightBracket) --depth;
  }
  return peek(ahead).kind == TokenKind::Word;
}

NodeId Parser::declaration() {
  Node node = open(NodeKind::Declaration);
  if (is(Keyword::Var)) removed_in(5, "`var`", "write the type");
  const bool inferred = eat(Keyword::Var);
  const Rule rule = inferred ? &Parser::inferred_or_gap : &Parser::declared_or_gap;
  NodeId variables;
  if (is(TokenKind::LeftParen)) {
    node.set(Flag::Parenthesised);
    variables = parenthesised(rule);
  } else {
    const Node list = open(NodeKind::List);
    const NodeId variable = (this->*rule)();
    if (!variable) fail_expected("a name");
    variables = add(list, {variable});
  }
  return add(node, {variables, eat(TokenKind::Equal) ? expression() : NodeId{}});
}

NodeId Parser::declared_or_gap() {
  if (is(TokenKind::Comma) || is(TokenKind::RightParen)) return {};
  const NodeId variable = parameter();
  if (tree_.nodes[variable].name.empty()) fail_expected("a name");
  return variable;
}

NodeId Parser::inferred_or_gap() {
  if (is(TokenKind::Comma) || is(TokenKind::RightParen)) return {};
  Node node = open(NodeKind::Variable);
  node.name = name();
  return add(node, {{}, {}, {}});
}

}  // namespace solassay::syntax
