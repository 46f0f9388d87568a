#include "analysis/protocol/signatures.h"

#include "rules/findings.h"

namespace solassay::rules::signature_replay {
namespace {

// Whether the only marks of use are kept under the signature's own bytes.
bool is_malleable(Contract& c, const Signatures::Recovery& recovery,
                  const std::vector<const Effect*>& marks) {
  const TermList bytes = c.inputs_in(recovery.s);
  const auto is_by_signature = [&](const Effect* mark) {
    return c.mentions_any(mark->subject, bytes) && !c.has(mark->subject, Part::Signer) &&
           !c.mentions_any(recovery.digest, bytes);
  };
  const auto bounds_s = [&](TermId atom) {
    return c.is_order(atom) && c.unconverted(c[atom].left()) == c.unconverted(recovery.s);
  };
  return all(marks, is_by_signature) &&
         !any(c.conditions_before(*recovery.entry, recovery.site.guards), bounds_s) &&
         !any(c.checks(*recovery.entry, recovery.site.guards), bounds_s);
}

void check(Contract& c, Findings& out) {
  for (const Signatures::Recovery& recovery : c.get<Signatures>().all) {
    const Entry& entry = *recovery.entry;
    const auto report = [&](const char* message) -> FindingBuilder& {
      return out.at(entry, recovery.site.frame, recovery.site.inst->node, message);
    };
    const std::vector<const Effect*> marks = writes_that_spend(c, recovery);
    const auto pays_out = [&](const Payment& payment) { return !c.is_caller(payment.from); };
    if (entry.has_unknown || !entry.destructions.empty()) continue;
    if (marks.empty()) {
      const auto accumulates = [&](const Effect* write) {
        return c.adds(*write) || c.subtracts(*write);
      };
      report("nothing marks this signature as used, so it works again")
          .lower_to(Severity::Medium, entry.calls.empty() && !any(entry.writes, accumulates))
          .lower_to(Severity::Low, recovery.has_trusted_sender);
    } else if (is_malleable(c, recovery, marks)) {
      report("this signature is marked as used by its bytes, and its twin with another `s` is not");
    } else if (c.is_made_of(recovery.digest, Part::Hash) &&
               !c.has(recovery.digest, Part::This | Part::Chain | Part::Unknown | Part::Result) &&
               !any(c.places_in(recovery.digest), [&](TermId place) {
                 return c.is_fixed(place) && c.type(place).is(TypeKind::FixedBytes);
               })) {
      report(
          "the signed message names neither this contract nor the chain, so it works elsewhere too")
          .lower_to(Severity::Medium)
          .lower_to(Severity::Low, recovery.has_trusted_sender || !any(entry.payments, pays_out));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "signature-replay",
    .defect = "6E",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A signature can be used again",
    .why =
        "Nothing that the signature covers changes when it is used, or the mark that it was used "
        "can be dodged: every ECDSA signature has a twin with another `s`, and one without this "
        "contract's address is good for other contracts too.",
    .fix = "Sign over a nonce, the contract's address and the chain's id, and use the nonce up.",
    .bad = R"sol(
address signer = msg.sender;
function claim(uint n, uint8 v, bytes32 r, bytes32 s) external {
    require(ecrecover(keccak256(abi.encode(this, msg.sender, n)), v, r, s) == signer);
    payable(msg.sender).transfer(n);
})sol",
    .good = R"sol(
address signer = msg.sender;
uint nonce;
function claim(uint n, uint8 v, bytes32 r, bytes32 s) external {
    require(ecrecover(keccak256(abi.encode(this, msg.sender, n, nonce++)), v, r, s) == signer);
    payable(msg.sender).transfer(n);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::signature_replay
