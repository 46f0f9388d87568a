#include <fmt/core.h>
#include <gmock/gmock.h>
#include <algorithm>
#include <functional>

#include "property.h"
#include "solidity/ir/module.h"
#include "solidity/ir/verify.h"

namespace solassay::ir {
namespace {

using test::pick;

// The one function of a source.
struct Lowered {
  explicit Lowered(const std::string& source)
      : program(syntax::Ast({{"a.sol", source, syntax::parse(source)}})) {
    const Module module(program);
    function = *module.function(bodies_in(program, syntax::FileId{0}).back(), {});
  }

  InstId first(Op op) {
    return InstId::at(static_cast<std::size_t>(std::ranges::find(function.insts, op, &Inst::op) -
                                               function.insts.begin()));
  }
  Inst& inst(Op op) { return function.insts[first(op)]; }
  InstId& operand(Op op) { return function.all_operands[inst(op).first_operand]; }

  Program program;
  Function function;
};

void expect_fault(const std::string& fault, const std::function<void(Lowered&)>& damage) {
  Lowered code("function f(uint a) returns (uint b) { if (a > 1) b = a * 2; else b = a + 1; }");
  ASSERT_THAT(verify(code.program, code.function), testing::IsEmpty());
  damage(code);
  EXPECT_THAT(verify(code.program, code.function), testing::Contains(testing::HasSubstr(fault)));
}

TEST(Verifier, FindsEachKindOfDamage) {
  expect_fault("does not dominate",
               [](Lowered& code) { code.operand(Op::Return) = code.operand(Op::Phi); });
  expect_fault("one value for each edge",
               [](Lowered& code) { --code.inst(Op::Phi).operand_count; });
  expect_fault("wrong type", [](Lowered& code) { code.inst(Op::Phi).type = Types::kBool; });
  expect_fault("wrong type",
               [](Lowered& code) { code.operand(Op::Branch) = code.first(Op::Parameter); });
  expect_fault("do not fit its terminator",
               [](Lowered& code) { code.inst(Op::Branch).op = Op::Jump; });
  expect_fault("past its dominator", [](Lowered& code) {
    Block& join = code.function.blocks[code.inst(Op::Phi).block];
    join.dominator = join.predecessors.front();
  });
}

std::string statement(int depth, bool in_loop) {
  const auto inner = [&](bool loops) { return statement(depth - 1, loops); };
  const std::string x = *rc::gen::element<std::string>("a", "b", "c");
  const std::string y = *rc::gen::element<std::string>("a", "b", "c", "1");
  switch (pick(0, depth == 0 ? 3 : 8)) {
    case 0:
      return fmt::format("{} += {} > 1 ? a++ : b;", x, y);
    case 1:
      return fmt::format("require({} > 0 || {} < a);", x, y);
    case 2:
      return in_loop ? *rc::gen::element<std::string>("break;", "continue;") : "return a;";
    case 3:
      return fmt::format("assembly {{ switch {} case 0 {{ {} := 2 }} default {{ }} }}", y, x);
    case 4:
      return fmt::format("if ({} < b && a > 0) {} else {}", x, inner(in_loop), inner(in_loop));
    case 5:
      return fmt::format("for (; {0} < 9; {0}++) {1}", x, inner(true));
    case 6:
      return fmt::format("do {} while ({} != b);", inner(true), x);
    default:
      return fmt::format("{{ {} {} }}", inner(in_loop), inner(in_loop));
  }
}

RC_GTEST_PROP(Lowering, AnyControlFlowGivesValidSsa, ()) {
  const Lowered code(
      fmt::format("function f(uint a, uint b) returns (uint c) {{ {} }}", statement(5, false)));
  RC_ASSERT(code.program.diagnostics().empty());
  RC_ASSERT(verify(code.program, code.function) == std::vector<std::string>());
}

}  // namespace
}  // namespace solassay::ir
