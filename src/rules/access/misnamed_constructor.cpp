#include "analysis/protocol/authority.h"
#include "rules/findings.h"
#include "solidity/sema/near_constructors.h"

namespace solassay::rules::misnamed_constructor {
namespace {

// A function that is open only once its role has been taken is not at fault.
bool is_open(Contract& c, const Use& write) {
  const auto opening = c.get<Authority>().opening(write);
  return opening && (!opening->first || opening->first->write.entry == write.entry);
}

// The write by which a function that is named nearly as the constructor does a constructor's work.
const Effect* appointment_by_near_miss(Contract& c, const Entry& entry) {
  const NodeId home = c.ast.contract_of(entry.function);
  if (!sema::resembles(c.ast.name(entry.function), c.ast.name(home)) &&
      !sema::resembles(c.ast.name(entry.function), "constructor"))
    return nullptr;
  const auto found = std::ranges::find_if(entry.writes, [&](const Effect* write) {
    return c.is_fixed(write->subject) && c.is_made_of(write->value, Part::Input | Part::Sender) &&
           !c.adds(*write) && !c.subtracts(*write) && !c.is_temporary({&entry, write}) &&
           is_open(c, {&entry, write}) && !c.get<Authority>().is_entitled(entry, write->guards);
  });
  return found != entry.writes.end() &&
                 among(sema::near_constructors(c.program, home), entry.function)
             ? *found
             : nullptr;
}

// Whether it gives the first holder a role that nothing else sets up.
bool fills_empty_role(Contract& c, const Authority::Takeover& takeover) {
  auto& authority = c.get<Authority>();
  const Authority::Role& role = takeover.role;
  const auto sets_it_up = [&](const Use& write) {
    const Reach reach = c.facts().access().of(write.entry->index, write.effect->guards).reach;
    return write.entry->is_creation || (write.entry != takeover.write.entry &&
                                        reach == Reach::Once && !authority.opening(write));
  };
  return takeover.grants && !takeover.is_enrolment && c.is_whole() && is_open(c, takeover.write) &&
         !any(c.writes_to(role.place), sets_it_up) &&
         c.keys(role.place).size() == (role.caller_key ? 1U : 0U) &&
         (!role.caller_key || c.has(takeover.write.effect->subject, Part::Sender)) &&
         (!role.caller_key || !authority.has_administrator());
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction) continue;
    if (const Effect* write = appointment_by_near_miss(c, entry)) {
      out.at_header(
          entry, *write,
          fmt::format("{} is not the constructor of {}, so anyone can call it",
                      out.code(entry.function), out.code(c.ast.contract_of(entry.function))));
      continue;
    }
    for (const Authority::Takeover& takeover : c.get<Authority>().takeovers()) {
      if (takeover.write.entry == &entry && fills_empty_role(c, takeover))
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
