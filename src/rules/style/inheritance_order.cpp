#include <algorithm>

#include "rules/file.h"

namespace solassay::rules::inheritance_order {
namespace {

void check_constructor(const File& file, NodeId contract, Findings& out) {
  const std::vector<NodeId> order = file.program.inheritance().linearisation(contract);
  auto before = order.end();
  for (const NodeId invocation :
       file.ast.callable(file.program.special_function(contract, Keyword::Constructor)).modifiers) {
    const auto place = std::ranges::find(order, file.program.target(file.ast.child(invocation)));
    if (place == order.end()) continue;
    if (place > before) {
      out.at(invocation,
             fmt::format("the constructor of {} is written after that of {}, and runs before it",
                         out.code(*place), out.code(*before)))
          .lower_to(Severity::Low);
      return;
    }
    before = place;
  }
}

// How much the function decides: by checks, and by reading state.
std::size_t weight_of(const File& file, NodeId function) {
  std::size_t weight = 100 * file.ast.callable(function).modifiers.size();
  for (const NodeId id : Subtree(file.ast, function)) {
    const Builtin builtin = file.program[id].builtin;
    if (builtin == Builtin::Require || builtin == Builtin::Revert ||
        file.ast.kind(id) == NodeKind::Revert || file.ast.kind(id) == NodeKind::Throw)
      weight += 100;
    if (file.program.target(id) && file.ast.is_state_variable(file.program.target(id)))
      weight |= 1U;
  }
  return weight;
}

// Whether it calls a namesake through `super`, or through the name of a base.
bool calls_base(const File& file, NodeId function, TypeKind through) {
  return Subtree(file.ast, function).any([&](NodeId id) {
    return file.ast.kind(id) == NodeKind::Member &&
           file.ast.symbol(id) == file.ast.symbol(function) &&
           file.program.type(file.ast.child(id)).is(through);
  });
}

void check_overrides(const File& file, NodeId contract, NodeId first, Findings& out) {
  const Program& program = file.program;
  const Ast& ast = file.ast;
  NodeId last = first;
  for (NodeId next; calls_base(file, last, TypeKind::Super); last = next) {
    next = program.dispatch_super(contract, ast.contract_of(last), last);
    if (next == last) return;
  }
  const NodeId winner = ast.contract_of(last);
  const NodeId hidden = program.dispatch_super(contract, winner, last);
  if (winner == contract || calls_base(file, last, TypeKind::TypeName) ||
      calls_base(file, first, TypeKind::TypeName) ||
      program.inheritance().derives(winner, ast.contract_of(hidden)))
    return;
  // A version that passes the call on is made to come first.
  const bool is_wrapper = calls_base(file, hidden, TypeKind::Super);
  if (!is_wrapper && weight_of(file, hidden) <= weight_of(file, last)) return;
  out.at(contract, fmt::format("`{}` hides `{}`, which never runs", ast.qualified_name(last),
                               ast.qualified_name(hidden)))
      .note(hidden, "hidden")
      .lower_to(Severity::Low, weight_of(file, hidden) < 100);
}

void check(const File& file, Findings& out) {
  for (const NodeId contract : file.nodes(NodeKind::Contract)) {
    if (file.ast.children(file.ast.child(contract)).size() < 2) continue;
    check_constructor(file, contract, out);
    for (const NodeId base : file.program.inheritance().linearisation(contract)) {
      for (const NodeId id : file.ast.members(base)) {
        if (file.ast.kind(id) == NodeKind::Function && file.ast.symbol(id) &&
            file.ast.callable(id).body && file.program.dispatch(contract, id) == id)
          check_overrides(file, contract, id, out);
      }
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "inheritance-order",
    .defect = "8G",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "The order of bases hides a function, or misleads",
    .why =
        "The base that is listed last wins. If it does not call `super`, the checks in another "
        "base's version never run. Constructors run in the order of the list, whatever order their "
        "calls are written in.",
    .fix =
        "List bases from the most basic to the most derived, or have each override call `super`.",
    .bad = R"sol(
pragma solidity 0.8.30;
contract Base { function act() public virtual {} }
contract Gated is Base {
    address admin = msg.sender;
    function act() public virtual override { require(msg.sender == admin); super.act(); }
}
contract Counted is Base { uint n; function act() public virtual override { n++; } }
contract Both is Gated, Counted { function act() public override(Gated, Counted) { super.act(); } })sol",
    .good = R"sol(
pragma solidity 0.8.30;
contract Base { function act() public virtual {} }
contract Gated is Base {
    address admin = msg.sender;
    function act() public virtual override { require(msg.sender == admin); super.act(); }
}
contract Counted is Base { uint n; function act() public virtual override { n++; } }
contract Both is Counted, Gated { function act() public override(Counted, Gated) { super.act(); } })sol",
    .on_file = check,
};

}  // namespace solassay::rules::inheritance_order
