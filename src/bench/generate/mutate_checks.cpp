// What a function demands of its input, its state and its calls.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/interfaces/standards.h"
#include "base/text.h"
#include "bench/generate/mutation.h"

namespace solassay::bench::generate {
namespace {

bool is_order(TokenKind op) {
  return op == TokenKind::Less || op == TokenKind::LessEqual || op == TokenKind::Greater ||
         op == TokenKind::GreaterEqual;
}

// The subtraction of one side of the comparison from the other, or none.
NodeId difference_of(const Subject& s, NodeId comparison) {
  if (!is_order(s.ast[comparison].op)) return {};
  const std::set sides{s.ast.text(s.ast.child(comparison)), s.ast.text(s.ast.child(comparison, 1))};
  for (NodeId id = comparison; id < s.body; ++id.index) {
    const bool subtracts =
        s.ast[id].op == TokenKind::Minus || s.ast[id].op == TokenKind::MinusEqual;
    if (subtracts && s.ast.children(id).size() == 2 &&
        std::set{s.ast.text(s.ast.child(id)), s.ast.text(s.ast.child(id, 1))} == sides)
      return id;
  }
  return {};
}

// Whether the same expression stands later, in a place that passes the test.
template <class Test>
bool is_used_later(const Subject& s, NodeId expression, const Test& is_use) {
  for (NodeId id{expression.index + 1}; id < s.body; ++id.index) {
    if (s.ast.kind(id) == s.ast.kind(expression) && s.ast.text(id) == s.ast.text(expression) &&
        is_use(id, s.ast.parent(id)))
      return true;
  }
  return false;
}

// Whether the compiler's own check, or a payment, would revert in its place.
bool is_repeated_by_compiler(const Subject& s, NodeId condition) {
  if (s.ast.kind(condition) != NodeKind::Binary) return false;
  if (s.has(condition, Builtin::Balance) && s.has(condition, Builtin::This)) return true;
  if (const NodeId difference = difference_of(s, condition)) return !s.is_unchecked(difference);
  const NodeId left = s.ast.child(condition);
  const NodeId right = s.ast.child(condition, 1);
  return is_used_later(s, left, [&](NodeId use, NodeId user) {
    if (s.ast.child(user, 1) != use) return false;
    const bool divides = s.ast[user].op == TokenKind::Slash || s.ast[user].op == TokenKind::Percent;
    const bool indexes = s.ast.kind(user) == NodeKind::Index &&
                         s.text(right) == s.text(s.ast.child(user)) + ".length";
    return indexes || (divides && s.is_zero(right));
  });
}

// The value from which the condition's first local variable is set.
NodeId source_of(const Subject& s, NodeId condition) {
  for (const NodeId name : s.all(NodeKind::Identifier, condition)) {
    const NodeId variable = s.program.target(name);
    if (variable && s.ast.kind(s.ast.owner(variable)) == NodeKind::Declaration)
      return s.ast.child(s.ast.owner(variable), 1);
  }
  return {};
}

std::string_view defects_of_call(const Subject& s, NodeId source) {
  if (s.behaviour.verifies_signature(source)) return "6E";
  if (s.ast.kind(source) != NodeKind::Call) return {};
  const NodeId callee = s.callee(source);
  if (const Builtin builtin = s.program[callee].builtin;
      builtin >= Builtin::Send && builtin <= Builtin::StaticCall)
    return "3A";
  const analysis::Standard* standard =
      analysis::standard_named(s.ast.name(callee), s.ast.children(source).size() - 1);
  if (standard == nullptr) return {};
  using enum analysis::Standard::Kind;
  if (standard->kind == FeedRound || standard->kind == FeedAnswer) return "11B";
  return standard->kind == Trade ? "11C 2B" : "";
}

std::string_view defects_without(const Subject& s, NodeId condition) {
  if (s.behaviour.verifies_signature(condition)) return "6E";
  const NodeId source = source_of(s, condition);
  if (const std::string_view defects = source ? defects_of_call(s, source) : ""; !defects.empty())
    return defects;
  if (s.has(condition, Builtin::Timestamp) && s.behaviour.verifies_signature(s.body))
    return "6E 11C";
  if (s.ast.kind(condition) != NodeKind::Binary) return "1D 8B";
  const NodeId left = s.ast.child(condition);
  if (s.program.type(left).is(TypeKind::Address) && s.is_zero(s.ast.child(condition, 1)) &&
      s.has_parameter(left))
    return "9A 1D 4B";
  if (difference_of(s, condition)) return "7A 1D";
  const auto converts = [&](NodeId call) {
    const NodeId value = s.ast.child(call, 1);
    return value && s.program.type(s.ast.child(call)).is(TypeKind::TypeName) &&
           s.program.type(call).is(TypeKind::Integer) &&
           s.program.type(value).is(TypeKind::Integer) &&
           (s.text(value) == s.text(left) || s.text(value) == s.text(s.ast.child(condition, 1)));
  };
  return std::ranges::any_of(s.all(NodeKind::Call), converts) ? "8A 7A 1D" : "1D 8B";
}

// `require(token.transfer(...))` as the call alone.
void ignore_result(const Subject& s, const Check& check) {
  const bool is_negated = s.ast[check.condition].op == TokenKind::Bang;
  const NodeId call = is_negated ? s.ast.unwrapped(s.ast.child(check.condition)) : check.condition;
  if (s.ast.kind(call) != NodeKind::Call || is_negated == check.must_hold ||
      s.ast.kind(s.ast.parent(check.statement)) != NodeKind::Block)
    return;
  Mutation mutation{
      "ignore-result",
      s.does(call, Act::Call) ? "3A 11H" : "1D 3A 8B",
      fmt::format("ignores the result of {}, and goes on when that fails", s.quote(call)),
      {{extent_of(s.ast, check.statement), s.text(call) + ";"}}};
  const NodeId rest = check.must_hold ? s.ast.child(s.ast.child(check.statement), 2)
                                      : s.ast.child(check.statement, 1);
  if (rest) mutation.dropped = {rest};
  s.add(std::move(mutation));
}

void loosen(const Subject& s, const Check& check) {
  using enum TokenKind;
  const NodeId test = check.condition;
  const TokenKind op = s.ast[test].op;
  if (s.ast.kind(test) != NodeKind::Binary || s.program.target(test)) return;
  if (op == (check.must_hold ? AmpAmp : PipePipe)) {
    s.add({"loosen",
           "8B 1D 6B",
           fmt::format(
               "has the wrong logical operator in {}, and reverts only if both parts are wrong",
               s.quote(test)),
           {s.with_operator(test, check.must_hold ? PipePipe : AmpAmp)}});
  }
  // A second more is no defect, and `>= 0` would be seen without reading anything else.
  if (!is_order(op) || s.has(test, Builtin::Timestamp) || s.is_zero(s.ast.child(test, 1)) ||
      s.is_zero(s.ast.child(test)))
    return;
  const bool is_strict = op == Less || op == Greater;
  if (is_strict != check.must_hold) return;
  const bool is_less = op == Less || op == LessEqual;
  const TokenKind other =
      is_strict ? (is_less ? LessEqual : GreaterEqual) : (is_less ? Less : Greater);
  s.add({"loosen",
         "8B 1D",
         fmt::format("is off by one: its check should be {}, and it lets equal values through",
                     s.quote(test)),
         {s.with_operator(test, other)}});
}

}  // namespace

void mutate_checks(const Subject& s) {
  for (const Check& check : s.checks()) {
    if (!s.is_pure(check.condition)) {
      ignore_result(s, check);
      continue;
    }
    if (is_repeated_by_compiler(s, check.condition)) continue;
    loosen(s, check);
    if (is_guard(s, check)) continue;
    s.add_drop(check.statement, "drop-check", defects_without(s, check.condition),
               fmt::format("lacks a check, and goes on {} {}",
                           check.must_hold ? "without" : "despite", s.quote(check.condition)));
  }
}

}  // namespace solassay::bench::generate
