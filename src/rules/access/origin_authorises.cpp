#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::origin_authorises {
namespace {

// Nobody has the key of so small an address. Code tests for one to tell a simulation.
constexpr int kBitsOfKeyless = 32;

bool is_direct_call(const Contract& c, TermId test) {
  const Term& term = c[test];
  return term.token == TokenKind::EqualEqual && c.is_caller(term.left()) &&
         c.is_caller(term.right());
}

bool grants(Contract& c, TermId atom) {
  if (!c.has(atom, Part::Origin) || is_direct_call(c, atom)) return false;
  const Term& test = c[atom];
  if (test.token == TokenKind::EqualEqual &&
      (c.is_caller(test.left()) || c.is_caller(test.right())))
    return c.number(test.right()) == nullptr || c.number(test.right())->bits() > kBitsOfKeyless;
  // A cooldown or a cap for each account only holds the account back.
  return c.needs_a_record(atom) &&
         (!c.is_order(atom) || (c.has(test.right(), Part::Origin) && !c.has(atom, Part::Clock))) &&
         any(c.values_in(atom), [&](TermId part) {
           const bool only_asks =
               c[part].is(TermKind::Result) &&
               c.program.type(c.ast.child(c[part].declaration)).mutability == Mutability::View;
           return c.has(part, Part::Origin) && (only_asks || c.is_stored(part));
         });
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction) continue;
    const auto is_enough = [&](TermId test) {
      return is_direct_call(c, test) || (!c.has(test, Part::Origin) && c.has(test, Part::Sender) &&
                                         c.facts().access().past(test) == Reach::Privileged);
    };
    const TermId grant = c.find_decision(entry, [&](TermId atom) { return grants(c, atom); });
    if (!grant || any(c.conditions(entry, {}), is_enough)) continue;
    for (const Site& read : entry.sites(Op::Environment)) {
      if (read.inst->builtin != Builtin::Origin) continue;
      out.at(entry, read.frame, read.inst->node,
             fmt::format("{} authorises by `tx.origin`", c.text(grant)))
          .lower_to(Severity::Medium, !entry.acts());
      break;
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "origin-authorises",
    .defect = "6A",
    .severity = Severity::High,
    .title = "`tx.origin` decides who may act",
    .why = "Any contract that the account is lured into calling passes the check on its behalf.",
    .fix = "Check `msg.sender`.",
    .bad = R"sol(
address admin = msg.sender;
function pay(address payable to) external { require(tx.origin == admin); to.transfer(1); })sol",
    .good = R"sol(
address admin = msg.sender;
function pay(address payable to) external { require(msg.sender == admin); to.transfer(1); })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::origin_authorises
