#include <unordered_map>

#include "analysis/protocol/authority.h"
#include "rules/file.h"
#include "solidity/sema/layout.h"

namespace solassay::rules::delegated_overwrite {
namespace {

std::unordered_map<NodeId, Number> slots_of(const Program& program, NodeId contract) {
  std::unordered_map<NodeId, Number> slots;
  for (const sema::Placement& one :
       sema::lay_out(program, sema::stored_variables(program, contract)))
    slots[one.variable] = one.slot;
  return slots;
}

// The variables that hold a role or a delegate's address, by their slots.
std::map<Number, NodeId> sensitive_slots(Contract& c, TermId target) {
  TermList places = c.places_in(target);
  for (const Entry& entry : c.entries()) {
    c.find_decision(entry, [&](TermId atom) {
      if (c[atom].token == TokenKind::EqualEqual && c.has(atom, Part::Sender))
        std::ranges::copy(c.places_in(atom), std::back_inserter(places));
      return false;
    });
  }
  for (const Effect* write : c.entries().front().writes) {
    if (c.is_caller(write->value) ||
        (c.number(write->value) != nullptr && write->value != Terms::kFalse &&
         c.is_address(write->subject)))
      places.push_back(write->subject);
  }
  const auto slots = slots_of(c.program, c.node);
  std::map<Number, NodeId> found;
  for (const TermId place : places) {
    if (const auto slot = slots.find(c[place].declaration); slot != slots.end())
      found[slot->second] = slot->first;
  }
  return found;
}

// Those that are known, or else the other contracts of the same file.
std::vector<NodeId> candidates(Contract& c, TermId target) {
  std::vector<NodeId> found = implementations_at(c, target);
  if (!found.empty()) return found;
  std::ranges::copy_if(c.ast.children(c.ast.parent(c.node)), std::back_inserter(found),
                       [&](NodeId other) {
                         return c.ast.kind(other) == NodeKind::Contract && other != c.node &&
                                !c.program.inheritance().derives(other, c.node) &&
                                !c.program.is_base(other) && is_deployable(c.program, other);
                       });
  found.resize(std::min<std::size_t>(found.size(), 8));
  return found;
}

void check_against(Contract& c, const Use& call, NodeId declaration, Findings& out) {
  const std::map<Number, NodeId> sensitive = sensitive_slots(c, call.effect->subject);
  if (sensitive.empty()) return;
  Contract logic(c.protocol, declaration);
  const auto slots = slots_of(c.program, declaration);
  for (const Entry& entry : logic.entries()) {
    for (const Effect* write : entry.writes) {
      const auto slot = slots.find(logic[write->subject].declaration);
      const auto hit = slot == slots.end() ? sensitive.end() : sensitive.find(slot->second);
      if (hit == sensitive.end() || !logic.is_chosen(write->value) ||
          !logic.get<Authority>().opening({&entry, write}))
        continue;
      out.at(*call.entry, *call.effect,
             fmt::format("through `{}`, any caller can overwrite {}",
                         c.ast.qualified_name(entry.function), out.code(hit->second)))
          .note(write->inst->node, "this writes the same slot");
      return;
    }
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* call : entry.calls) {
      if (!delegates(*call->inst) || !c.is_stored(call->subject) ||
          !c.get<Authority>().opening({&entry, call}))
        continue;
      for (const NodeId other : candidates(c, call->subject))
        check_against(c, {&entry, call}, other, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "delegated-overwrite",
    .defect = "1E",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "Delegated code lets anyone overwrite a sensitive variable",
    .why =
        "A delegatecall runs another contract's functions on this one's slots. One of them writes, "
        "for any caller, the slot in which this contract keeps a role or the address of its code.",
    .fix =
        "Give both contracts one layout and guard the writer, or keep the proxy's own variables in "
        "hashed slots.",
    .bad = R"sol(
pragma solidity 0.8.30;
contract Logic { address last; function mark() external { last = msg.sender; } }
contract Front {
    address admin = msg.sender;
    Logic logic = new Logic();
    function pay() external { require(msg.sender == admin); payable(admin).transfer(1); }
    fallback() external { (bool ok,) = address(logic).delegatecall(msg.data); require(ok); }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
contract Layout { address admin = msg.sender; Logic logic; address last; }
contract Logic is Layout { function mark() external { last = msg.sender; } }
contract Front is Layout {
    constructor() { logic = new Logic(); }
    function pay() external { require(msg.sender == admin); payable(admin).transfer(1); }
    fallback() external { (bool ok,) = address(logic).delegatecall(msg.data); require(ok); }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::delegated_overwrite
