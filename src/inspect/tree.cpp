#include <fmt/core.h>

#include "inspect/views.h"
#include "solidity/ir/text.h"
#include "solidity/sema/abi.h"
#include "solidity/sema/type_text.h"

namespace solassay::inspect {
namespace {

using syntax::Flag;
using syntax::NodeKind;

// Offsets are bytes within the file, after any byte order mark.
void add_place(Json& out, const syntax::Ast& ast, NodeId id) {
  const std::uint32_t start = ast.files()[ast.file_of(id)].span.begin;
  out["line"] = ast.line(ast[id].span.begin);
  out["begin"] = ast[id].span.begin - start;
  out["end"] = ast[id].span.end - start;
}

std::vector<std::string> attributes_of(const syntax::Node& node) {
  std::vector<std::string> words = {
      syntax::kVisibilities[node.visibility], syntax::kMutabilities[node.mutability],
      syntax::kLocations[node.location], std::string(syntax::spelling(node.op))};
  constexpr std::array<std::pair<Flag, const char*>, 8> kWords = {{{Flag::Abstract, "abstract"},
                                                                   {Flag::Virtual, "virtual"},
                                                                   {Flag::Indexed, "indexed"},
                                                                   {Flag::Anonymous, "anonymous"},
                                                                   {Flag::Global, "global"},
                                                                   {Flag::Unchecked, "unchecked"},
                                                                   {Flag::Postfix, "postfix"},
                                                                   {Flag::Broken, "broken"}}};
  for (const auto& [flag, word] : kWords) {
    if (node.has(flag)) words.emplace_back(word);
  }
  if (node.keyword == syntax::Keyword::Interface) words.emplace_back("interface");
  if (node.keyword == syntax::Keyword::Library) words.emplace_back("library");
  std::erase(words, "");
  return words;
}

void add_meaning(Json& out, const sema::Program& program, NodeId id) {
  const syntax::Ast& ast = program.ast();
  const NodeKind kind = ast.kind(id);
  if ((kind >= NodeKind::Identifier && kind <= NodeKind::Bool) || kind == NodeKind::Variable ||
      kind == NodeKind::ElementaryType) {
    out["type"] = shorten(sema::type_text(program, program.type_id(id)), 2000);
  }
  if (program[id].value && !program.type(id).is(sema::TypeKind::Rational)) {
    out["value"] =
        ir::constant_text(program, program.types()[program[id].value], program.type_id(id));
  }
  if (const NodeId target = program.target(id)) {
    out["declaration"] = {{"file", file_name(ast, target)}};
    add_place(out["declaration"], ast, target);
  }
  if (kind == NodeKind::Contract && ast.child(id)) {
    // A long chain would make the output grow with its square.
    const std::vector<NodeId> order = program.inheritance().linearisation(id);
    for (const NodeId base : std::span(order).first(std::min<std::size_t>(order.size(), 256)))
      out["linearisation"].push_back(ast.name(base));
  }
  const bool has_selector = kind == NodeKind::Error || kind == NodeKind::Event ||
                            (sema::is_externally_visible(ast, id) && ast.symbol(id));
  if (const auto signature = has_selector ? sema::abi_signature(program, id) : std::nullopt) {
    out["signature"] = *signature;
    if (kind != NodeKind::Event) out["selector"] = sema::selector_of(*signature);
  }
}

void write_node(std::string& out, const Json& node, std::size_t depth) {
  out += fmt::format("{:>5} {:{}}{}", node["line"].get<int>(), "",
                     2 * std::min<std::size_t>(depth, 40), string_of(node["kind"]));
  for (const char* key : {"name", "text", "solidity"}) {
    if (node.contains(key)) out += " " + string_of(node[key]);
  }
  for (const Json& word : member(node, "attributes")) out += " " + string_of(word);
  if (node.contains("type")) out += ": " + string_of(node["type"]);
  if (node.contains("value")) out += " = " + string_of(node["value"]);
  if (node.contains("selector")) out += " 0x" + string_of(node["selector"]);
  if (node.contains("linearisation"))
    out += " (" + join(node["linearisation"].get<std::vector<std::string>>(), ", ") + ")";
  if (node.contains("declaration")) {
    out += fmt::format(" -> {}:{}", printable(string_of(node["declaration"]["file"])),
                       node["declaration"]["line"].get<int>());
  }
  out += '\n';
  for (const Json& child : member(node, "children")) write_node(out, child, depth + 1);
}

Json node_json(const sema::Program& program, NodeId id) {
  const syntax::Ast& ast = program.ast();
  const NodeKind kind = ast.kind(id);
  Json out = {{"kind", syntax::name_of(kind)}};
  // Growing an ordered object copies its values, so it gets its room at once.
  out.get_ref<Json::object_t&>().reserve(
      kind == NodeKind::Identifier || kind == NodeKind::List ? 8 : 12);
  add_place(out, ast, id);
  if (!ast.short_name(id).empty()) out["name"] = ast.short_name(id);
  if (kind == NodeKind::Pragma || kind == NodeKind::String || kind == NodeKind::Bool ||
      kind == NodeKind::Invalid)
    out["text"] = ir::excerpt(ast.text(id), 80);
  if (const auto words = attributes_of(ast[id]); !words.empty()) out["attributes"] = words;
  if (kind == NodeKind::SourceUnit) out["solidity"] = ast.version(id).text();
  add_meaning(out, program, id);
  for (const NodeId child : ast.children(id)) {
    if (child) out["children"].push_back(node_json(program, child));
  }
  return out;
}

}  // namespace

Json tree_json(const sema::Program& program, NodeId root) {
  Json out = {{"file", file_name(program.ast(), root)}};
  out["tree"] = node_json(program, root);
  return out;
}

std::string tree_text(const Json& tree) {
  std::string out = printable(string_of(tree["file"])) + "\n";
  write_node(out, tree["tree"], 0);
  return out;
}

}  // namespace solassay::inspect
