#include "analysis/protocol/contract.h"
#include "rules/findings.h"
#include "solidity/sema/deployment.h"
#include "solidity/sema/layout.h"

namespace solassay::rules::storage_collision {
namespace {

std::vector<sema::Placement> layout_of(const Program& program, NodeId contract) {
  return sema::lay_out(program, sema::stored_variables(program, contract));
}

// An implementation may declare the proxy's variables again, to leave their slots alone.
bool mirrors(const Program& program, NodeId a, NodeId b) {
  const auto is_address = [&](NodeId id) {
    return program.type(id).is(TypeKind::Address) || program.type(id).is(TypeKind::Contract);
  };
  return program.type_id(a) == program.type_id(b) || (is_address(a) && is_address(b));
}

void check_against(Contract& c, const Use& call, NodeId implementation, Findings& out) {
  const std::vector<sema::Placement> theirs = layout_of(c.program, implementation);
  for (const sema::Placement& own : layout_of(c.program, c.node)) {
    const auto shares_slot = [&](const sema::Placement& other) { return other.slot == own.slot; };
    const auto is_same = [&](const sema::Placement& other) {
      return shares_slot(other) && mirrors(c.program, own.variable, other.variable);
    };
    const auto other = std::ranges::find_if(theirs, shares_slot);
    const auto is_hashed = [&](NodeId id) { return c.program.type(id).is(TypeKind::Mapping); };
    if (other == theirs.end() || any(theirs, is_same) || is_hashed(own.variable) ||
        is_hashed(other->variable) || c.program.type(other->variable).is(TypeKind::Array))
      continue;
    out.at(*call.entry, call.effect->frame, call.effect->inst->node,
           fmt::format("{} shares its slot with {} of {}", out.code(own.variable),
                       out.code(other->variable), out.code(implementation)))
        .note(own.variable, "the proxy's")
        .note(other->variable, "the implementation's");
    return;
  }
}

// A proxy that takes any code, and keeps a variable where the compiler puts that code's own. No
// other contract of the project starts with it, as one written for this proxy would.
void check_alone(Contract& c, const Use& call, Findings& out) {
  const std::vector<sema::Placement> layout = layout_of(c.program, c.node);
  if (layout.empty() || !c.is_whole() || c.number(call.effect->subject) != nullptr ||
      c.program.type(layout.front().variable).is(TypeKind::Mapping))
    return;
  const NodeId first = layout.front().variable;
  const auto starts_alike = [&](NodeId other) {
    const std::vector<NodeId> theirs = sema::stored_variables(c.program, other);
    return !theirs.empty() && !sema::has_fallback(c.program, other) &&
           !c.program.inheritance().derives(c.node, other) &&
           mirrors(c.program, first, theirs.front());
  };
  // A base from a library, such as `Ownable`, starts many contracts that have no part in this.
  if (c.ast.files()[c.ast.file_of(first)].is_reportable() &&
      any(c.program.contracts(), starts_alike))
    return;
  out.at(*call.entry, call.effect->frame, call.effect->inst->node,
         fmt::format("{} lies in slot 0, which the code at {} may use for another variable",
                     out.code(first), c.text(call.effect->subject)))
      .note(first, "the proxy's")
      .lower_to(Severity::Low)
      .unsure();
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* call : entry.calls) {
      if (!delegates(*call->inst) || c[call->subject].is(Builtin::This)) continue;
      const bool forwards = c.ast[entry.function].keyword == Keyword::Fallback;
      const NodeId function = message_of(c.terms(), *call).function;
      const std::vector<NodeId> implementations = implementations_at(c, call->subject);
      if (forwards && implementations.empty()) check_alone(c, {&entry, call}, out);
      for (const NodeId implementation : implementations) {
        if (!forwards && (!function || !c.program.inheritance().derives(
                                           implementation, c.ast.contract_of(function))))
          continue;
        if (implementation != c.node) check_against(c, {&entry, call}, implementation, out);
      }
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "storage-collision",
    .defect = "11I",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A proxy and its implementation use one slot for two things",
    .why =
        "The implementation's code runs on the proxy's storage. Where both declare a variable at "
        "one slot, a write to either replaces the other.",
    .fix = "Keep the proxy's variables in immutables or at hashed slots, as ERC-1967 does.",
    .bad = R"sol(
pragma solidity 0.8.30;
contract Counter {
    uint count;
    function raise() external { count += 1; }
}
contract Proxy {
    Counter logic = new Counter();
    fallback() external {
        (bool ok,) = address(logic).delegatecall(msg.data);
        require(ok);
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
contract Counter {
    uint count;
    function raise() external { count += 1; }
}
contract Proxy {
    Counter immutable logic = new Counter();
    fallback() external {
        (bool ok,) = address(logic).delegatecall(msg.data);
        require(ok);
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::storage_collision
