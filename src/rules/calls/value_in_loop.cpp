#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::value_in_loop {
namespace {

bool is_in_loop(const Entry& entry, const Guard& check) {
  const Frame& frame = entry.trace->frames[check.frame];
  return frame.in_loop || any(frame.code->insts, [&](const ir::Inst& inst) {
           return inst.node == check.node && inst.op == Op::Branch &&
                  frame.code->blocks[inst.block].loop;
         });
}

// Each pass takes `msg.value` to cover its own price, and nothing adds the prices up.
void check_prices(Contract& c, const Entry& entry, Findings& out) {
  for (const Guard* check : entry.checks) {
    const Term& test = c[check->condition];
    const bool covers = c.is_order(check->condition) || test.token == TokenKind::EqualEqual;
    const TermId price = c[test.right()].is(Builtin::Value) ? test.left() : test.right();
    if (!covers || !c[price == test.left() ? test.right() : test.left()].is(Builtin::Value) ||
        !is_in_loop(entry, *check) || price == Terms::kFalse ||
        (c.has(price, Part::Input) && !c.has(price, Part::Pass)) ||
        c[price].token == TokenKind::Plus || c[price].is_carried() ||
        (c.is_order(check->condition) && price != test.left()))
      continue;
    const auto is_total = [&](TermId atom) {
      return atom != check->condition && c.has(atom, Part::Value);
    };
    if (!any(c.checks(entry, check->previous), is_total))
      out.at(entry, check->frame, check->node, "the same `msg.value` pays the price on every pass");
  }
}

void check(Contract& c, Findings& out) {
  const auto is_value = [&](TermId id) { return id && c[id].is(Builtin::Value); };
  for (const Entry& entry : c.entries()) {
    if (!entry.trace->is_exact) continue;
    for (const Effect* write : entry.writes) {
      if (write->in_loop && c.adds(*write) &&
          (is_value(c[write->value].left()) || is_value(c[write->value].right())) &&
          !any(c.conditions_before(entry, write->guards), [&](TermId test) {
            return c[test].token == TokenKind::EqualEqual && c.has(test, Part::Pass);
          })) {
        out.at(entry, *write, "the whole of `msg.value` is credited on every pass");
      }
    }
    check_prices(c, entry, out);
    for (const Effect* call : entry.calls) {
      const auto counts_ether = [&](const Entry& other) {
        return other.is_transaction && any(other.writes, [&](const Effect* write) {
                 return c.is_made_of(write->value, Part::Value);
               });
      };
      if (call->in_loop && entry.is_payable && delegates(*call->inst) &&
          c[call->subject].is(Builtin::This) && c.is_chosen(call->arguments) &&
          any(c.entries(), counts_ether))
        out.at(entry, *call, "each call of the batch sees the whole of `msg.value`");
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
