#include <algorithm>

#include "rules/file.h"

namespace solassay::rules::unindexed_event {
namespace {

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeId id : file.nodes(NodeKind::Event)) {
    const auto fields = ast.callable(id).parameters;
    const auto is_address = [&](NodeId field) {
      return file.program.type(field).is(TypeKind::Address);
    };
    const auto is_indexed = [&](NodeId field) { return ast[field].has(syntax::Flag::Indexed); };
    const NodeId contract = ast.contract_of(id);
    if (std::ranges::any_of(fields, is_address) && std::ranges::none_of(fields, is_indexed)) {
      out.at(id, fmt::format("{} has an address and no indexed field", out.code(id)));
    } else if (contract && !file.usage.is_used(id) && !file.program.is_base(contract) &&
               is_deployable(file.program, contract)) {
      out.at(id, fmt::format("{} is never emitted", out.code(id)));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unindexed-event",
    .defect = "8L",
    .severity = Severity::Info,
    .title = "An event cannot be searched by address, or is never emitted",
    .why =
        "Programs filter logs by indexed fields only, and wait in vain for an event that no code "
        "emits.",
    .fix = "Mark the address `indexed`, and emit the event where its change is made.",
    .bad = R"sol(
event Paid(address to);
function pay() external { emit Paid(msg.sender); })sol",
    .good = R"sol(
event Paid(address indexed to);
function pay() external { emit Paid(msg.sender); })sol",
    .on_file = check,
};

}  // namespace solassay::rules::unindexed_event
