#include "inspect/layout.h"

#include <fmt/core.h>
#include <algorithm>

#include "inspect/views.h"
#include "solidity/sema/type_text.h"

namespace solassay::inspect {
namespace {

// `structs` gets the fields of each struct that the variables hold, at any depth.
Json variables_json(const sema::Program& program, std::span<const sema::Placement> variables,
                    const sema::Number& base, std::vector<sema::TypeId>& structs) {
  const syntax::Ast& ast = program.ast();
  Json out = Json::array();
  for (const sema::Placement& one : variables) {
    const NodeId home = ast.contract_of(one.variable);
    out.push_back({{"label", ast.name(one.variable)},
                   {"slot", (base + one.slot).text()},
                   {"offset", one.offset},
                   {"bytes", one.bytes.text()},
                   {"type", storage_type_text(program, program.type_id(one.variable))},
                   {"contract", home ? Json(ast.name(home)) : Json()},
                   {"gap", analysis::is_gap(program, one.variable)}});
    sema::TypeId held = program.type_id(one.variable);
    while (program.types()[held].is(sema::TypeKind::Array) ||
           program.types()[held].is(sema::TypeKind::Mapping))
      held = program.types()[held].inner;
    if (program.types()[held].is(sema::TypeKind::Struct) && std::ranges::count(structs, held) == 0)
      structs.push_back(held);
  }
  return out;
}

std::string variables_text(const std::string& title, const Json& variables) {
  if (variables.empty()) return {};
  std::size_t widest = 0;
  for (const Json& one : variables) widest = std::max(widest, string_of(one["label"]).size());
  std::string out = fmt::format("  {}\n    {:>6}  offset  {:>5}  {:{}}  type\n", printable(title),
                                "slot", "bytes", "name", widest);
  for (const Json& one : variables) {
    out += fmt::format("    {:>6}  {:>6}  {:>5}  {:{}}  {}{}\n", string_of(one["slot"]),
                       one["offset"].get<int>(), string_of(one["bytes"]), string_of(one["label"]),
                       std::max<std::size_t>(widest, 4), string_of(one["type"]),
                       one["gap"] == true ? "  (gap)" : "");
  }
  return out;
}

}  // namespace

std::string storage_type_text(const sema::Program& program, sema::TypeId type) {
  const sema::Type& own = program.types()[type];
  if (own.is(sema::TypeKind::Mapping))
    return fmt::format("mapping({} => {})", storage_type_text(program, own.key),
                       storage_type_text(program, own.inner));
  if (own.is(sema::TypeKind::Array))
    return fmt::format("{}[{}]", storage_type_text(program, own.inner),
                       own.number ? program.types()[own.number].text() : "");
  std::string text = sema::type_text(program, type);
  for (const char* location : {" storage ref", " storage pointer", " memory", " calldata"})
    text = replace_all(text, location, "");
  return text;
}

std::string slot_text(const sema::Number& slot) {
  if (slot.fits(64, false)) return slot.text();
  const std::string digits = lower(slot.hex());
  return "0x" + std::string(64 - std::min<std::size_t>(digits.size(), 64), '0') + digits;
}

Json layout_json(const sema::Program& program, NodeId contract,
                 const std::vector<analysis::StorageArea>& areas) {
  using Kind = analysis::StorageArea::Kind;
  const syntax::Ast& ast = program.ast();
  Json out = subject_json(ast, {contract});
  Json namespaces = Json::array();
  std::vector<sema::TypeId> structs;
  for (const analysis::StorageArea& area : areas) {
    if (area.kind != Kind::Namespace) {
      out[area.kind == Kind::State ? "storage" : "transient"] =
          variables_json(program, area.variables, area.base.value_or(sema::Number()), structs);
      continue;
    }
    namespaces.push_back({{"id", or_null(area.id)},
                          {"struct", ast.qualified_name(area.structure)},
                          {"slot", area.base ? Json(slot_text(*area.base)) : Json()},
                          {"expression", or_null(area.expression)},
                          {"storage", variables_json(program, area.variables, {}, structs)}});
  }
  out["namespaces"] = std::move(namespaces);
  Json fields = Json::object();
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t i = 0; i < structs.size(); ++i) {
    const sema::TypeId type = structs[i];
    fields[storage_type_text(program, type)] = variables_json(
        program, sema::lay_out(program, ast.children(program.types()[type].declaration)), {},
        structs);
  }
  out["structs"] = std::move(fields);
  return out;
}

std::string layout_text(const Json& contract) {
  std::string out = variables_text("storage", contract["storage"]) +
                    variables_text("transient storage", contract["transient"]);
  for (const Json& area : contract["namespaces"]) {
    out += variables_text(
        fmt::format("namespace {}, at {}", string_of(area[area["id"].is_null() ? "struct" : "id"]),
                    string_of(area[area["slot"].is_null() ? "expression" : "slot"])),
        area["storage"]);
  }
  for (const auto& item : contract["structs"].items())
    out += variables_text(item.key(), item.value());
  return heading_of(contract) + "\n" + (out.empty() ? "  no storage\n" : out);
}

}  // namespace solassay::inspect
