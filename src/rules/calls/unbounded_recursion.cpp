#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::unbounded_recursion {
namespace {

// Whether a number that the call passes on is held below a constant, or counts down from one.
bool is_capped(Contract& c, const Entry& entry, const Site& site) {
  const Frame& frame = entry.trace->frames[site.frame];
  const ir::Function& code = *frame.code;
  const auto id = ir::InstId::at(static_cast<std::size_t>(site.inst - &*code.insts.begin()));
  Ranges ranges = c.ranges(entry, site.guards);
  const auto is_small = [&](ir::InstId operand) {
    const TermId given = operand ? frame.values[operand] : TermId{};
    if (!given || !c.program.types()[code.insts[operand].type].is(TypeKind::Integer)) return false;
    const TokenKind step = code.insts[operand].token;
    return step == TokenKind::Slash || step == TokenKind::GreaterGreater ||
           ((step == TokenKind::Plus || step == TokenKind::Minus) &&
            (c.number(given) != nullptr
                 ? any(code.insts,
                       [&](const ir::Inst& inst) {
                         return inst.op == Op::Binary && inst.type == sema::Types::kBool &&
                                inst.variable != inst.node &&
                                c.program.target(c.ast.child(inst.node)) ==
                                    c.program.target(c.ast.child(code.insts[operand].node));
                       })
                 : ranges.of(given).most.bits() <= 10));
  };
  const auto is_counted = [&](const Effect* write) {
    return c.adds(*write) && c.is_fixed(write->subject) &&
           any(c.checks(entry, write->guards), [&](TermId atom) {
             return c.is_order(atom) && c.mentions(c[atom].left(), write->subject);
           });
  };
  return any(code.operands(id), is_small) || any(entry.writes, is_counted);
}

void check_call(Contract& c, const Entry& entry, const Site& site, NodeId callee, Findings& out) {
  const auto& frames = entry.trace->frames;
  std::size_t runs = 0;
  for (FrameId at = site.frame; at; at = frames[at].caller)
    runs += frames[at].function == callee ? 1U : 0U;
  if (runs == 1 && !frames[site.frame].in_loop && !is_capped(c, entry, site))
    out.at(entry, site.frame, site.inst->node,
           fmt::format("{} calls itself with no limit on the depth", out.code(callee)));
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Site& site : entry.sites(Op::External)) {
      if (c[site.operands[0]].is(Builtin::This))
        check_call(c, entry, site, site.inst->declaration, out);
    }
    if (entry.trace->is_exact) continue;
    for (const Site& site : entry.sites(Op::Call))
      check_call(c, entry, site, c.protocol.module.callee(*site.inst, c.node), out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unbounded-recursion",
    .defect = "10A",
    .severity = Severity::Low,
    .confidence = Confidence::Medium,
    .title = "Recursion has no limit on its depth",
    .why =
        "The stack holds 1,024 words and calls nest 1,024 deep. Past that the function fails, "
        "however much gas it has.",
    .fix = "Use a loop, or cap the depth.",
    .bad = R"sol(
mapping(address => address) parent;
function depth(address who) public view returns (uint) {
    return who == address(0) ? 0 : 1 + depth(parent[who]);
})sol",
    .good = R"sol(
mapping(address => address) parent;
function depth(address who) public view returns (uint n) {
    for (; who != address(0); who = parent[who]) n++;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::unbounded_recursion
