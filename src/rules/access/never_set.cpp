#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::never_set {
namespace {

// A write goes ahead only while a flag of its own record is clear, and nothing ever sets that flag.
void check_mark(Contract& c, const Entry& entry, const Effect& read, Findings& out) {
  if (!c.type(read.subject).is(TypeKind::Bool) || c.is_fixed(read.subject) ||
      !c[c.terms().root(read.subject)].is(TermKind::State) ||
      any(c.writes_to(read.subject),
          [](const Use& write) { return write.effect->value != Terms::kFalse; }))
    return;
  const auto is_behind_it = [&](const Effect* write) {
    return c.same_root(write->subject, read.subject) &&
           among(c.conditions(entry, write->guards), c.terms().known_negation(read.result));
  };
  if (any(entry.writes, is_behind_it))
    out.at(entry, read,
           fmt::format("{} is never set, so this test always lets the write through",
                       c.text(read.subject)));
}

void check(Contract& c, Findings& out) {
  const auto writes_anywhere = [&](const Entry& entry) {
    const auto is_loose = [&](const Effect* write) {
      return !c[c.terms().root(write->subject)].is(TermKind::State);
    };
    return any(entry.writes, is_loose) ||
           any(entry.calls, [](const Effect* call) { return delegates(*call->inst); });
  };
  // Code that runs only on behalf of another contract reads that one's storage.
  const auto is_borrowed = [&](const Entry& entry) {
    return any(c.checks(entry, {}), [&](TermId atom) {
      return c[atom].token == TokenKind::BangEqual && c[c[atom].left()].is(Builtin::This) &&
             !c.has(atom, Part::Input);
    });
  };
  if (!c.is_whole() || any(c.entries(), writes_anywhere) || any(c.entries(), is_borrowed)) return;
  for (const Entry& entry : c.entries()) {
    for (const Effect* read : entry.reads) {
      const TermId value = read->result;
      check_mark(c, entry, *read, out);
      if (!entry.is_transaction || !c[read->subject].is(TermKind::State) || !c.is_address(value) ||
          !c.writes_to(read->subject).empty())
        continue;
      const auto is_role = [&](TermId atom) {
        return c[atom].token == TokenKind::EqualEqual && c.has(atom, Part::Caller) &&
               c.mentions(atom, value);
      };
      const bool is_relied_on =
          c.find_decision(entry, is_role) ||
          any(entry.calls, [&](const Effect* call) { return call->subject == value; });
      if (is_relied_on && !c.protocol.is_set_by_delegator(c[read->subject].declaration)) {
        out.at(c[read->subject].declaration, fmt::format("{} is never set, and {} relies on it",
                                                         c.text(value), out.code(entry.function)))
            .note(read->inst->node, "read here");
      }
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "never-set",
    .defect = "8B",
    .severity = Severity::Medium,
    .title = "A variable is relied on and never set",
    .why =
        "It is zero for good. A role of zero locks everyone out, and a call or a payment goes to "
        "the zero address.",
    .fix = "Set it in the constructor.",
    .bad = R"sol(
address admin;
function sweep() external { require(msg.sender == admin); payable(admin).transfer(1); })sol",
    .good = R"sol(
address admin = msg.sender;
function sweep() external { require(msg.sender == admin); payable(admin).transfer(1); })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::never_set
