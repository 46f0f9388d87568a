#include "analysis/protocol/authority.h"

#include "rules/openings.h"

namespace solassay::rules::controlled_delegatecall {
namespace {

// A tool that keeps nothing, and refuses to run but on behalf of another contract.
bool is_borrowed_code(Contract& c, const Entry& entry) {
  const auto is_elsewhere = [&](TermId atom) {
    return c[atom].token == TokenKind::BangEqual &&
           (c[c[atom].left()].is(Builtin::This) || c[c[atom].right()].is(Builtin::This)) &&
           !c.has(atom, Part::Input);
  };
  return any(c.conditions(entry, {}), is_elsewhere) && all(c.entries(), [](const Entry& other) {
           return other.is_creation || (other.reads.empty() && other.writes.empty());
         });
}

void check(Contract& c, Findings& out) {
  auto& authority = c.get<Authority>();
  for (const Entry& entry : c.entries()) {
    for (const Effect* call : entry.calls) {
      if (!delegates(*call->inst) || !c.is_chosen(call->subject)) continue;
      // Whoever stored the address need not be the one who calls it.
      const bool is_planted = !entry.is_creation && c.from(call->subject, Source::Earlier) &&
                              !authority.is_privileged(entry, call->guards);
      const auto opening = authority.opening(entry, call->guards);
      if ((!opening && !is_planted) || authority.is_vetted(entry, call->guards, call->subject) ||
          is_borrowed_code(c, entry))
        continue;
      FindingBuilder& finding =
          out.at(entry, *call,
                 fmt::format("any caller picks {}, whose code runs as this contract",
                             c.text(call->subject)));
      if (opening) explain(*opening, finding, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "controlled-delegatecall",
    .defect = "1E",
    .severity = Severity::High,
    .title = "Any caller picks the code of a delegatecall",
    .why = "The target's code runs with this contract's storage, balance and authority.",
    .fix = "Fix the target, or let only an administrator choose it.",
    .bad = R"sol(
function run(address code, bytes calldata data) external {
    (bool ok,) = code.delegatecall(data);
    require(ok);
})sol",
    .good = R"sol(
address admin = msg.sender;
function run(address code, bytes calldata data) external {
    require(msg.sender == admin);
    (bool ok,) = code.delegatecall(data);
    require(ok);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::controlled_delegatecall
