// Who may call a function, and when.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "bench/generate/mutation.h"

namespace solassay::bench::generate {
namespace {

// `msg.sender`, or a call of a function that only returns it.
bool is_sender(const Subject& s, NodeId id) {
  if (s.ast.kind(id) == NodeKind::Member) return s.program[id].builtin == Builtin::Sender;
  if (s.ast.kind(id) != NodeKind::Call || s.ast.children(id).size() != 1) return false;
  const NodeId callee = s.program.target(s.callee(id));
  const NodeId body =
      s.ast.kind(callee) == NodeKind::Function ? s.ast.callable(callee).body : NodeId{};
  const NodeId value =
      s.ast.kind(s.ast.child(body)) == NodeKind::Return ? s.ast.child(s.ast.child(body)) : NodeId{};
  return value && s.program[value].builtin == Builtin::Sender;
}

// The modifier or function that a use of a modifier, or a statement that is one call, runs.
NodeId code_run_by(const Subject& s, NodeId node) {
  const NodeId first = s.ast.child(node);
  if (s.ast.kind(node) == NodeKind::Invocation) return s.program.target(first);
  return s.ast.kind(first) == NodeKind::Call ? s.program.target(s.callee(first)) : NodeId{};
}

// A modifier, or a call with no result, that changes nothing and so is there to revert.
bool is_checker(const Subject& s, NodeId node) {
  const NodeId code = code_run_by(s, node);
  if (s.ast.kind(code) == NodeKind::Modifier) return !s.changes_state(code) && s.is_pure(node);
  return s.ast.kind(code) == NodeKind::Function && s.ast.callable(code).returns.empty() &&
         s.is_pure(node) && s.ast.callable(code).body &&
         !s.ast.children(s.ast.callable(code).body).empty() &&
         std::ranges::none_of(s.ast.callable(code).parameters, [&](NodeId id) {
           return s.ast[id].location == syntax::DataLocation::Memory;
         });
}

std::string_view defects_if_open(const Subject& s) {
  if (s.does(s.body, Act::Destruction)) return "6C 6B";
  if (s.does(s.body, Act::Delegation)) return "1E 6B 11I";
  return s.does(s.body, Act::Payment) ? "6D 6B 1B" : "6B 6D";
}

// With a second guard on the way, the first would not be missed.
bool has_other_guard(const Subject& s, NodeId guard) {
  const auto is_other = [&](NodeId part) {
    return !s.ast[part].span.holds(s.ast[guard].span) && s.behaviour.authorises(part);
  };
  return std::ranges::any_of(s.ast.callable(s.function).modifiers, is_other) ||
         std::ranges::any_of(s.ast.children(s.body), is_other);
}

void drop_guard(const Subject& s, NodeId guard) {
  // A hook with nothing but its guard stands for what calls it.
  const bool acts = s.changes_state(s.body) || s.ast.children(s.body).empty();
  if (acts && !has_other_guard(s, guard))
    s.add_drop(
        guard, "drop-guard", defects_if_open(s),
        fmt::format("lacks the guard {}, so callers with no right can run it", s.quote(guard)));
}

void drop_checkers(const Subject& s) {
  std::vector<NodeId> nodes = s.all(NodeKind::ExpressionStatement);
  std::ranges::copy(s.ast.callable(s.function).modifiers, std::back_inserter(nodes));
  for (const NodeId node : nodes) {
    if (!is_checker(s, node)) continue;
    if (s.behaviour.authorises(node)) {
      drop_guard(s, node);
    } else if (s.changes_state(s.body)) {
      s.add_drop(node, "drop-check", s.behaviour.verifies_signature(node) ? "6E" : "1D 6B 8B",
                 fmt::format("lacks {}, so it runs where that should stop it", s.quote(node)));
    }
  }
}

void drop_locks(const Subject& s) {
  const std::span<const NodeId> statements = s.ast.children(s.body);
  const auto call =
      std::ranges::find_if(statements, [&](NodeId id) { return s.does(id, Act::Reentry); });
  const bool writes_later =
      call != statements.end() &&
      std::any_of(call + 1, statements.end(), [&](NodeId id) { return s.does(id, Act::Write); });
  for (const NodeId use : s.ast.callable(s.function).modifiers) {
    const NodeId modifier = code_run_by(s, use);
    if (s.ast.kind(modifier) != NodeKind::Modifier) continue;
    if (s.does(modifier, Act::OneTime)) {
      if (s.changes_state(s.body) && !has_other_guard(s, use) &&
          sema::is_externally_visible(s.ast, s.function))
        s.add_drop(use, "drop-one-time", "11I 6B",
                   fmt::format("lacks {}, so anyone can run its set-up again", s.quote(use)));
    } else if (s.does(modifier, Act::Lock) && writes_later) {
      s.add_drop(use, "drop-lock", "1A 8K",
                 fmt::format("lacks the lock {}, so a callee can re-enter before its last writes",
                             s.quote(use)));
    }
  }
}

void use_origin(const Subject& s, NodeId guard, NodeId within) {
  for (NodeId id = s.ast.first_descendant(within); id <= within; ++id.index) {
    if (!is_sender(s, id)) continue;
    s.add({"origin",
           "6A",
           fmt::format("takes `tx.origin` for the caller in {}, so a contract that the right "
                       "account calls can pass",
                       s.quote(guard)),
           {{s.ast[id].span, "tx.origin"}},
           {id}});
    return;
  }
}

}  // namespace

bool is_guard(const Subject& s, const Check& check) {
  const auto compares_sender = [&](NodeId id) {
    const bool is_equality =
        s.ast[id].op == (check.must_hold ? TokenKind::EqualEqual : TokenKind::BangEqual);
    return is_equality &&
           std::ranges::any_of(s.ast.children(id), [&](NodeId side) { return is_sender(s, side); });
  };
  return s.behaviour.authorises(check.statement) ||
         std::ranges::any_of(s.all(NodeKind::Binary, check.condition), compares_sender);
}

void mutate_guards(const Subject& s) {
  drop_checkers(s);
  drop_locks(s);
  for (const Check& check : s.checks()) {
    if (!s.is_pure(check.condition) || !is_guard(s, check)) continue;
    drop_guard(s, check.statement);
    use_origin(s, check.condition, check.condition);
  }
  for (const NodeId statement : s.all(NodeKind::ExpressionStatement)) {
    if (is_checker(s, statement) && s.behaviour.authorises(statement))
      use_origin(s, s.ast.child(statement), statement);
  }
}

}  // namespace solassay::bench::generate
