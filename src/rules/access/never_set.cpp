#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::never_set {
namespace {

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
    return any(c.atoms(entry), [&](TermId atom) {
      return c[atom].token == TokenKind::BangEqual && c[c[atom].a].is(Builtin::This) &&
             !c.has(atom, Part::Input);
    });
  };
  if (!c.is_whole() || any(c.entries(), writes_anywhere) || any(c.entries(), is_borrowed)) return;
  for (const Entry& entry : c.entries()) {
    for (const Effect* read : entry.reads) {
      const TermId value = read->result;
      if (!entry.is_transaction || !c[read->subject].is(TermKind::State) || !c.is_address(value) ||
          !c.writes_to(read->subject).empty())
        continue;
      const auto is_role = [&](TermId atom) {
        return c[atom].token == TokenKind::EqualEqual && c.has(atom, Part::Caller) &&
               c.mentions(atom, value);
      };
      if (any(c.atoms(entry), is_role) ||
          any(entry.calls, [&](const Effect* call) { return call->subject == value; })) {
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
