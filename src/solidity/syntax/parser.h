#pragma once

#include <algorithm>
#include <exception>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "solidity/syntax/parse.h"

namespace solassay::syntax {

// Recursive descent for one breaking series. Use `parse`, which chooses the series.
class Parser {
 public:
  Parser(std::string_view text, std::span<const Token> tokens, unsigned series);
  Tree run();

 private:
  using Rule = NodeId (Parser::*)();

  // Unwinds to the statement or declaration that holds an error, which is already reported.
  struct Abandon : std::exception {};

  // Bounds recursion. `add` bounds the depth of what loops build, such as `a + b + ...`.
  class Nested {
   public:
    explicit Nested(Parser& parser) : parser_(parser) {
      if (parser.nesting_ >= limits::kNesting) parser.fail_too_deep();
      ++parser.nesting_;
    }
    ~Nested() { --parser_.nesting_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    Parser& parser_;
  };

  // Tokens.
  [[nodiscard]] const Token& token() const { return tokens_[at_]; }
  [[nodiscard]] const Token& peek(std::size_t ahead) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  [[nodiscard]] bool is(TokenKind kind) const { return token().kind == kind; }
  [[nodiscard]] bool is(Keyword keyword) const { return token().keyword == keyword; }
  [[nodiscard]] bool is_name(const Token& word) const {
    return word.kind == TokenKind::Word &&
           (word.keyword == Keyword::None || is_free_name(word.keyword, series_));
  }
  [[nodiscard]] Span here() const { return {token().offset, token().end()}; }
  [[nodiscard]] std::uint32_t last_end() const { return at_ == 0 ? 0 : tokens_[at_ - 1].end(); }
  Span advance() {
    const Span taken = here();
    at_ += is(TokenKind::End) ? 0U : 1U;
    return taken;
  }
  template <class Kind>
  bool eat(Kind kind) {
    if (!is(kind)) return false;
    advance();
    return true;
  }
  void expect(TokenKind kind) {
    if (!eat(kind)) fail_expected(kind);
  }
  void expect(Keyword keyword, std::string_view what);
  Span name();
  Span optional_name() { return is_name(token()) ? advance() : Span{}; }
  void semicolon();

  // Errors.
  void report(Diagnostic diagnostic);
  [[noreturn]] void fail_expected(TokenKind kind);
  [[noreturn]] void fail_expected(std::string_view what);
  [[noreturn]] void fail_too_deep();
  void added_in(unsigned series, std::string_view what);
  void removed_in(unsigned series, std::string_view what, std::string_view remedy);
  [[nodiscard]] bool at_contract() const;
  [[nodiscard]] bool at_callable() const;
  NodeId recovering(Rule rule);
  void skip_construct(std::size_t start, std::size_t error);
  // Pushes what `rule` reads between braces.
  void braced(Rule rule);

  // Nodes. Children of a number that is not fixed wait in `pending_`.
  [[nodiscard]] Node open(NodeKind kind) const { return {.kind = kind, .span = here()}; }
  [[nodiscard]] Node open_at(NodeKind kind, NodeId first) const {
    return {.kind = kind, .span = tree_.nodes[first].span};
  }
  NodeId add(Node node, std::span<const NodeId> children);
  NodeId add(const Node& node, std::initializer_list<NodeId> children = {}) {
    return add(node, std::span(children.begin(), children.size()));
  }
  NodeId add_pending(const Node& node, std::size_t mark);
  NodeId named_leaf(NodeKind kind, Span name) {
    return add({.kind = kind, .span = name, .name = name});
  }
  // Pushes what `rule` reads, with commas between, and takes `close`.
  void separated(Rule rule, TokenKind close);
  NodeId parenthesised(Rule rule);
  NodeId bare_list(Rule rule);

  // parse_declarations.cpp
  NodeId file_item();
  NodeId member();
  NodeId pragma();
  NodeId import();
  NodeId import_name();
  NodeId import_path();
  NodeId contract();
  NodeId invocation();
  NodeId using_directive();
  NodeId using_entry();
  NodeId structure();
  NodeId field();
  NodeId enumeration();
  NodeId enum_value();
  NodeId value_type();
  NodeId state_variable();
  [[nodiscard]] bool at_function_typed_variable() const;

  // parse_functions.cpp
  NodeId function();
  void function_name(Node& node);
  NodeId event_or_error(NodeKind kind);
  bool visibility(Node& node);
  bool mutability(Node& node);
  bool overrides(NodeId& list);
  NodeId parameter();

  // parse_types.cpp
  NodeId type();
  NodeId elementary_type();
  NodeId mapping_type();
  NodeId mapping_side();
  NodeId function_type();
  NodeId path();

  // parse_statements.cpp
  NodeId block();
  NodeId statement();
  NodeId if_statement();
  NodeId while_statement();
  NodeId do_statement();
  NodeId for_statement();
  NodeId try_statement();
  NodeId keyword_statement(NodeKind kind, bool has_operand);
  NodeId condition();
  NodeId simple_statement();
  [[nodiscard]] bool at_variable(std::size_t ahead) const;
  NodeId declaration();
  NodeId declared_or_gap();
  NodeId inferred_or_gap();

  // parse_expressions.cpp
  NodeId expression();
  NodeId binary(int least);
  NodeId unary();
  NodeId postfix(NodeId operand);
  NodeId subscript(NodeId object);
  NodeId call(NodeId callee);
  NodeId named_argument();
  NodeId primary();
  NodeId word_expression();
  NodeId expression_or_gap();
  NodeId number();
  NodeId string();

  // parse_yul.cpp
  NodeId assembly();
  NodeId yul_block();
  NodeId yul_statement();
  NodeId yul_let();
  NodeId yul_switch();
  NodeId yul_function();
  NodeId yul_assignment_or_expression();
  NodeId yul_expression();
  NodeId yul_variable();
  NodeId yul_name();
  Span yul_word();
  bool eat_pair(TokenKind whole, TokenKind first, TokenKind second);

  std::string_view text_;
  std::span<const Token> tokens_;
  unsigned series_;
  std::size_t at_ = 0;
  std::size_t nesting_ = 0;
  std::size_t errors_ = 0;
  std::string_view contract_name_;  // Empty outside a contract.
  bool in_modifier_ = false;
  Tree tree_;
  Table<NodeId, std::uint16_t> depths_;
  std::vector<NodeId> pending_;
};

}  // namespace solassay::syntax
