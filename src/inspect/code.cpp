#include <fmt/core.h>

#include "base/file.h"
#include "inspect/views.h"
#include "solidity/ir/slice.h"
#include "solidity/ir/text.h"

namespace solassay::inspect {
namespace {

std::vector<ir::Line> statement_lines(const syntax::Ast& ast, const ir::Function& function) {
  std::vector<ir::Line> lines;
  auto step = function.steps.begin();
  for (const ir::BlockId id : function.blocks.ids()) {
    for (; step != function.steps.end() && step->block == id; ++step) {
      lines.push_back({id, step->span, ir::excerpt(ast.text(step->span), 120)});
    }
    const ir::Inst& last = function.insts[function.blocks[id].last];
    const syntax::Span span = ast[last.node].span;
    const auto [yes, no] = function.blocks[id].successors;
    std::string text =
        last.op == ir::Op::Return ? "exit" : (last.op == ir::Op::Halt ? "halt" : "revert");
    if (last.op == ir::Op::Jump) text = fmt::format("goto b{}", yes.index);
    if (last.op == ir::Op::Branch) {
      if (!lines.empty() && lines.back().block == id && lines.back().span == span) lines.pop_back();
      const bool is_clause = ast.kind(last.node) == syntax::NodeKind::Clause;
      const std::string_view source =
          is_clause ? ast.text(span).substr(0, ast.text(span).find('{')) : ast.text(span);
      const bool is_success =
          function.insts[function.operand(function.blocks[id].last)].op == ir::Op::Succeeded;
      text =
          fmt::format("if {} goto b{} else b{}",
                      is_success ? "it succeeded" : ir::excerpt(source, 120), yes.index, no.index);
    }
    lines.push_back({id, span, text});
  }
  return lines;
}

// Inlined code may come from another file.
std::string place_of(const Json& line) {
  const std::string number = std::to_string(line["line"].get<int>());
  return line.contains("file")
             ? printable(fs::path(string_of(line["file"])).filename().string()) + ":" + number
             : number;
}

Json function_json(const sema::Program& program, const Body& body, const ir::Function& function,
                   const std::vector<ir::Line>& lines) {
  const syntax::Ast& ast = program.ast();
  Json blocks = Json::array();
  for (const ir::BlockId id : function.blocks.ids()) {
    Json block = {{"id", id.index}, {"successors", Json::array()}, {"lines", Json::array()}};
    for (const ir::BlockId next : function.blocks[id].successors) {
      if (next) block["successors"].push_back(next.index);
    }
    blocks.push_back(std::move(block));
  }
  const syntax::Span home = ast.files()[ast.file_of(body.declaration)].span;
  for (const ir::Line& line : lines) {
    Json entry = {{"text", line.text}, {"line", ast.line(line.span.begin)}};
    if (!home.holds(line.span))
      entry["file"] = ast.files()[ast.position(line.span.begin).file].name;
    blocks[line.block.index]["lines"].push_back(std::move(entry));
  }
  Json out = {{"file", file_name(ast, body.declaration)},
              {"line", ast.line(ast[body.declaration].span.begin)},
              {"contract", body.contract ? Json(ast.name(body.contract)) : Json()},
              {"function", title_of(program, body.declaration)},
              {"exact", function.is_exact}};
  std::erase_if(blocks.get_ref<Json::array_t&>(),
                [](const Json& block) { return block["lines"].empty(); });
  out["blocks"] = std::move(blocks);
  return out;
}

}  // namespace

Json code_json(const ir::Module& module, const Body& body, bool with_ssa) {
  const sema::Program& program = module.program();
  const ir::Function* function = module.function(body.declaration, body.contract);
  if (function == nullptr) return {};
  return function_json(
      program, body, *function,
      with_ssa ? ir::ssa_lines(program, *function) : statement_lines(program.ast(), *function));
}

Json slice_json(const ir::Module& module, const Body& body,
                const std::function<bool(const ir::Inst&)>& is_seed) {
  const ir::Function* function = module.function(body.declaration, body.contract);
  if (function == nullptr) return {};
  std::vector<ir::InstId> seeds;
  for (const ir::InstId id : function->insts.ids()) {
    if (is_seed(function->insts[id])) seeds.push_back(id);
  }
  const Table<ir::InstId, bool> kept = ir::backward_slice(*function, std::move(seeds));
  std::vector<ir::Line> lines = ir::ssa_lines(module.program(), *function);
  std::erase_if(lines, [&](const ir::Line& line) { return !kept[line.inst]; });
  return function_json(module.program(), body, *function, lines);
}

std::string code_text(const Json& function) {
  std::string out = fmt::format("{}  {}:{}{}\n", string_of(function["function"]),
                                printable(string_of(function["file"])), function["line"].get<int>(),
                                function["exact"].get<bool>() ? "" : "  (not exact)");
  for (const Json& block : function["blocks"]) {
    out += fmt::format("b{}:\n", block["id"].get<int>());
    for (const Json& line : block["lines"])
      out += fmt::format("{:>6}  {}\n", place_of(line), string_of(line["text"]));
  }
  return out;
}

std::string code_dot(const Json& function) {
  const std::string title = dot_escaped(string_of(function["function"]));
  std::string out = fmt::format(
      "digraph \"{0}\" {{\n  label=\"{0}\"; labelloc=t;\n  node [shape=box, fontname=monospace];\n",
      title);
  for (const Json& block : function["blocks"]) {
    const int id = block["id"].get<int>();
    std::string label = fmt::format("b{}\\l", id);
    for (const Json& line : block["lines"])
      label += dot_escaped(place_of(line) + "  " + string_of(line["text"])) + "\\l";
    out += fmt::format("  b{} [label=\"{}\"];\n", id, label);
    const Json& next = block["successors"];
    for (std::size_t i = 0; i < next.size(); ++i) {
      out += fmt::format("  b{} -> b{}{};\n", id, next[i].get<int>(),
                         next.size() == 1 ? "" : (i == 0 ? " [label=true]" : " [label=false]"));
    }
  }
  return out + "}\n";
}

}  // namespace solassay::inspect
