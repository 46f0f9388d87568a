#include "rules/file.h"
#include "solidity/sema/resolver.h"

namespace solassay::rules::shadowing {
namespace {

NodeId hidden_state(const File& file, NodeId id) {
  const Ast& ast = file.ast;
  const sema::Inheritance& inheritance = file.program.inheritance();
  const NodeId contract = ast.contract_of(id);
  for (sema::EntryId at = contract ? inheritance.members(contract, ast.symbol(id))
                                   : sema::EntryId{};
       at; at = inheritance[at].next) {
    const NodeId other = inheritance[at].declaration;
    if (other != id && ast.kind(other) == NodeKind::Variable &&
        sema::is_in_scope(ast, other, contract))
      return other;
  }
  return {};
}

// The variables of one function, in the order of the source.
void check_function(const File& file, NodeId function, Findings& out) {
  const Ast& ast = file.ast;
  FlatMap<syntax::Symbol, SmallVector<NodeId, 2>> earlier;
  for (const NodeId id : Subtree(ast, function)) {
    const NodeId owner =
        ast.kind(id) == NodeKind::Variable && ast.symbol(id) ? ast.owner(id) : NodeId{};
    if (!owner || ast.kind(owner) == NodeKind::FunctionType ||
        ast.kind(owner) == NodeKind::MappingType)
      continue;
    auto& namesakes = earlier[ast.symbol(id)];
    const auto scope_of = [&](NodeId variable) {
      return ast.kind(ast.owner(variable)) == NodeKind::Declaration
                 ? ast.parent(ast.owner(variable))
                 : ast.owner(variable);
    };
    while (!namesakes.empty() && !ast[scope_of(namesakes.back())].span.holds(ast[id].span))
      namesakes.pop_back();
    const NodeId outer = namesakes.empty() ? hidden_state(file, id) : namesakes.back();
    namesakes.push_back(id);
    if (!outer) continue;
    // A local that is set and never read was meant to be the outer one.
    const bool is_lost = ast.is_state_variable(outer) && ast.kind(owner) == NodeKind::Declaration &&
                         !file.usage.has(id, Usage::Way::Read);
    out.at(id, fmt::format("{} hides {}", out.code(id),
                           ast.is_state_variable(outer) ? "a state variable" : "an outer variable"))
        .note(outer, "hidden")
        .lower_to(Severity::Low, !is_lost);
  }
}

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeKind kind : {NodeKind::Function, NodeKind::Modifier, NodeKind::Variable}) {
    for (const NodeId id : file.nodes(kind)) {
      if (kind != NodeKind::Variable && ast.callable(id).body) check_function(file, id, out);
      const NodeKind owner = ast.kind(ast.owner(id));
      const bool is_in_scope = owner == NodeKind::Contract || owner == NodeKind::Declaration ||
                               (owner == NodeKind::Function && ast.callable(ast.owner(id)).body);
      const bool is_there = ast.name(id) != "now" || !file.source.version.since(7);
      if (ast.symbol(id) && is_in_scope && is_there && ast[id].visibility != Visibility::External &&
          sema::find_builtin("", ast.name(id)) != Builtin::None) {
        out.at(id, fmt::format("{} hides the built-in of that name", out.code(id)))
            .lower_to(Severity::Low);
      }
      if (const NodeId outer = ast.is_state_variable(id) ? hidden_state(file, id) : NodeId{}) {
        out.at(id, fmt::format("{} hides that of {}, whose code goes on using its own",
                               out.code(id), out.code(ast.contract_of(outer))))
            .note(outer, "hidden")
            // From 0.6 solc refuses this, so it cannot be what is deployed.
            .lower_to(Severity::Low, file.source.version.since(6));
      }
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "shadowing",
    .defect = "8H",
    .severity = Severity::Medium,
    .title = "A declaration hides another of the same name",
    .why = "Code that seems to read or write the outer one uses the inner one.",
    .fix = "Rename the inner one.",
    .bad = R"sol(
uint public rate;
function set(uint value) external pure { uint rate = value; })sol",
    .good = R"sol(
uint public rate;
function set(uint value) external { rate = value; })sol",
    .on_file = check,
};

}  // namespace solassay::rules::shadowing
