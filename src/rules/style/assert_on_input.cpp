#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::assert_on_input {
namespace {

NodeId assert_around(const Program& program, NodeId id) {
  const Ast& ast = program.ast();
  while (ast.kind(id) >= NodeKind::Identifier &&
         (ast.kind(id) != NodeKind::Call || program[ast.child(id)].builtin != Builtin::Assert))
    id = ast.parent(id);
  return ast.kind(id) == NodeKind::Call ? id : NodeId{};
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Guard* guard : entry.checks) {
      const TermId test = guard->condition;
      const NodeId call = assert_around(c.program, guard->node);
      if (!call ||
          !c.has(test, Part::Input | Part::Sender | Part::Value | Part::Clock | Part::Result))
        continue;
      // What follows from earlier checks, or is about what the function has just done, is an
      // invariant.
      const auto is_written = [&](TermId part) {
        return c.is_stored(part) && any(entry.writes, [&](const Effect* write) {
                 return write->guards <= guard->previous && write->inst->node < call &&
                        c.overlap(write->subject, c[part].place()) && c[part].time() > 0;
               });
      };
      const bool is_implied = c.is_order(test) && c.ranges(entry, guard->previous)
                                                      .is_below(c[test].left(), c[test].right(),
                                                                c[test].token == TokenKind::Less);
      const auto is_computed = [&](TermId part) {
        return c[part].token == TokenKind::Slash || c[part].token == TokenKind::Percent ||
               c[part].token == TokenKind::Minus;
      };
      if (is_implied || among(c.conditions_before(entry, guard->previous), test) ||
          any(c.values_in(test), is_written) || any(c.values_in(test), is_computed))
        continue;
      out.at(entry, guard->frame, call, "ordinary input can make this `assert` fail");
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "assert-on-input",
    .defect = "3D",
    .severity = Severity::Low,
    .confidence = Confidence::Medium,
    .title = "`assert` checks what a caller can get wrong",
    .why =
        "`assert` is for what can never fail. On bad input it gives a panic with no reason and, "
        "before 0.8, burns all the gas.",
    .fix = "Use `require` or a custom error.",
    .bad = R"sol(
function half(uint n) external pure returns (uint) { assert(n > 1); return n / 2; })sol",
    .good = R"sol(
function half(uint n) external pure returns (uint) { require(n > 1, "small"); return n / 2; })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::assert_on_input
