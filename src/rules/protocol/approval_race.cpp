#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::approval_race {
namespace {

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction || c.ast.name(entry.function) != "approve") continue;
    for (const Effect* write : entry.writes) {
      const TermList keys = c.keys(write->subject);
      if (keys.size() != 2 || !c.is_caller(keys.front()) ||
          !c[write->value].is(TermKind::Parameter) || !c.type(write->value).is(TypeKind::Integer))
        continue;
      const auto is_raised = [&](const Use& other) { return c.adds(*other.effect); };
      if (any(c.conditions(entry, write->guards),
              [&](TermId test) { return c.mentions(test, write->subject); }) ||
          any(c.writes_to(write->subject), is_raised))
        continue;
      out.at_header(entry, *write, "`approve` replaces an allowance whatever has been spent of it");
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "approval-race",
    .defect = "2B",
    .severity = Severity::Info,
    .title = "An allowance can only be replaced",
    .why =
        "A spender who sees a new allowance pending can spend the old one first, and then the new "
        "one too.",
    .fix =
        "Offer functions that raise and lower an allowance, or require that the old one is zero.",
    .bad = R"sol(
mapping(address => mapping(address => uint)) public allowance;
function approve(address spender, uint amount) external returns (bool) {
    allowance[msg.sender][spender] = amount;
    return true;
})sol",
    .good = R"sol(
mapping(address => mapping(address => uint)) public allowance;
function approve(address spender, uint amount) external returns (bool) {
    require(amount == 0 || allowance[msg.sender][spender] == 0);
    allowance[msg.sender][spender] = amount;
    return true;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::approval_race
