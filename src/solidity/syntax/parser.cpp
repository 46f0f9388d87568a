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
  while (!is(T::End)) pending_.push_back(recovering(&Parser::file_item));
  Node root{.kind = N::SourceUnit};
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
  if (depth >= limits::kNesting && node.kind != N::SourceUnit) fail_too_deep();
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

void Parser::separated(Rule rule, T close) {
  if (eat(close)) return;
  do {
    pending_.push_back((this->*rule)());
  } while (eat(T::Comma));
  if (!eat(close)) fail_expected(fmt::format("`,` or `{}`", spelling(close)));
}

NodeId Parser::parenthesised(Rule rule) {
  const Node list = open(N::List);
  const std::size_t mark = pending_.size();
  expect(T::LeftParen);
  separated(rule, T::RightParen);
  return add_pending(list, mark);
}

NodeId Parser::bare_list(Rule rule) {
  const Node list = open(N::List);
  const std::size_t mark = pending_.size();
  do {
    pending_.push_back((this->*rule)());
  } while (eat(T::Comma));
  return add_pending(list, mark);
}

void Parser::expect(K keyword, std::string_view what) {
  if (!eat(keyword)) fail_expected(what);
}

Span Parser::name() {
  if (!is_name(token())) fail_expected("a name");
  return advance();
}

void Parser::semicolon() {
  if (eat(T::Semicolon)) return;
  // At the end of a line, nothing but the semicolon is likely to be wrong.
  const bool ends_line = contains(text_.substr(last_end(), token().offset - last_end()), "\n");
  if (!ends_line && !is(T::RightBrace)) fail_expected(T::Semicolon);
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

void Parser::fail_expected(T kind) { fail_expected(fmt::format("`{}`", spelling(kind))); }

void Parser::fail_expected(std::string_view what) {
  const std::string found = printable(shorten(token().text(text_), 40));
  Diagnostic error{here(), Problem::Syntax, fmt::format("expected {}, found `{}`", what, found),
                   "correct the code here or just before"};
  if (is(T::End)) {
    error.span = {last_end(), last_end()};
    error.message = fmt::format("expected {}, found the end of the file", what);
  } else if (is(T::UnclosedString)) {
    error = {here(), Problem::Syntax, "the string is not closed", "add its closing quote"};
  } else if (is(T::UnclosedComment)) {
    error = {here(), Problem::Syntax, "the comment is not closed", "add `*/`"};
  } else if (is(T::Stray)) {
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
  if (is(K::Abstract)) return peek(1).keyword == K::Contract;
  return (is(K::Contract) || is(K::Interface) || is(K::Library)) && is_name(peek(1)) &&
         (peek(2).kind == T::LeftBrace || peek(2).keyword == K::Is);
}

bool Parser::at_callable() const {
  return (is(K::Function) || is(K::Modifier) || is(K::Event)) && is_name(peek(1)) &&
         peek(2).kind == T::LeftParen;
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
    if (!is(T::End)) skip_construct(start, at_);
    return add({.span = {tokens_[start].offset}});
  }
}

// Goes to the end of the statement or declaration that begins at `start` and has an error at
// `error`, or to where another surely begins.
void Parser::skip_construct(std::size_t start, std::size_t error) {
  at_ = start;
  bool in_loop_header = is(K::For);
  std::size_t braces = 0;
  do {
    const T kind = token().kind;
    advance();
    if (kind == T::LeftBrace) {
      ++braces;
      in_loop_header = false;
    }
    const bool closes = kind == T::RightBrace && braces == 1;
    if (kind == T::RightBrace && braces > 0) --braces;
    const bool goes_on = is(K::Else) || is(K::Catch) || is(K::From) || is(K::For) ||
                         is(T::LeftParen) || is(T::RightParen) || is(T::Semicolon);
    const bool ends = kind == T::Semicolon && braces == 0 && !in_loop_header && !is(K::Else);
    if (at_ > error && (ends || (closes && !goes_on) || kind == T::UnclosedString)) {
      if (braces == 0) return;
    }
  } while (!is(T::End) && (at_ < error || !at_contract()) &&
           (at_ < error || braces > 0 || (!is(T::RightBrace) && !at_callable())));
}

void Parser::braced(Rule rule) {
  expect(T::LeftBrace);
  while (!eat(T::RightBrace)) {
    if (is(T::End) || at_contract() || (rule == &Parser::statement && at_callable())) {
      report({{last_end(), last_end()}, Problem::Syntax, "expected `}`", "close the block"});
      return;
    }
    pending_.push_back(recovering(rule));
  }
}

}  // namespace solassay::syntax
