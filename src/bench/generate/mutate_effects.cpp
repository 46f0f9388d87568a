// What a function writes, in which order, and what it tells others.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/interfaces/standards.h"
#include "base/text.h"
#include "bench/generate/mutation.h"

namespace solassay::bench::generate {
namespace {

bool share(const std::set<std::uint32_t>& some, const std::set<std::uint32_t>& others) {
  return std::ranges::any_of(some, [&](std::uint32_t place) { return others.contains(place); });
}

bool is_update(const Subject& s, NodeId statement) {
  return s.ast.kind(statement) == NodeKind::ExpressionStatement && s.does(statement, Act::Write) &&
         !s.does(statement, Act::Call) && !s.does(statement, Act::Delegation);
}

void drop_updates(const Subject& s) {
  const std::set<std::uint32_t> all = s.behaviour.places(s.function, s.body, Act::Write);
  for (const NodeId statement : s.all(NodeKind::ExpressionStatement)) {
    if (!is_update(s, statement)) continue;
    const std::set<std::uint32_t> own = s.behaviour.places(s.function, statement, Act::Write);
    if (own.size() == all.size() && !s.does(s.body, Act::Call)) continue;
    // A nonce is one variable, which the function reads.
    const bool spends = own.size() == 1 && s.behaviour.verifies_signature(s.body) &&
                        share(own, s.behaviour.places(s.function, s.body, Act::Read));
    s.add_drop(statement, "drop-update", spends ? "6E 11F" : "11F 8B",
               fmt::format("lacks the update {}, so that state no longer matches the rest",
                           s.quote(statement)));
  }
}

// The write must settle something that the function has read, and that the way to the call does not
// need.
void delay_write(const Subject& s, std::span<const NodeId> statements, std::size_t at) {
  const NodeId write = statements[at];
  const std::set<std::uint32_t> written = s.behaviour.places(s.function, write, Act::Write);
  if (!share(written, s.behaviour.places(s.function, s.body, Act::Read))) return;
  for (const NodeId later : statements.subspan(at + 1)) {
    if (share(written, s.behaviour.places(s.function, later, Act::Write)) ||
        !s.all(NodeKind::Return, later).empty())
      return;
    if (!s.does(later, Act::Reentry)) continue;
    const std::string indent = s.indent_of(write);
    const std::uint32_t end = extent_of(s.ast, later).end;
    s.add(
        {"delay-write",
         "1A 8K",
         fmt::format("does {} only after an external call, so the callee can re-enter and use the "
                     "old state",
                     s.quote(write)),
         {removal(s.ast, write), {{end, end}, "\n" + indent + s.text(s.ast.child(write)) + ";"}}});
    return;
  }
}

void delay_writes(const Subject& s) {
  const auto locks = [&](NodeId use) {
    return s.does(s.program.target(s.ast.child(use)), Act::Lock);
  };
  if (std::ranges::any_of(s.ast.callable(s.function).modifiers, locks)) return;
  for (const NodeId block : s.all(NodeKind::Block)) {
    const std::span<const NodeId> statements = s.ast.children(block);
    for (std::size_t at = 0; at < statements.size(); ++at) {
      if (is_update(s, statements[at])) delay_write(s, statements, at);
    }
  }
}

bool has_only_values(const Subject& s, NodeId structure) {
  return std::ranges::none_of(s.ast.children(structure),
                              [&](NodeId field) { return s.program.type(field).is_reference(); });
}

// A pointer into storage that becomes a copy. It must be used through its fields alone, to compile.
void lose_writes(const Subject& s) {
  for (const NodeId variable : s.all(NodeKind::Variable)) {
    const sema::Type& type = s.program.type(variable);
    if (s.ast[variable].location != syntax::DataLocation::Storage || !type.is(TypeKind::Struct) ||
        !has_only_values(s, type.declaration))
      continue;
    bool is_written = false;
    bool is_plain = true;
    for (NodeId id = variable; id < s.body; ++id.index) {
      if (s.program.target(id) != variable) continue;
      const NodeId field = s.ast.parent(id);
      is_plain = is_plain && s.ast.kind(field) == NodeKind::Member &&
                 s.ast.kind(s.program.target(field)) == NodeKind::Variable;
      is_written = is_written || (s.ast.kind(s.ast.parent(field)) == NodeKind::Assign &&
                                  s.ast.child(s.ast.parent(field)) == field);
    }
    if (!is_written || !is_plain) continue;
    const Span location{s.ast[s.ast.child(variable)].span.end, s.ast[variable].name.begin};
    s.add({"lose-write",
           "11F 8B",
           fmt::format("changes `{}` as a copy in memory, so the change is never stored",
                       s.ast.name(variable)),
           {{location, " memory "}}});
  }
}

// What makes a signed message good for one use, in one contract.
void unbind_signature(const Subject& s) {
  for (const NodeId call : s.all(NodeKind::Call)) {
    const Builtin builtin = s.program[s.callee(call)].builtin;
    const NodeId hash = s.ast.parent(call);
    if ((builtin != Builtin::Encode && builtin != Builtin::EncodePacked) ||
        s.ast.kind(hash) != NodeKind::Call ||
        s.program[s.callee(hash)].builtin != Builtin::Keccak256)
      continue;
    const std::span<const NodeId> parts = s.ast.children(call);
    for (std::size_t i = 2; i < parts.size(); ++i) {
      const bool binds = s.has(parts[i], Builtin::ChainId) ||
                         (s.does(parts[i], Act::Write) && s.behaviour.verifies_signature(s.body));
      if (!binds) continue;
      s.add(
          {"drop-nonce",
           "6E",
           fmt::format("leaves {} out of the hash that is signed, so a signature can be used again",
                       s.quote(parts[i])),
           {{{s.ast[parts[i - 1]].span.end, s.ast[parts[i]].span.end}, ""}},
           {parts[i]}});
    }
  }
}

void drop_signals(const Subject& s) {
  if (!s.changes_state(s.body)) return;
  for (const NodeId statement : s.all(NodeKind::Emit)) {
    if (s.is_pure(s.ast.child(statement)) || !s.changes_state(statement))
      s.add_drop(statement, "drop-event", "8L 9D",
                 fmt::format("changes state without {}, so those who follow the log miss it",
                             s.quote(statement)));
  }
  const analysis::Standard* standard = analysis::standard_named(
      s.ast.name(s.function), s.ast.callable(s.function).parameters.size());
  const NodeId last = s.ast.children(s.body).back();
  if (standard != nullptr && sema::is_externally_visible(s.ast, s.function) &&
      s.ast.kind(last) == NodeKind::Return && s.ast.kind(s.ast.child(last)) == NodeKind::Bool)
    s.add_drop(last, "drop-return", "9D 8B",
               "never returns true, so callers that follow the token standard take a success for a "
               "failure");
}

}  // namespace

void mutate_effects(const Subject& s) {
  drop_updates(s);
  delay_writes(s);
  lose_writes(s);
  unbind_signature(s);
  drop_signals(s);
}

}  // namespace solassay::bench::generate
