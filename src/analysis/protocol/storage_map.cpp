#include "analysis/protocol/storage_map.h"

#include <algorithm>
#include <set>

#include "analysis/protocol/contract_facts.h"
#include "analysis/symbolic/term_text.h"
#include "base/hash.h"
#include "base/text.h"
#include "solidity/ir/text.h"

namespace solassay::analysis {
namespace {

// From the comments between the declaration and the one before it.
std::string namespace_id(const Ast& ast, NodeId structure) {
  constexpr std::string_view kTag = "@custom:storage-location";
  constexpr std::string_view kFormula = "erc7201:";
  const auto siblings = ast.children(ast.parent(structure));
  const auto own = std::ranges::find(siblings, structure);
  const std::uint32_t from =
      own == siblings.begin() ? ast[ast.parent(structure)].span.begin : ast[*(own - 1)].span.end;
  const std::uint32_t to = ast[structure].span.begin;
  const std::string_view comments = ast.text(Span{std::min(from, to), to});
  const std::size_t tag = comments.rfind(kTag);
  const std::string_view rest =
      tag == std::string_view::npos ? "" : trim(comments.substr(tag + kTag.size()));
  if (!rest.starts_with(kFormula)) return {};
  return std::string(
      rest.substr(kFormula.size(), rest.find_first_of(" \t\r\n*") - kFormula.size()));
}

Number erc7201_slot(const std::string& id) {
  const Number before = (Number::from_bytes(keccak256(id)) - Number(1)).wrapped(256, false);
  std::string slot = keccak256(before.bytes(32));
  slot.back() = '\0';
  return Number::from_bytes(slot);
}

StorageArea namespace_of(const Program& program, NodeId structure) {
  StorageArea area{.kind = StorageArea::Kind::Namespace,
                   .id = namespace_id(program.ast(), structure),
                   .structure = structure,
                   .variables = sema::lay_out(program, program.ast().children(structure))};
  if (!area.id.empty()) area.base = erc7201_slot(area.id);
  return area;
}

// A constant that was not worked out goes by its definition, which may change under one name.
std::string slot_expression(const Terms& terms, TermId slot) {
  const Ast& ast = terms.program().ast();
  const NodeId named = terms[slot].is(TermKind::Named) ? terms[slot].declaration : NodeId{};
  const NodeId value = ast.kind(named) == NodeKind::Variable ? ast.child(named, 1) : NodeId{};
  return value ? ir::excerpt(ast.text(value), 400) : term_text(terms, slot);
}

void add_pointed_to(const ContractFacts& facts, std::vector<StorageArea>& areas) {
  const Terms& terms = facts.terms();
  const Ast& ast = terms.program().ast();
  std::set<std::pair<NodeId, TermId>> seen;
  for (const EntryPoint& entry : facts.entries()) {
    for (const Effect& effect : entry.trace.effects) {
      if (effect.kind != EffectKind::Read && effect.kind != EffectKind::Write) continue;
      TermId field = effect.subject;
      while (terms[terms[field].base()].is_step()) field = terms[field].base();
      const TermId root = terms[field].base();
      const TermId slot = terms[root].slot_number();
      if (!terms[field].is(TermKind::Field) || !slot || terms[root].is_transient() ||
          !is_fixed_place(terms, root))
        continue;
      const NodeId structure = ast.parent(terms[field].declaration);
      if (ast.kind(structure) != NodeKind::Struct || !seen.emplace(structure, slot).second)
        continue;
      StorageArea area = namespace_of(terms.program(), structure);
      area.expression = slot_expression(terms, slot);
      if (const Number* number = terms.number(slot)) area.base = *number;
      areas.push_back(std::move(area));
    }
  }
}

}  // namespace

std::optional<std::vector<StorageArea>> storage_of(const Protocol& protocol, NodeId contract) {
  const Program& program = protocol.module.program();
  const Ast& ast = program.ast();
  std::vector<StorageArea> areas{
      {.base = Number(),
       .variables = sema::lay_out(program, sema::stored_variables(program, contract))},
      {.kind = StorageArea::Kind::Transient,
       .base = Number(),
       .variables = sema::lay_out(
           program, sema::stored_variables(program, contract, syntax::DataLocation::Transient))}};
  if (const NodeId start = ast.child(contract, 1)) {
    const sema::NumberId value = program[start].value;
    areas.front().base = value ? std::optional(program.types()[value]) : std::nullopt;
    areas.front().expression = ir::excerpt(ast.text(start), 400);
  }
  const auto facts = ContractFacts::analyse(protocol, contract, {});
  if (!facts) return std::nullopt;
  add_pointed_to(*facts, areas);
  for (const NodeId base : program.inheritance().linearisation(contract)) {
    for (const NodeId member : ast.members(base)) {
      if (ast.kind(member) == NodeKind::Struct && !namespace_id(ast, member).empty() &&
          std::ranges::count(areas, member, &StorageArea::structure) == 0)
        areas.push_back(namespace_of(program, member));
    }
  }
  std::stable_sort(areas.begin() + 2, areas.end(),
                   [](const StorageArea& a, const StorageArea& b) { return a.id < b.id; });
  return areas;
}

bool is_gap(const Program& program, NodeId variable) {
  const Ast& ast = program.ast();
  const std::string name = lower(ast.name(variable));
  const sema::Type& type = program.type(variable);
  if (!type.is(TypeKind::Array) || !type.number || ast[variable].visibility == Visibility::Public ||
      !(contains(name, "gap") || name.starts_with("__")))
    return false;
  // Its own contract would use one that holds data.
  const NodeId home = ast.contract_of(variable) ? ast.contract_of(variable) : ast.parent(variable);
  for (NodeId id = ast.first_descendant(home); id < home; ++id.index) {
    if (program.target(id) == variable && id != variable) return false;
  }
  return true;
}

}  // namespace solassay::analysis
