#include <fmt/core.h>

#include "inspect/views.h"
#include "solidity/ir/text.h"

namespace solassay::inspect {
namespace {

std::string kind_of(const syntax::Ast& ast, const analysis::CallEdge& edge) {
  const ir::Inst& inst = *edge.inst;
  if (inst.op == ir::Op::CallValue) return edge.callee ? "indirect" : "unknown";
  if (inst.op == ir::Op::External) {
    if (inst.external != ir::ExternalKind::Function) return ir::kExternalKinds[inst.external];
    return inst.is_static ? "static" : "external";
  }
  const NodeId home = ast.contract_of(edge.callee);
  if (home && ast[home].keyword == syntax::Keyword::Library && home != ast.contract_of(edge.caller))
    return "library";
  return inst.dispatch == ir::Dispatch::Super ? "super" : "internal";
}

}  // namespace

Json calls_json(const ir::Module& module, const analysis::FunctionValues& values,
                const Subject& subject) {
  const sema::Program& program = module.program();
  const syntax::Ast& ast = program.ast();
  Json calls = Json::array();
  for (const analysis::CallEdge& edge :
       analysis::call_graph(module, values, subject.contract, subject.functions)) {
    const NodeId site = edge.inst->node;
    const bool is_getter = ast.kind(edge.callee) == syntax::NodeKind::Variable;
    const std::string callee = !edge.callee ? ir::excerpt(ast.text(site), 80)
                                            : (is_getter ? ast.qualified_name(edge.callee)
                                                         : title_of(program, edge.callee));
    calls.push_back({{"caller", title_of(program, edge.caller)},
                     {"callee", callee},
                     {"kind", kind_of(ast, edge)},
                     {"file", file_name(ast, site)},
                     {"line", ast.line(ast[site].span.begin)}});
  }
  Json out = {
      {"file", file_name(ast, subject.contract ? subject.contract : subject.functions.front())},
      {"contract", subject.contract ? Json(ast.name(subject.contract)) : Json()}};
  out["calls"] = std::move(calls);
  return out;
}

std::string calls_text(const Json& contract) {
  std::string out = heading_of(contract) + "\n";
  std::string caller;
  for (const Json& call : contract["calls"]) {
    if (call["caller"] != caller) out += "  " + (caller = string_of(call["caller"])) + "\n";
    out += fmt::format("{:>8}  {:<12} {}\n", call["line"].get<int>(), string_of(call["kind"]),
                       string_of(call["callee"]));
  }
  return contract["calls"].empty() ? out + "  no calls\n" : out;
}

std::string calls_dot(const Json& contract) {
  std::string out = fmt::format("digraph \"{}\" {{\n  rankdir=LR;\n  node [shape=box];\n",
                                dot_escaped(heading_of(contract)));
  for (const Json& call : contract["calls"]) {
    out +=
        fmt::format("  \"{}\" -> \"{}\" [label=\"{}\"];\n", dot_escaped(string_of(call["caller"])),
                    dot_escaped(string_of(call["callee"])), string_of(call["kind"]));
  }
  return out + "}\n";
}

}  // namespace solassay::inspect
