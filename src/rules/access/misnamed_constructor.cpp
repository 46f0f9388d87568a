#include "analysis/protocol/authority.h"
#include "rules/findings.h"
#include "solidity/sema/near_constructors.h"

namespace solassay::rules::misnamed_constructor {
namespace {

void check(Contract& c, Findings& out) {
  auto& authority = c.get<Authority>();
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction || entry.writes.empty()) continue;
    // A function that is open only once its role has been taken is not at fault.
    const auto opening = authority.opening({&entry, entry.writes.front()});
    if (!opening || (opening->first && opening->first->write.entry != &entry)) continue;
    const NodeId home = c.ast.contract_of(entry.function);
    const auto appoints = [&](const Effect* write) {
      return c.is_fixed(write->subject) && c.is_made_of(write->value, Part::Input | Part::Sender) &&
             !c.adds(*write) && !c.subtracts(*write);
    };
    if ((sema::resembles(c.ast.name(entry.function), c.ast.name(home)) ||
         sema::resembles(c.ast.name(entry.function), "constructor")) &&
        any(entry.writes, appoints) && !authority.is_entitled(entry) &&
        among(sema::near_constructors(c.program, home), entry.function)) {
      out.at_header(entry, *entry.writes.front(),
                    fmt::format("{} is not the constructor of {}, so anyone can call it",
                                out.code(entry.function), out.code(home)));
      continue;
    }
    for (const Authority::Takeover& takeover : authority.takeovers()) {
      // It gives the first holder a role that the creation leaves empty.
      const auto is_earlier = [&](const Use& write) { return write.entry->is_creation; };
      if (takeover.write.entry != &entry || !takeover.grants || takeover.is_enrolment ||
          !c.is_whole() || any(c.writes_to(takeover.role.place), is_earlier))
        continue;
      const auto is_second = [&](const Use& write) {
        return write.entry != &entry && !authority.opening(write) &&
               c.facts().access().of(write.entry->index, write.effect->guards).reach == Reach::Once;
      };
      if (!any(c.writes_to(takeover.role.place), is_second) &&
          c.keys(takeover.role.place).size() == (takeover.role.caller_key ? 1U : 0U) &&
          (!takeover.role.caller_key || !authority.has_administrator()))
        out.at_header(
            entry, *takeover.write.effect,
            fmt::format("{} sets the contract up, and anyone can call it, again and again",
                        out.code(entry.function)));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "misnamed-constructor",
    .defect = "10C",
    .severity = Severity::High,
    .title = "Set-up code is an ordinary function that anyone can call",
    .why =
        "It is named nearly as the constructor, or does a constructor's work. It does not run on "
        "deployment, and whoever calls it takes over the contract.",
    .fix = "Use the `constructor` keyword, or make the function run only once.",
    .bad = R"sol(
pragma solidity 0.4.26;
contract Wallet { address owner; function Walet() public { owner = msg.sender; } })sol",
    .good = R"sol(
pragma solidity 0.4.26;
contract Wallet { address owner; constructor() public { owner = msg.sender; } })sol",
    .supersedes = "role-takeover open-write",
    .on_contract = check,
};

}  // namespace solassay::rules::misnamed_constructor
