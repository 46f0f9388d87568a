#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::front_run_answer {
namespace {

bool is_hashed_input(Contract& c, TermId atom) {
  return c[atom].token == TokenKind::EqualEqual && c.has(atom, Part::Input) &&
         c.is_made_of(atom, Part::Hash);
}

void check_riddle(Contract& c, const Entry& entry, Findings& out) {
  const std::vector<TermId>& atoms = c.atoms(entry);
  if (any(atoms, [&](TermId atom) {
        return c.has(atom, Part::Signer) || (is_hashed_input(c, atom) && c.has(atom, Part::Caller));
      }))
    return;
  for (const Guard* gate : entry.gates) {
    const TermId test = gate->condition;
    const auto is_key = [&](TermId part) {
      return c.is_stored(part) && any(c.keys(c[part].a), [&](TermId key) {
               return c.has(key, Part::Input) && c.is_made_of(key, Part::Hash);
             });
    };
    const bool is_voucher =
        c.needs_a_record(test) && !c.has(test, Part::Caller) && any(c.values_in(test), is_key);
    if (!is_hashed_input(c, test) && !is_voucher) continue;
    const auto is_copiers = [&](TermId who) {
      return c.is_made_of(who, Part::Sender) ||
             (c.is_made_of(who, Part::Input) && !c.mentions_any(test, c.inputs_in(who)));
    };
    const auto rewards = [&](const Payment& payment) {
      return !payment.from && is_copiers(payment.to) &&
             c.get<Authority>().opening(entry, payment.call->guards, true);
    };
    const auto crowns = [&](const Effect* write) {
      return !is_voucher &&
             (c.is_caller(write->value) ||
              (c.adds(*write) && c.has(write->subject, Part::Sender))) &&
             c.get<Authority>().opening(entry, write->guards, true);
    };
    if (!c.get<Authority>().is_entitled(entry) &&
        (any(entry.payments, rewards) || any(entry.writes, crowns))) {
      out.at(entry, gate->frame, gate->node,
             "whoever sees this answer pending can send it first and be rewarded");
    }
  }
}

// A payment that turns on what two different players stored in the clear.
void check_moves(Contract& c, const Entry& entry, Findings& out) {
  for (const Payment& payment : entry.payments) {
    std::vector<TermId> moves;
    for (const TermId condition : c.conditions_before(entry, payment.call->guards))
      std::ranges::copy(c.places_in(condition), std::back_inserter(moves));
    for (const TermId move : moves) {
      const auto is_other = [&](TermId other) {
        return other != move && c.terms().shape(other) == c.terms().shape(move);
      };
      if (c.is_address(move) || !any(moves, is_other)) continue;
      for (const Use& write : c.writes_to(move)) {
        const bool is_clear = c.is_made_of(write.effect->value, Part::Input) &&
                              !c.adds(*write.effect) && !c.subtracts(*write.effect);
        const auto is_seal = [&](TermId input) { return c.type(input).is(TypeKind::FixedBytes); };
        if (!is_clear || all(c.inputs_in(write.effect->value), is_seal) ||
            !write.entry->is_transaction ||
            c.get<Authority>().is_administrative(*write.entry, write.effect->guards) ||
            any(c.atoms(*write.entry), [&](TermId atom) { return is_hashed_input(c, atom); })) {
          continue;
        }
        out.at(*write.entry, *write.effect,
               "this move is in the clear, and the next player can see it")
            .note(payment.call->inst->node, "it decides this payment")
            .lower_to(Severity::Low);
      }
    }
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction) continue;
    check_riddle(c, entry, out);
    check_moves(c, entry, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "front-run-answer",
    .defect = "2B",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A pending answer or move can be copied or countered",
    .why =
        "Everyone sees a transaction before it runs. An answer that pays whoever sends it can be "
        "sent first by someone else, and a move in the clear shows the other player what to play.",
    .fix =
        "Have callers commit to a hash of the answer, a salt and their address, and reveal it in a "
        "later block.",
    .bad = R"sol(
bytes32 riddle;
function solve(string calldata answer) external {
    require(keccak256(bytes(answer)) == riddle);
    payable(msg.sender).transfer(1 ether);
})sol",
    .good = R"sol(
bytes32 riddle;
mapping(address => bytes32) sealed_;
function commit(bytes32 seal) external { sealed_[msg.sender] = seal; }
function solve(string calldata answer) external {
    require(keccak256(abi.encode(answer, msg.sender)) == sealed_[msg.sender]);
    require(keccak256(bytes(answer)) == riddle);
    payable(msg.sender).transfer(1 ether);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::front_run_answer
