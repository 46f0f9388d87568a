#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::forwarded_batch {
namespace {

bool is_forwarded_sender(const Contract& c, TermId id) {
  return c[id].is(TermKind::Choice) && c.is_caller(id) && c.is_made_of(id, Part::Input) &&
         c.is_made_of(id, Part::Sender);
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* call : entry.calls) {
      if (!delegates(*call->inst) || !c[call->subject].is(Builtin::This) ||
          !c[c.terms().root(c[call->arguments].head())].is(TermKind::Parameter) ||
          !c.get<Authority>().opening(entry, call->guards) ||
          any(c.conditions(entry, call->guards),
              [&](TermId test) { return c.has(test, Part::Sender); }))
        continue;
      TermId sender{0};
      while (sender.index < c.terms().size() && !is_forwarded_sender(c, sender)) ++sender.index;
      if (sender.index < c.terms().size())
        out.at(entry, *call,
               fmt::format("through the forwarder, each call of the batch picks its own {}",
                           c.text(sender)));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "forwarded-batch",
    .defect = "6B",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A batch lets a caller name the forwarded sender",
    .why =
        "For calls from its forwarder, the contract takes the sender from the end of the calldata. "
        "In a batch of `delegatecall`s the forwarder is still the caller, and the end of each call "
        "is whatever the user wrote.",
    .fix = "Append the real sender to each call of the batch.",
    .bad = R"sol(
address immutable forwarder = msg.sender;
mapping(address => uint) held;
function sender() private view returns (address) {
    return msg.sender == forwarder ? address(bytes20(msg.data[msg.data.length - 20:])) : msg.sender;
}
function burn(uint amount) external { held[sender()] -= amount; }
function batch(bytes[] calldata calls) external {
    for (uint i; i < calls.length; i++) {
        (bool ok,) = address(this).delegatecall(calls[i]);
        require(ok);
    }
})sol",
    .good = R"sol(
address immutable forwarder = msg.sender;
mapping(address => uint) held;
function sender() private view returns (address) {
    return msg.sender == forwarder ? address(bytes20(msg.data[msg.data.length - 20:])) : msg.sender;
}
function burn(uint amount) external { held[sender()] -= amount; }
function batch(bytes[] calldata calls) external {
    for (uint i; i < calls.length; i++) {
        (bool ok,) = address(this).delegatecall(abi.encodePacked(calls[i], sender()));
        require(ok);
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::forwarded_batch
