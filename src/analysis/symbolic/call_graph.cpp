#include "analysis/symbolic/call_graph.h"

#include <algorithm>
#include <unordered_set>

namespace solassay::analysis {

using syntax::NodeKind;

FunctionValues::FunctionValues(const ir::Program& program) : program_(program) {
  const syntax::Ast& ast = program.ast();
  for (NodeId id{0}; id.index < ast.size(); ++id.index) {
    if (ast.kind(program.target(id)) != NodeKind::Function ||
        program.type(id).calling != sema::Calling::Internal)
      continue;
    const NodeId above = ast.parent(id);
    const bool is_name = ast.kind(id) == NodeKind::Identifier || ast.kind(id) == NodeKind::Member;
    const bool is_called = ast.kind(above) == NodeKind::Call && ast.child(above) == id;
    const bool is_listed =
        ast.kind(above) == NodeKind::UsingEntry || ast.kind(above) == NodeKind::ImportName;
    if (is_name && !is_called && !is_listed && ast.kind(above) != NodeKind::Member &&
        ast.bears_on(id, program.target(id)))
      functions_.push_back(program.target(id));
  }
  std::ranges::sort(functions_);
  functions_.erase(std::ranges::unique(functions_).begin(), functions_.end());
}

std::vector<NodeId> FunctionValues::of_type(ir::TypeId type, NodeId contract) const {
  const sema::Type& wanted = program_.types()[type];
  std::vector<NodeId> found;
  for (const NodeId function : functions_) {
    const NodeId home = program_.ast().contract_of(function);
    const bool is_near = !home || program_.ast()[home].keyword == syntax::Keyword::Library ||
                         program_.inheritance().derives(contract, home);
    if (is_near && program_.type(function).key == wanted.key &&
        program_.type(function).inner == wanted.inner) {
      found.push_back(program_.dispatch(contract, function));
    }
  }
  return found;
}

std::vector<CallEdge> call_graph(const ir::Module& module, const FunctionValues& values,
                                 NodeId contract, std::vector<NodeId> roots) {
  std::vector<CallEdge> edges;
  std::unordered_set<NodeId> seen(roots.begin(), roots.end());
  // The list grows while it is read.
  for (std::size_t next = 0; next != roots.size();) {
    const NodeId caller = roots[next++];
    const ir::Function* function = module.function(caller, contract);
    if (function == nullptr) continue;
    for (const ir::InstId id : function->insts.ids()) {
      const ir::Inst& inst = function->insts[id];
      std::vector<NodeId> callees;
      if (inst.op == ir::Op::Call) callees = {module.callee(inst, contract)};
      if (inst.op == ir::Op::CallValue)
        callees = values.of_type(function->insts[function->operand(id)].type, contract);
      if (callees.empty() && (inst.op == ir::Op::External || inst.op == ir::Op::CallValue)) {
        edges.push_back({caller, &inst, inst.declaration});
      }
      for (const NodeId callee : callees) {
        edges.push_back({caller, &inst, callee});
        if (seen.insert(callee).second) roots.push_back(callee);
      }
    }
  }
  return edges;
}

}  // namespace solassay::analysis
