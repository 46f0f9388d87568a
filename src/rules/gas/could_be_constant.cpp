#include "rules/file.h"

namespace solassay::rules::could_be_constant {
namespace {

void check(const File& file, Findings& out) {
  using enum Usage::Way;
  const Ast& ast = file.ast;
  for (const NodeId id : file.nodes(NodeKind::Variable)) {
    const sema::Type& type = file.program.type(id);
    if (!ast.is_state_variable(id) || ast[id].mutability >= Mutability::Constant ||
        file.usage.has(id, Assigned) || file.usage.has(id, Changed))
      continue;
    if (ast[id].location == sema::DataLocation::Transient || type.is(TypeKind::Unknown) ||
        (!file.usage.has(id, Read) && ast[id].visibility != Visibility::Public))
      continue;
    const NodeId value = ast.child(id, 1);
    if (value && !file.usage.has(id, Constructed) &&
        (file.program[value].value || ast.kind(value) == NodeKind::String)) {
      out.at(id, fmt::format("{} never changes, and could be `constant`", out.code(id)));
    } else if ((value || file.usage.has(id, Constructed)) && !type.is_reference() &&
               file.source.version.since(6, 5)) {
      out.at(id, fmt::format("{} is set only on creation, and could be `immutable`", out.code(id)));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "could-be-constant",
    .defect = "5C",
    .severity = Severity::Gas,
    .title = "A variable that never changes takes a storage slot",
    .why =
        "Each read costs a storage access, where a `constant` or `immutable` is part of the code.",
    .fix = "Declare it `constant`, or `immutable` if the constructor sets it.",
    .bad = R"sol(
uint fee = 25;
function quote() external view returns (uint) { return fee; })sol",
    .good = R"sol(
uint constant FEE = 25;
function quote() external pure returns (uint) { return FEE; })sol",
    .on_file = check,
};

}  // namespace solassay::rules::could_be_constant
