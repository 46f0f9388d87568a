#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::uninitialised_role {
namespace {

// Whether some write can give the place a holder while no empty role has one.
bool can_be_filled(Contract& c, TermId place, TermList& seen) {
  if (among(seen, c.terms().shape(place))) return false;
  seen.push_back(c.terms().shape(place));
  return c.is_immutable(place) || any(c.writes_to(place), [&](const Use& write) {
           if (write.effect->value == Terms::kFalse) return false;
           const auto [reach, guard] =
               c.facts().access().of(write.entry->index, write.effect->guards);
           const bool runs_once = any(c.facts().entries()[write.entry->index].locks,
                                      [](const Lock& lock) { return !lock.is_released; });
           if (write.entry->is_creation || runs_once || reach != Reach::Privileged || !guard)
             return true;
           const TermId test = write.entry->trace->guards[guard].condition;
           const TermList roles = c.places_in(test);
           return (c[test].token != TokenKind::EqualEqual && !c.is_stored(test)) ||
                  roles.size() != 1 || can_be_filled(c, roles.front(), seen);
         });
}

void check(Contract& c, Findings& out) {
  const auto sets_up = [&](const Entry& entry) {
    return entry.is_transaction && any(entry.writes, [&](const Effect* write) {
             return reach_of(c, {&entry, write}) == Reach::Once;
           });
  };
  const auto initialiser = std::ranges::find_if(c.entries(), sets_up);
  if (!c.is_whole() || initialiser == c.entries().end()) return;
  for (const Authority::Role& role : c.get<Authority>().roles()) {
    TermList seen;
    const NodeId variable = c[c.terms().root(role.place)].declaration;
    const bool is_demanded = role.check != nullptr && role.check->is_required &&
                             (c[role.check->condition].token == TokenKind::EqualEqual ||
                              c.is_stored(role.check->condition));
    if (!is_demanded || (!role.caller_key && !c.is_fixed(role.place)) ||
        c.writes_to(role.place).empty() || can_be_filled(c, role.place, seen) ||
        (variable && c.protocol.is_set_by_delegator(variable)))
      continue;
    out.at(initialiser->function,
           fmt::format("{} never sets {}, so nobody can call {}", out.code(initialiser->function),
                       c.text(role.place), out.code(role.entry->function)))
        .note(role.check->node, "required here")
        .caused_by(initialiser->function);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "uninitialised-role",
    .defect = "11I",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "The initialiser leaves a role empty",
    .why =
        "Only the holder of the role can hand it on, and the initialiser never gives it to anyone, "
        "as when it does not call its parent's. Every function behind that role is closed for "
        "good.",
    .fix = "Call each parent's initialiser.",
    .bad = R"sol(
pragma solidity 0.8.30;
contract Owned {
    address owner;
    function setUpOwner() internal { owner = msg.sender; }
    function handOver(address next) external { require(msg.sender == owner); owner = next; }
}
contract Vault is Owned {
    bool ready;
    uint fee;
    function setUp(uint first) external { require(!ready); ready = true; fee = first; }
    function setFee(uint next) external { require(msg.sender == owner); fee = next; }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
contract Owned {
    address owner;
    function setUpOwner() internal { owner = msg.sender; }
    function handOver(address next) external { require(msg.sender == owner); owner = next; }
}
contract Vault is Owned {
    bool ready;
    uint fee;
    function setUp(uint first) external { require(!ready); ready = true; fee = first; setUpOwner(); }
    function setFee(uint next) external { require(msg.sender == owner); fee = next; }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::uninitialised_role
