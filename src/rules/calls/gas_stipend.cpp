#include "analysis/protocol/authority.h"
#include "rules/file.h"

namespace solassay::rules::gas_stipend {
namespace {

// Whether the target's code is known, and writes storage on receiving ether.
bool needs_more(const Contract& c, TermId target) {
  if (!c.type(target).is(TypeKind::Contract)) return false;
  const NodeId contract = c.type(target).declaration;
  for (const NodeId member : c.program.external_members(contract)) {
    const Keyword keyword = c.ast[member].keyword;
    const ir::Function* code = keyword == Keyword::Receive || keyword == Keyword::Fallback
                                   ? c.protocol.module.function(member, contract)
                                   : nullptr;
    if (code != nullptr)
      return any(code->insts, [](const ir::Inst& inst) { return inst.op == Op::Store; });
  }
  return false;
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* call : entry.calls) {
      const Number* gas = c.number(call->gas);
      if (gas != nullptr && *gas <= Number(2300) && call->value) {
        const bool fails = needs_more(c, call->subject);
        out.at(entry, *call,
               fails ? "the receiver writes storage, which 2,300 gas cannot pay for"
                     : "the receiver gets 2,300 gas, too little for many contracts")
            .lower_to(Severity::Low, !fails);
      } else if (gas != nullptr && !call->inst->is_static && !c.must_succeed(entry, *call) &&
                 !any(c.checks(entry, call->guards), [&](TermId atom) {
                   return c.has(atom, Part::Result) &&
                          c.mentions(atom, c[call->result].arguments() ? c[call->result].arguments()
                                                                       : call->subject);
                 })) {
        out.at(entry, *call,
               fmt::format("the callee can run out of its {} gas, and the function goes on",
                           gas->text()))
            .lower_to(Severity::Low);
      }
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "gas-stipend",
    .defect = "3C",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A callee may run out of gas unnoticed or unavoidably",
    .why =
        "`transfer` and `send` give 2,300 gas, too little for a wallet or any receiver that writes "
        "storage. A call with capped gas whose failure is let pass can run out without anyone "
        "knowing.",
    .fix = "Forward all gas with `call`, after updating state, and check the result.",
    .bad = R"sol(
function refund() external payable { payable(msg.sender).transfer(msg.value); })sol",
    .good = R"sol(
function refund() external payable {
    (bool ok,) = msg.sender.call{value: msg.value}("");
    require(ok);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::gas_stipend
