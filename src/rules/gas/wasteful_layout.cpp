#include <algorithm>
#include <functional>

#include "rules/file.h"
#include "solidity/sema/layout.h"

namespace solassay::rules::wasteful_layout {
namespace {

// By first fit, from the largest.
Number fewest_slots(std::vector<sema::Placement> layout) {
  std::ranges::sort(layout, std::greater(), &sema::Placement::bytes);
  Number whole;
  std::vector<std::int64_t> free;
  for (const sema::Placement& one : layout) {
    const std::int64_t bytes = one.bytes.small().value_or(32);
    if (bytes >= 32) {
      whole = whole + (one.bytes / Number(32));
      continue;
    }
    const auto slot = std::ranges::find_if(free, [&](std::int64_t left) { return left >= bytes; });
    if (slot == free.end()) {
      free.push_back(32 - bytes);
    } else {
      *slot -= bytes;
    }
  }
  return whole + Number(static_cast<std::int64_t>(free.size()));
}

void check_holder(const File& file, NodeId holder, std::span<const NodeId> variables,
                  Findings& out) {
  if (variables.size() > 1000) return;
  const std::vector<sema::Placement> layout = sema::lay_out(file.program, variables);
  if (const Number fewest = fewest_slots(layout); fewest < sema::slots_taken(layout)) {
    out.at(holder, fmt::format("{} takes {} slots, and would take {} in another order",
                               out.code(holder), sema::slots_taken(layout).text(), fewest.text()));
    return;
  }
  for (const sema::Placement& one : layout) {
    const bool is_alone = std::ranges::count(layout, one.slot, &sema::Placement::slot) == 1;
    const bool is_standard = file.ast.name(one.variable) == "decimals";
    if (is_alone && one.bytes < Number(32) &&
        file.program.type(one.variable).is(TypeKind::Integer) &&
        file.ast.kind(holder) == NodeKind::Contract && !is_standard &&
        !file.program.is_base(holder)) {
      out.at(one.variable,
             fmt::format("{} is small, but has a slot to itself", out.code(one.variable)));
    }
  }
}

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeId id : file.nodes(NodeKind::Struct))
    check_holder(file, id, ast.children(id), out);
  for (const NodeId id : file.nodes(NodeKind::Contract)) {
    std::vector<NodeId> own;
    std::ranges::copy_if(ast.members(id), std::back_inserter(own), [&](NodeId member) {
      return ast.kind(member) == NodeKind::Variable &&
             ast[member].mutability < Mutability::Constant;
    });
    check_holder(file, id, own, out);
  }
  for (const NodeId id : file.nodes(NodeKind::For)) {
    const NodeId counter = ast.kind(ast.child(id)) == NodeKind::Declaration
                               ? ast.child(ast.child(ast.child(id)))
                               : NodeId{};
    const sema::Type& type = file.program.type(counter);
    if (type.is(TypeKind::Integer) && type.bits < 256)
      out.at(counter, fmt::format("the counter {} is narrower than a word", out.code(counter)));
  }
  for (const NodeId id : file.nodes(NodeKind::ArrayType)) {
    if (!ast.child(id, 1) &&
        (ast.text(ast.child(id)) == "byte" || ast.text(ast.child(id)) == "bytes1"))
      out.at(id,
             fmt::format("{} pads each byte to a word in memory; `bytes` does not", out.code(id)));
  }
}

}  // namespace

extern const Rule kRule{
    .id = "wasteful-layout",
    .defect = "5C",
    .severity = Severity::Gas,
    .title = "Types or their order waste storage or gas",
    .why =
        "Small values share a slot only when they stand together. A small integer with nothing to "
        "share a slot with, or one that counts a loop, saves no space and costs extra steps.",
    .fix = "Put small fields side by side, and use `uint256` for the rest.",
    .bad = R"sol(
struct Order { uint128 size; uint price; uint128 filled; })sol",
    .good = R"sol(
struct Order { uint128 size; uint128 filled; uint price; })sol",
    .on_file = check,
};

}  // namespace solassay::rules::wasteful_layout
