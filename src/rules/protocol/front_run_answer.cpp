#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::front_run_answer {
namespace {

bool is_hashed_input(Contract& c, TermId atom) {
  return c[atom].token == TokenKind::EqualEqual && c.has(atom, Part::Input) &&
         c.is_made_of(atom, Part::Hash);
}

// The hash of an argument must match one that the contract already has.
bool is_riddle(Contract& c, TermId test) {
  if (!is_hashed_input(c, test)) return false;
  const auto is_answer = [&](TermId hash, TermId wanted) {
    return c.has(hash, Part::Input) && c.is_made_of(hash, Part::Hash) &&
           !c.is_made_of(wanted, Part::Input);
  };
  return is_answer(c[test].left(), c[test].right()) || is_answer(c[test].right(), c[test].left());
}

// Whether the test finds a record under the hash of an argument, which the call clears or marks
// whenever it pays. A record that stays is one that everyone is meant to look up.
bool uses_up_voucher(Contract& c, const Entry& entry, TermId test) {
  if (!c.needs_a_record(test) || c.has(test, Part::Caller) || !c.has(test, Part::Hash))
    return false;
  return any(c.places_in(test), [&](TermId place) {
    const TermList keys = c.keys(place);
    const auto is_hashed = [&](TermId key) {
      return c.has(key, Part::Input) && c.is_made_of(key, Part::Hash);
    };
    return any(keys, is_hashed) && any(entry.writes, [&](const Effect* write) {
             const Guards& guards = entry.trace->guards;
             const GuardId path = guards.last_after(write->guards);
             return c.number(write->value) != nullptr && c.keys(write->subject) == keys &&
                    (path == guards.last_after(entry.trace->success) ||
                     any(entry.payments, [&](const Payment& payment) {
                       return path == guards.last_after(payment.call->guards);
                     }));
           });
  });
}

void check_riddle(Contract& c, const Entry& entry, Findings& out) {
  const auto is_bound = [&](TermId atom) {
    return c.has(atom, Part::Signer) || (is_hashed_input(c, atom) && c.has(atom, Part::Caller));
  };
  auto& authority = c.get<Authority>();
  for (const Guard* gate : entry.gates) {
    const TermId test = gate->condition;
    const bool is_voucher = uses_up_voucher(c, entry, test);
    if (!is_riddle(c, test) && !is_voucher) continue;
    // The answer must lead to the reward, and be all that it takes.
    const auto is_won = [&](const Effect& reward) {
      return among(c.conditions(entry, reward.guards), test) &&
             authority.opening(entry, reward.guards, true) &&
             !authority.is_entitled(entry, reward.guards) &&
             !any(c.checks(entry, reward.guards), is_bound);
    };
    const auto rewards = [&](const Payment& payment) {
      const bool is_copiers =
          c.is_made_of(payment.to, Part::Sender) ||
          (c.is_made_of(payment.to, Part::Input) && !c.mentions_any(test, c.inputs_in(payment.to)));
      return !payment.from && is_copiers && is_won(*payment.call);
    };
    const auto crowns = [&](const Effect* write) {
      return !is_voucher &&
             (c.is_caller(write->value) ||
              (c.adds(*write) && c.has(write->subject, Part::Sender))) &&
             is_won(*write);
    };
    if (any(entry.payments, rewards) || any(entry.writes, crowns)) {
      out.at(entry, gate->frame, gate->node,
             "whoever sees this answer pending can send it first and be rewarded");
    }
  }
}

// Reports the writes that put a move in the clear.
void check_move(Contract& c, TermId move, const Payment& payment, Findings& out) {
  for (const Use& write : c.writes_to(move)) {
    const bool is_clear = c.is_made_of(write.effect->value, Part::Input) &&
                          !c.adds(*write.effect) && !c.subtracts(*write.effect);
    const auto is_seal = [&](TermId input) { return c.type(input).is(TypeKind::FixedBytes); };
    if (!is_clear || !write.entry->is_transaction ||
        c.get<Authority>().is_administrative(*write.entry, write.effect->guards) ||
        all(c.inputs_in(write.effect->value), is_seal) ||
        any(c.checks(write), [&](TermId atom) { return is_hashed_input(c, atom); }))
      continue;
    out.at(*write.entry, *write.effect, "this move is in the clear, and the next player can see it")
        .note(payment.call->inst->node, "it decides this payment")
        .lower_to(Severity::Low);
  }
}

// A payment that turns on what two different players stored.
void check_moves(Contract& c, const Entry& entry, Findings& out) {
  FlatSet<TermId> done;
  for (const Payment& payment : entry.payments) {
    FlatMap<TermId, TermId> first_of_shape;
    for (const TermId condition : c.conditions_before(entry, payment.call->guards)) {
      for (const TermId move : c.places_in(condition)) {
        const TermId shape = c.terms().shape(move);
        if (first_of_shape.try_emplace(shape, move).first->second != move && !c.is_address(move) &&
            done.insert(shape).second)
          check_move(c, move, payment, out);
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
