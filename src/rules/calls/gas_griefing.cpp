#include "analysis/protocol/authority.h"
#include "analysis/protocol/contract.h"
#include "rules/findings.h"

namespace solassay::rules::gas_griefing {
namespace {

// Whether the write happens though the call fails, and makes a second try fail.
bool uses_up(Contract& c, const Entry& entry, const Effect& call, const Effect& write) {
  const auto is_of_call = [&](TermId term) {
    return any(c.values_in(term), [&](TermId part) {
      return c[part].is(TermKind::Result) && c.call_of(entry, part) == &call;
    });
  };
  const auto is_outcome = [&](TermId test) {
    return !c[test].is(TermKind::Or) && is_of_call(test);
  };
  const auto undoes = [&](const Effect* other) {
    return other > &call && other->subject == write.subject &&
           (is_of_call(other->value) || any(c.conditions_before(entry, other->guards), is_outcome));
  };
  // An amount that is booked is no request that is used up, and nor is an address that is set.
  if (c.is_address(write.subject) && write.value != Terms::kFalse) return false;
  const bool is_amount =
      (c.adds(write) || c.subtracts(write) || c.is_made_of(write.value, Part::Balance)) &&
      c[c.unconverted(write.value)].right() != Terms::kTrue;
  if ((is_amount && !call.value) || is_of_call(write.value) ||
      any(c.conditions_before(entry, write.guards), is_outcome) || any(entry.writes, undoes))
    return false;
  const auto releases = [&](const Effect* other) {
    return other->subject == write.subject && c.is_release({&entry, other});
  };
  if (is_lock(c, entry, write.subject) || any(entry.writes, releases)) return false;
  const auto reads_it = [&](TermId whole) {
    return any(c.all_in(whole), [&](TermId part) {
      return c.is_stored(part) && c.overlap(c[part].place(), write.subject);
    });
  };
  return any(c.checks(entry, call.guards), reads_it) || reads_it(call.subject);
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    const auto wants_gas = [&](TermId atom) {
      return c.is_order(atom) && c.has(c[atom].right(), Part::Gas);
    };
    if (!entry.is_transaction || entry.writes.empty()) continue;
    for (const Effect* call : entry.calls) {
      if (!call->can_reenter || message_of(c.terms(), *call).kind == Message::Kind::Empty ||
          c.must_succeed(entry, *call) || any(c.checks(entry, call->guards), wants_gas))
        continue;
      // A notice or a payment that is let fail, so that its receiver cannot block others, is no
      // relay.
      const bool is_relay =
          c.is_made_of(call->arguments, Part::Input | Part::Storage) &&
          (message_of(c.terms(), *call).kind == Message::Kind::Raw ||
           any(c.values_in(call->arguments), [&](TermId part) {
             return c.type(part).is(TypeKind::Bytes) && !c[part].is(TermKind::Apply);
           }));
      const auto is_by_sender = [&](TermId test) {
        return c.facts().access().past(test) >= Reach::Takeable && c.has(test, Part::Sender) &&
               !c.has(test, Part::Signer);
      };
      const auto mark = std::ranges::find_if(
          entry.writes, [&](const Effect* write) { return uses_up(c, entry, *call, *write); });
      if (mark == entry.writes.end()) continue;
      const bool go_together = *mark < call ? c.always_follows(entry, *call, {*mark})
                                            : c.always_follows(entry, **mark, {call});
      out.at(entry, *call,
             fmt::format("too little gas makes this call fail while {} stays spent",
                         c.text((*mark)->subject)))
          .note((*mark)->inst->node, "spent here")
          .lower_to(Severity::Low, !is_relay || !go_together ||
                                       any(c.conditions(entry, call->guards), is_by_sender));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "gas-griefing",
    .defect = "4E",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A relayer can starve a call and have it marked as done",
    .why =
        "Whoever sends the transaction picks its gas. With just too little, the inner call fails, "
        "the outer one succeeds, and the request is used up.",
    .fix = "Require that enough gas is left for the call, or revert when it fails.",
    .bad = R"sol(
mapping(bytes => bool) done;
address worker;
function relay(bytes calldata job) external returns (bool ok) {
    require(!done[job]);
    done[job] = true;
    (ok,) = worker.call(job);
})sol",
    .good = R"sol(
mapping(bytes => bool) done;
address worker;
function relay(bytes calldata job) external {
    require(!done[job]);
    done[job] = true;
    (bool ok,) = worker.call(job);
    require(ok);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::gas_griefing
