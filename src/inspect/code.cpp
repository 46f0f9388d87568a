#include "inspect/code.h"

#include <fmt/core.h>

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
    const Span span = ast[last.node].span;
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

Listing listing_from(const sema::Program& program, const Body& body, const ir::Function& function,
                     const std::vector<ir::Line>& lines) {
  Listing listing{body, title_of(program, body.declaration), function.is_exact};
  for (const ir::BlockId id : function.blocks.ids()) {
    Listing::Block& block = listing.blocks.emplace_back(Listing::Block{id.index});
    for (const ir::BlockId next : function.blocks[id].successors) {
      if (next) block.successors.push_back(next.index);
    }
  }
  for (const ir::Line& line : lines) {
    const syntax::Position at = program.ast().position(line.span.begin);
    listing.blocks[line.block.index].lines.push_back({line.text, at.file, at.line});
  }
  std::erase_if(listing.blocks, [](const Listing::Block& block) { return block.lines.empty(); });
  return listing;
}

std::string label_of(const syntax::Ast& ast, const Listing& listing, const Listing::Line& line) {
  return line_label(ast, line.file, line.number, ast.file_of(listing.body.declaration));
}

}  // namespace

std::optional<Listing> listing_of(const ir::Module& module, const Body& body, bool with_ssa) {
  const sema::Program& program = module.program();
  const ir::Function* function = module.function(body.declaration, body.contract);
  if (function == nullptr) return std::nullopt;
  return listing_from(
      program, body, *function,
      with_ssa ? ir::ssa_lines(program, *function) : statement_lines(program.ast(), *function));
}

std::optional<Listing> slice_listing(const ir::Module& module, const Body& body,
                                     const std::function<bool(const ir::Inst&)>& is_seed) {
  const ir::Function* function = module.function(body.declaration, body.contract);
  if (function == nullptr) return std::nullopt;
  std::vector<ir::InstId> seeds;
  for (const ir::InstId id : function->insts.ids()) {
    if (is_seed(function->insts[id])) seeds.push_back(id);
  }
  const Table<ir::InstId, bool> kept = ir::backward_slice(*function, std::move(seeds));
  std::vector<ir::Line> lines = ir::ssa_lines(module.program(), *function);
  std::erase_if(lines, [&](const ir::Line& line) { return !kept[line.inst]; });
  return listing_from(module.program(), body, *function, lines);
}

Json code_json(const syntax::Ast& ast, const Listing& listing) {
  const auto [declaration, contract] = listing.body;
  Json blocks = Json::array();
  for (const Listing::Block& block : listing.blocks) {
    Json lines = Json::array();
    for (const Listing::Line& line : block.lines) {
      Json& entry = lines.emplace_back(Json{{"text", line.text}, {"line", line.number}});
      if (line.file != ast.file_of(declaration)) entry["file"] = ast.files()[line.file].name;
    }
    blocks.push_back(
        {{"id", block.id}, {"successors", block.successors}, {"lines", std::move(lines)}});
  }
  return {{"file", file_name(ast, declaration)},
          {"line", ast.line(ast[declaration].span.begin)},
          {"contract", contract ? Json(ast.name(contract)) : Json()},
          {"function", listing.title},
          {"exact", listing.is_exact},
          {"blocks", std::move(blocks)}};
}

std::string code_text(const syntax::Ast& ast, const Listing& listing) {
  const NodeId declaration = listing.body.declaration;
  std::string out =
      fmt::format("{}  {}:{}{}\n", listing.title, printable(file_name(ast, declaration)),
                  ast.line(ast[declaration].span.begin), listing.is_exact ? "" : "  (not exact)");
  for (const Listing::Block& block : listing.blocks) {
    out += fmt::format("b{}:\n", block.id);
    for (const Listing::Line& line : block.lines)
      out += fmt::format("{:>6}  {}\n", label_of(ast, listing, line), line.text);
  }
  return out;
}

std::string code_dot(const syntax::Ast& ast, const Listing& listing) {
  std::string out = fmt::format(
      "digraph \"{0}\" {{\n  label=\"{0}\"; labelloc=t;\n  node [shape=box, fontname=monospace];\n",
      dot_escaped(listing.title));
  for (const Listing::Block& block : listing.blocks) {
    std::string label = fmt::format("b{}\\l", block.id);
    for (const Listing::Line& line : block.lines)
      label += dot_escaped(label_of(ast, listing, line) + "  " + line.text) + "\\l";
    out += fmt::format("  b{} [label=\"{}\"];\n", block.id, label);
    const std::vector<std::uint32_t>& next = block.successors;
    for (std::size_t i = 0; i < next.size(); ++i) {
      out += fmt::format("  b{} -> b{}{};\n", block.id, next[i],
                         next.size() == 1 ? "" : (i == 0 ? " [label=true]" : " [label=false]"));
    }
  }
  return out + "}\n";
}

}  // namespace solassay::inspect
