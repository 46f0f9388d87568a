#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::exact_balance {
namespace {

// How many readings of the balance the value adds up.
int readings(const Contract& c, TermId value, int depth = 0) {
  const Term& term = c[value = c.unconverted(value)];
  if ((term.token != TokenKind::Plus && term.token != TokenKind::Minus) || !term.right() ||
      depth > 4)
    return c.is_own_balance(value) ? 1 : 0;
  return readings(c, term.left(), depth + 1) + readings(c, term.right(), depth + 1);
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Site& site : entry.sites(Op::Binary)) {
      if ((site.inst->token != TokenKind::EqualEqual && site.inst->token != TokenKind::BangEqual) ||
          !c.has(site.value, Part::Balance))
        continue;
      // Two readings give a difference, which a gift cannot upset.
      if (readings(c, site.operands[0]) + readings(c, site.operands[1]) != 1 ||
          (c.has(site.operands[0], Part::Balance) && c.has(site.operands[1], Part::Balance)))
        continue;
      const Term& test = c[site.value];
      if (!test.is(TermKind::Binary)) continue;
      const auto is_equality = [&](TermId atom) {
        return c[atom].token == TokenKind::EqualEqual && c[atom].left() == test.left() &&
               c[atom].right() == test.right();
      };
      const auto is_needed = [&](const Guard* gate) { return is_equality(gate->condition); };
      const bool is_answer = entry.trace->result && any(c.atoms(entry.trace->result), is_equality);
      const bool is_kept =
          any(entry.writes, [&](const Effect* write) { return is_equality(write->value); });
      // `balance == 0` often only skips a payment of nothing.
      if (among(site.operands, Terms::kFalse)
              ? !any(entry.checks, is_needed)
              : !c.find_decision(entry, is_equality) && !is_answer && !is_kept)
        continue;
      out.at(entry, site.frame, site.inst->node,
             fmt::format("{} needs an exact balance, which anyone can change",
                         out.code(site.inst->node)))
          .lower_to(Severity::Low, !entry.is_transaction);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "exact-balance",
    .defect = "1C",
    .severity = Severity::Medium,
    .title = "The contract's balance must equal an exact value",
    .why =
        "Anyone can force ether or tokens into a contract, so a test for an exact balance can be "
        "made to fail for good.",
    .fix = "Compare with `>=`, or count deposits in a variable.",
    .bad = R"sol(
function close() external {
    require(address(this).balance == 10 ether);
    payable(address(1)).transfer(10 ether);
})sol",
    .good = R"sol(
function close() external {
    require(address(this).balance >= 10 ether);
    payable(address(1)).transfer(10 ether);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::exact_balance
