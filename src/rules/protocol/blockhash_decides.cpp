#include "analysis/protocol/randomness.h"

#include "rules/findings.h"

namespace solassay::rules::blockhash_decides {
namespace {

void check(Contract& c, Findings& out) {
  for (const Randomness::Draw& draw : c.get<Randomness>().draws_from(Part::Blockhash)) {
    const bool is_chosen_before = c.is_made_of(c[draw.read.value].arguments(), Part::Storage);
    out.at(*draw.entry, draw.read.frame, draw.read.inst->node,
           is_chosen_before ? "this hash decides an outcome, and becomes zero after 256 blocks"
                            : "this hash decides an outcome, and callers know it beforehand")
        .note(draw.use, "used here")
        .lower_to(Severity::Low, !draw.matters);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "blockhash-decides",
    .defect = "2F",
    .severity = Severity::Medium,
    .title = "An outcome rests on a block's hash",
    .why =
        "The hash of an earlier block is public, that of the current one is zero, and so is that "
        "of any block more than 256 back.",
    .fix =
        "Use a verifiable random function. If a later block's hash must serve, refuse it once it "
        "reads as zero.",
    .bad = R"sol(
function play() external payable {
    if (uint(blockhash(block.number - 1)) % 2 == 0) payable(msg.sender).transfer(2 * msg.value);
})sol",
    .good = R"sol(
mapping(address => uint) round;
function bet() external payable { round[msg.sender] = block.number + 1; }
function settle() external {
    bytes32 hash = blockhash(round[msg.sender]);
    require(hash != 0);
    delete round[msg.sender];
    if (uint(hash) % 2 == 0) payable(msg.sender).transfer(1 ether);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::blockhash_decides
