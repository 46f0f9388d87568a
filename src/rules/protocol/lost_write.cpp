#include "rules/file.h"

namespace solassay::rules::lost_write {
namespace {

NodeId root_of(const Ast& ast, NodeId id) {
  while (ast.kind(id) == NodeKind::Member || ast.kind(id) == NodeKind::Index) id = ast.child(id);
  return id;
}

// The last write to a field of the copy, unless the copy is used whole or that field is read later.
NodeId write_in_vain(const File& file, NodeId copy, NodeId function) {
  const Ast& ast = file.ast;
  NodeId write;
  for (const NodeId id : Subtree(ast, function)) {
    if (file.program.target(id) != copy) continue;
    const NodeId field = ast.parent(id);
    if (ast.kind(field) != NodeKind::Member || file.program.type(field).is_reference() ||
        file.program.type(field).is(TypeKind::Function))
      return {};
    const syntax::Node& user = ast[ast.parent(field)];
    if ((user.kind == NodeKind::Assign && ast.child(ast.parent(field)) == field) ||
        user.op == TokenKind::PlusPlus || user.op == TokenKind::MinusMinus) {
      write = ast.parent(field);
    } else if (write && id > write && ast.symbol(field) == ast.symbol(ast.child(write))) {
      write = {};
    }
  }
  return write;
}

// A record in storage is passed to a function that takes a copy, and only changes that.
void check_arguments(const File& file, NodeId call, Findings& out) {
  const Ast& ast = file.ast;
  const NodeId callee = file.program.target(ast.child(call));
  if (ast.kind(callee) != NodeKind::Function || !ast.callable(callee).body ||
      ast.kind(ast.child(call)) != NodeKind::Identifier)
    return;
  const auto parameters = ast.callable(callee).parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const NodeId given = ast.child(call, i + 1);
    const sema::Type& type = file.program.type(parameters[i]);
    if (!type.is(TypeKind::Struct) || type.in_storage() || !file.program.type(given).in_storage())
      continue;
    if (const NodeId write = write_in_vain(file, parameters[i], callee)) {
      out.at(call,
             fmt::format("{} gets a copy, so {} is not changed", out.code(callee), out.code(given)))
          .note(write, "only the copy is written");
    }
  }
}

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeId id : file.nodes(NodeKind::Call)) check_arguments(file, id, out);
  for (const NodeId id : file.nodes(NodeKind::Declaration)) {
    const NodeId variable = ast.child(ast.child(id));
    const NodeId value = ast.child(id, 1);
    const sema::Type& type = file.program.type(variable);
    const NodeId function = function_around(ast, id);
    if (!value && type.in_storage() && !file.source.version.since(5) &&
        !file.usage.has(variable, Usage::Way::Assigned) &&
        !file.usage.has(variable, Usage::Way::Constructed) &&
        file.usage.has(variable, Usage::Way::Changed)) {
      out.at(variable, fmt::format("{} points at the first slots of storage, and is written",
                                   out.code(variable)));
    }
    if (!type.is(TypeKind::Struct) || type.in_storage() || !file.program.type(value).in_storage() ||
        !function || ast[function].mutability == Mutability::View)
      continue;
    if (const NodeId write = write_in_vain(file, variable, function)) {
      out.at(write, fmt::format("{} is a copy, so {} is not changed", out.code(variable),
                                out.code(root_of(ast, value))))
          .note(variable, "copied here");
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "lost-write",
    .defect = "8B",
    .severity = Severity::High,
    .title = "A write goes to a copy, or through a pointer that was never set",
    .why =
        "A struct taken into `memory` is a copy, and changing it leaves storage as it was. In 0.4, "
        "a local struct or array with no value points at the first slots of storage.",
    .fix = "Declare the variable `storage` and point it at the record, or write the copy back.",
    .bad = R"sol(
struct Stake { uint amount; }
mapping(address => Stake) stakes;
function leave() external { Stake memory own = stakes[msg.sender]; own.amount = 0; })sol",
    .good = R"sol(
struct Stake { uint amount; }
mapping(address => Stake) stakes;
function leave() external { Stake storage own = stakes[msg.sender]; own.amount = 0; })sol",
    .on_file = check,
};

}  // namespace solassay::rules::lost_write
