#include "analysis/protocol/randomness.h"

#include "rules/findings.h"

namespace solassay::rules::weak_randomness {
namespace {

// Such as the caller's address and a counter.
bool is_hash_of_the_known(Contract& c, TermId value) {
  const auto is_counter = [&](TermId place) {
    return all(c.writes_to(place), [&](const Use& write) {
      return c.adds(*write.effect) || c.number(write.effect->value) != nullptr;
    });
  };
  return c[c.unconverted(value)].is(Builtin::Keccak256) &&
         !c.has(value, Part::Input | Part::Result | Part::Block | Part::Unknown) &&
         c.has(value, Part::Storage | Part::Balance | Part::Gas) &&
         all(c.places_in(value), is_counter);
}

void check(Contract& c, Findings& out) {
  const bool has_funds =
      any(c.entries(), [](const Entry& entry) { return !entry.payments.empty(); });
  for (const Randomness::Draw& draw : c.get<Randomness>().draws_from(Part::Block)) {
    out.at(*draw.entry, draw.read.frame, draw.read.inst->node,
           fmt::format("{} is used as a random value, but callers can foresee it",
                       out.code(draw.read.inst->node)))
        .note(draw.use, "used here")
        .lower_to(Severity::Medium, !has_funds)
        .lower_to(Severity::Low, !draw.matters);
  }
  for (const Entry& entry : c.entries()) {
    for (const Effect* sum : entry.sums) {
      if (entry.is_transaction && sum->inst->token == TokenKind::Percent &&
          is_hash_of_the_known(c, sum->subject)) {
        out.at(entry, *sum, "a hash of values that anyone can read is used as a random value")
            .lower_to(Severity::Medium);
      }
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "weak-randomness",
    .defect = "2C",
    .severity = Severity::High,
    .title = "Randomness comes from the block or from public state",
    .why =
        "Any contract can work out the same value in the same block and play only when it wins, "
        "and the block's producer can steer it.",
    .fix = "Use a verifiable random function, or have the players commit first and reveal later.",
    .bad = R"sol(
function play() external payable {
    if (uint(keccak256(abi.encode(block.prevrandao))) % 2 == 0) {
        payable(msg.sender).transfer(2 * msg.value);
    }
})sol",
    .good = R"sol(
address oracle = msg.sender;
address payable[] players;
function settle(uint random) external {
    require(msg.sender == oracle);
    players[random % players.length].transfer(1 ether);
})sol",
    .supersedes = "timestamp-decides blockhash-decides block-number-clock",
    .on_contract = check,
};

}  // namespace solassay::rules::weak_randomness
