#include "solidity/syntax/parser.h"

#include <fmt/core.h>

#include "base/text.h"

namespace solassay::syntax {

Parser::Parser(std::string_view text, std::span<const Token> tokens, unsigned series)
    : text_(text), tokens_(tokens), series_(series) {
  tree_.nodes.reserve(tokens.size());
  tree_.children.reserve(tokens.size());
  depths_.reserve(tokens.size());
}

Tree Parser::run() {
  while (!is(TokenKind::End)) pending_.push_back(recovering(&Parser::file_item));
  Node root{.kind = NodeKind::SourceUnit};
  if (errors_ > 0) root.set(Flag::Broken);
  add_pending(root, 0);
  return std::move(tree_);
}

NodeId Parser::add(Node node, std::span<const NodeId> children) {
  std::uint16_t depth = 0;
  for (const NodeId child : children) {
    if (child) depth = std::max(depth, depths_[child]);
    tree_.children.push_back(child);
  }
  if (depth >= limits::kNesting && node.kind != NodeKind::SourceUnit) fail_too_deep();
  node.span.end = std::max(node.span.begin, last_end());
  node.child_count = static_cast<std::uint32_t>(children.size());
  node.first_child = static_cast<std::uint32_t>(tree_.children.size() - children.size());
  depths_.add(++depth);
  return tree_.nodes.add(node);
}

NodeId Parser::add_pending(const Node& node, std::size_t mark) {
  const NodeId id = add(node, std::span(pending_).subspan(mark));
  pending_.resize(mark);
  return id;
}

void Parser::separated(Rule rule, TokenKind close) {
  if (eat(close)) return;
  do {
    pending_.push_back((this->*rule)());
  } while (eat(TokenKind::Comma));
  if (!eat(close)) fail_expected(fmt::format("`,` or `{}`", spelling(close)));
}

NodeId Parser::parenthesised(Rule rule) {
  const Node list = open(NodeKind::List);
  const std::size_t mark = pending_.size();
  expect(TokenKind::LeftParen);
  separated(rule, TokenKind::RightParen);
  return add_pending(list, mark);
}

NodeId Parser::bare_list(Rule rule) {
  const Node list = open(NodeKind::List);
  const std::size_t mark = pending_.size();
  do {
    pending_.push_back((this->*rule)());
  } while (eat(TokenKind::Comma));
  return add_pending(list, mark);
}

void Parser::expect(Keyword keyword, std::string_view what) {
  if (!eat(keyword)) fail_expected(what);
}

Span Parser::name() {
  if (!is_name(token())) fail_expected("a name");
  return advance();
}

void Parser::semicolon() {
  if (eat(TokenKind::Semicolon)) return;
  // At the end of a line, nothing but the semicolon is likely to be wrong.
  const bool ends_line = contains(text_.substr(last_end(), token().offset - last_end()), "\n");
  if (!ends_line && !is(TokenKind::RightBrace)) fail_expected(TokenKind::Semicolon);
  report(
      {{last_end(), last_end()}, Problem::Syntax, "expected `;`", "add it at the end of the line"});
}

void Parser::report(Diagnostic diagnostic) {
  ++errors_;
  std::vector<Diagnostic>& all = tree_.diagnostics;
  if (all.size() > limits::kErrorsInFile) return;
  if (!all.empty() && all.back().span.begin == diagnostic.span.begin) return;
  all.push_back(std::move(diagnostic));
  if (all.size() < limits::kErrorsInFile) return;
  all.push_back({here(), Problem::Limit,
                 fmt::format("after {} errors, the rest of the file was not read", all.size()),
                 "mend the errors above"});
  at_ = tokens_.size() - 1;
}

void Parser::fail_expected(TokenKind kind) { fail_expected(fmt::format("`{}`", spelling(kind))); }

void Parser::fail_expected(std::string_view what) {
  const std::string found = printable(shorten(token().text(text_), 40));
  Diagnostic error{here(), Problem::Syntax, fmt::format("expected {}, found `{}`", what, found),
                   "correct the code here or just before"};
  if (is(TokenKind::End)) {
    error.span = {last_end(), last_end()};
    error.message = fmt::format("expected {}, found the end of the file", what);
  } else if (is(TokenKind::UnclosedString)) {
    error = {here(), Problem::Syntax, "the string is not closed", "add its closing quote"};
  } else if (is(TokenKind::UnclosedComment)) {
    error = {here(), Problem::Syntax, "the comment is not closed", "add `*/`"};
  } else if (is(TokenKind::Stray)) {
    error = {here(), Problem::Syntax, fmt::format("`{}` cannot stand in Solidity code", found),
             "remove it, or put it in a comment or a string"};
  }
  report(std::move(error));
  throw Abandon();
}

void Parser::fail_too_deep() {
  report({here(), Problem::Limit,
          fmt::format("the code is nested deeper than the limit of {}", limits::kNesting),
          "split it into several statements or functions"});
  throw Abandon();
}

void Parser::added_in(unsigned series, std::string_view what) {
  if (series_ >= series) return;
  report({here(), Problem::Version, fmt::format("{} needs Solidity 0.{}", what, series),
          "raise the version in `pragma solidity`"});
}

void Parser::removed_in(unsigned series, std::string_view what, std::string_view remedy) {
  if (series_ < series) return;
  report({here(), Problem::Version, fmt::format("{} was removed in Solidity 0.{}", what, series),
          std::string(remedy)});
}

bool Parser::at_contract() const {
  if (is(Keyword::Abstract)) return peek(1).keyword == Keyword::Contract;
  return (is(Keyword::Contract) || is(Keyword::Interface) || is(Keyword::Library)) &&
         is_name(peek(1)) &&
         (peek(2).kind == TokenKind::LeftBrace || peek(2).keyword == Keyword::Is);
}

bool Parser::at_callable() const {
  return (is(Keyword::Function) || is(Keyword::Modifier) || is(Keyword::Event)) &&
         is_name(peek(1)) && peek(2).kind == TokenKind::LeftParen;
}

NodeId Parser::recovering(Rule rule) {
  const std::size_t start = at_;
  const std::size_t nodes = tree_.nodes.size();
  const std::size_t children = tree_.children.size();
  const std::size_t pending = pending_.size();
  try {
    return (this->*rule)();
  } catch (const Abandon&) {
    tree_.nodes.resize(nodes);
    depths_.resize(nodes);
    tree_.children.resize(children);
    pending_.resize(pending);
    if (!is(TokenKind::End)) skip_construct(start, at_);
    return add({.span = {tokens_[start].offset}});
  }
}

// Goes to the end of the statement or declaration that begins at `start` and has an error at
// `error`, or to where another surely begins.
void Parser::skip_construct(std::size_t start, std::size_t error) {
  at_ = start;
  bool in_loop_header = is(Keyword::For);
  std::size_t braces = 0;
  do {
    const TokenKind kind = token().kind;
    advance();
    if (kind == TokenKind::LeftBrace) {
      ++braces;
      in_loop_header = false;
    }
    const bool closes = kind == TokenKind::RightBrace && braces == 1;
    if (kind == TokenKind::RightBrace && braces > 0) --braces;
    const bool goes_on = is(Keyword::Else) || is(Keyword::Catch) || is(Keyword::From) ||
                         is(Keyword::For) || is(TokenKind::LeftParen) ||
                         is(TokenKind::RightParen) || is(TokenKind::Semicolon);
    const bool ends =
        kind == TokenKind::Semicolon && braces == 0 && !in_loop_header && !is(Keyword::Else);
    if (at_ > error && (ends || (closes && !goes_on) || kind == TokenKind::UnclosedString)) {
      if (braces == 0) return;
    }
  } while (!is(TokenKind::End) && (at_ < error || !at_contract()) &&
           (at_ < error || braces > 0 || (!is(TokenKind::RightBrace) && !at_callable())));
}

void Parser::braced(Rule rule) {
  expect(TokenKind::LeftBrace);
  while (!eat(TokenKind::RightBrace)) {
    if (is(TokenKind::End) || at_contract() || (rule == &Parser::statement && at_callable())) {
      report({{last_end(), last_end()}, Problem::Syntax, "expected `}`", "close the block"});
      return;
    }
    pending_.push_back(recovering(rule));
  }
}

}  // namespace solassay::syntax
