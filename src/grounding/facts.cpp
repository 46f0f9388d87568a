#include "grounding/facts.h"

#include <fmt/core.h>
#include <algorithm>

#include "inspect/views.h"
#include "solidity/analysis/contract.h"

namespace solassay::grounding {
namespace {

// Past this, reads and arithmetic are left out, and then whatever comes last.
constexpr std::size_t kMostEffects = 60;

Spot spot_of(const syntax::Ast& ast, const Json& item, const Json& function) {
  const auto& name =
      (item.contains("file") ? item : function)["file"].get_ref<const std::string&>();
  // Files are sorted by name.
  const auto found = std::ranges::lower_bound(ast.files(), name, {}, &syntax::SourceFile::name);
  return {FileId::at(static_cast<std::size_t>(found - ast.files().begin())),
          item["line"].get<std::uint32_t>()};
}

std::vector<Note> effects_of(const syntax::Ast& ast, const Json& function, bool with_minor) {
  std::vector<Note> notes;
  std::set<std::pair<Spot, std::string>> seen;
  for (const Json& effect : function["effects"]) {
    const bool is_minor = effect["kind"] == "read" || effect["kind"] == "arithmetic";
    if (is_minor && !with_minor) continue;
    const Spot spot = spot_of(ast, effect, function);
    std::string text = join(inspect::effect_lines(effect, function), "; ");
    if (seen.emplace(spot, text).second) notes.push_back({spot, std::move(text)});
  }
  return notes;
}

Conduct conduct_of(const syntax::Ast& ast, const Json& function) {
  const std::string title = string_of(function["function"]);
  const std::vector<std::string> lines = inspect::function_lines(function);
  Conduct conduct{
      .heading = {spot_of(ast, function, function),
                  fmt::format("{}{}\n  {}", title,
                              function["exact"].get<bool>() ? "" : " (some of it is not known)",
                              join(lines, "\n  "))},
      .effects = effects_of(ast, function, true)};
  if (conduct.effects.size() > kMostEffects) {
    conduct.effects = effects_of(ast, function, false);
    const bool is_cut = conduct.effects.size() > kMostEffects;
    if (is_cut) conduct.effects.resize(kMostEffects);
    conduct.effects.push_back({.text = is_cut ? "(reads, arithmetic and later steps are left out)"
                                              : "(reads and arithmetic are left out)"});
  }
  for (const Json& effect : function["effects"]) {
    const std::string place = string_of(member(effect, "place"));
    if (place.empty()) continue;
    (effect["kind"] == "write" ? conduct.writes : conduct.reads)
        .insert(place.substr(0, place.find_first_of("[.")));
  }
  conduct.summary = title + "; " + lines.front();
  return conduct;
}

}  // namespace

Spot Spot::at(const syntax::Ast& ast, std::uint32_t offset) {
  const syntax::Position position = ast.position(offset);
  return {position.file, position.line};
}

std::map<NodeId, Conduct> conduct_in(const ir::Module& module,
                                     const analysis::FunctionValues& values, NodeId contract,
                                     const std::vector<NodeId>& more) {
  const sema::Program& program = module.program();
  inspect::Subject subject{contract, analysis::entry_points(program, contract)};
  subject.functions.insert(subject.functions.end(), more.begin(), more.end());
  if (subject.functions.empty()) return {};
  std::map<std::string, NodeId> titles;
  for (const NodeId function : subject.functions)
    titles.emplace(inspect::title_of(program, function), function);
  std::map<NodeId, Conduct> found;
  const Json facts = inspect::facts_json(module, values, subject);
  for (const Json& function : member(facts, "functions"))
    found.emplace(titles.at(string_of(function["function"])), conduct_of(program.ast(), function));
  return found;
}

std::vector<Note> slice_of(const ir::Module& module, NodeId function, NodeId contract,
                           std::optional<Spot> focus) {
  const syntax::Ast& ast = module.program().ast();
  const Json slice = inspect::slice_json(module, {function, contract}, [&](const ir::Inst& inst) {
    const bool acts = inst.op == ir::Op::External || inst.op == ir::Op::Halt ||
                      (inst.op >= ir::Op::Store && inst.op <= ir::Op::Pop);
    return acts || (focus && Spot::at(ast, ast[inst.node].span.begin) == *focus);
  });
  if (member(slice, "blocks").empty()) return {};
  std::vector<Note> notes{{.text = "SSA of " + string_of(slice["function"])}};
  for (const Json& block : slice["blocks"]) {
    notes.push_back({.text = fmt::format("b{}:", block["id"].get<int>())});
    for (const Json& line : block["lines"])
      notes.push_back({spot_of(ast, line, slice), string_of(line["text"])});
  }
  return notes;
}

}  // namespace solassay::grounding
