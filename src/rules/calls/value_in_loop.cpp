#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::value_in_loop {
namespace {

void check(Contract& c, Findings& out) {
  const auto is_value = [&](TermId id) { return id && c[id].is(Builtin::Value); };
  for (const Entry& entry : c.entries()) {
    if (!entry.trace->is_exact) continue;
    for (const Effect* write : entry.writes) {
      if (write->in_loop && c.adds(*write) &&
          (is_value(c[write->value].a) || is_value(c[write->value].b)) &&
          !any(c.conditions_before(entry, write->guards), [&](TermId test) {
            return c[test].token == TokenKind::EqualEqual && c.has(test, Part::Pass);
          })) {
        out.at(entry, *write, "the whole of `msg.value` is credited on every pass");
      }
    }
    for (const Effect* call : entry.calls) {
      if (call->in_loop && is_value(call->value))
        out.at(entry, *call, "the whole of `msg.value` is sent on every pass")
            .lower_to(Severity::Medium);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "value-in-loop",
    .defect = "8B",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "`msg.value` is counted on every pass of a loop",
    .why =
        "The ether came once. A loop that credits or sends it on each pass hands out more than was "
        "paid.",
    .fix = "Divide the value, or check the sum of the shares against it.",
    .bad = R"sol(
mapping(address => uint) credit;
function fund(address[] calldata all) external payable {
    for (uint i; i < all.length; i++) credit[all[i]] += msg.value;
})sol",
    .good = R"sol(
mapping(address => uint) credit;
function fund(address[] calldata all) external payable {
    for (uint i; i < all.length; i++) credit[all[i]] += msg.value / all.length;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::value_in_loop
