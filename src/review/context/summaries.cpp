#include "review/context/summaries.h"

#include <fmt/core.h>
#include <algorithm>

#include "analysis/protocol/contract_facts.h"
#include "inspect/code.h"
#include "inspect/facts.h"

namespace solassay::review::context {
namespace {

// Past this, reads and arithmetic are left out, and then whatever comes last.
constexpr std::size_t kMostEffects = 60;

std::vector<Note> effects_of(const inspect::FunctionFacts& function, bool with_minor) {
  std::vector<Note> notes;
  std::set<std::pair<Spot, std::string>> seen;
  for (const inspect::EffectFact& effect : function.effects) {
    const bool is_minor = effect.kind == analysis::EffectKind::Read ||
                          effect.kind == analysis::EffectKind::Arithmetic;
    if (is_minor && !with_minor) continue;
    const Spot spot{effect.file, effect.line};
    std::string text = join(inspect::effect_lines(effect, function), "; ");
    if (seen.emplace(spot, text).second) notes.push_back({spot, std::move(text)});
  }
  return notes;
}

FunctionSummary summary_of(const inspect::FunctionFacts& function) {
  const std::vector<std::string> lines = inspect::function_lines(function);
  FunctionSummary summary{
      .heading = {Spot{function.file, function.line},
                  fmt::format("{}{}\n  {}", function.title,
                              function.is_exact ? "" : " (some of it is not known)",
                              join(lines, "\n  "))},
      .effects = effects_of(function, true),
      .title = function.title,
      .reach = !function.can_succeed
                   ? "it always reverts"
                   : function.reach.who + (function.reach.by ? ", by " + *function.reach.by : ""),
      .is_exact = function.is_exact};
  if (summary.effects.size() > kMostEffects) {
    summary.effects = effects_of(function, false);
    const bool is_cut = summary.effects.size() > kMostEffects;
    if (is_cut) summary.effects.resize(kMostEffects);
    summary.effects.push_back({.text = is_cut ? "(reads, arithmetic and later steps are left out)"
                                              : "(reads and arithmetic are left out)"});
  }
  for (const inspect::EffectFact& effect : function.effects) {
    if (effect.place.empty()) continue;
    (effect.kind == analysis::EffectKind::Write ? summary.writes : summary.reads)
        .insert(effect.variable());
  }
  summary.line = function.title + "; " + lines.front();
  return summary;
}

}  // namespace

Spot Spot::at(const syntax::Ast& ast, std::uint32_t offset) {
  const syntax::Position position = ast.position(offset);
  return {position.file, position.line};
}

std::map<NodeId, FunctionSummary> summaries_in(const analysis::Protocol& protocol, NodeId contract,
                                               const std::vector<NodeId>& more) {
  const sema::Program& program = protocol.module.program();
  inspect::Subject subject{contract, analysis::entry_points(program, contract)};
  subject.functions.insert(subject.functions.end(), more.begin(), more.end());
  if (subject.functions.empty()) return {};
  std::map<NodeId, FunctionSummary> found;
  const auto facts = inspect::facts_of(protocol, subject);
  if (!facts) return found;
  for (const inspect::FunctionFacts& function : *facts)
    found.emplace(function.declaration, summary_of(function));
  return found;
}

std::vector<Note> slice_of(const ir::Module& module, NodeId function, NodeId contract,
                           std::optional<Spot> focus) {
  const syntax::Ast& ast = module.program().ast();
  const auto slice =
      inspect::slice_listing(module, {function, contract}, [&](const ir::Inst& inst) {
        const bool acts = inst.op == ir::Op::External || inst.op == ir::Op::Halt ||
                          inst.op == ir::Op::Call || inst.op == ir::Op::CallValue ||
                          inst.op == ir::Op::Assembly ||
                          (inst.op >= ir::Op::Store && inst.op <= ir::Op::Pop);
        return acts || (focus && Spot::at(ast, ast[inst.node].span.begin) == *focus);
      });
  if (!slice || slice->blocks.empty()) return {};
  std::vector<Note> notes{
      {.text = "SSA of " + slice->title + ", cut to its calls and writes and what they depend on"}};
  for (const inspect::Listing::Block& block : slice->blocks) {
    notes.push_back({.text = fmt::format("b{}:", block.id)});
    for (const inspect::Listing::Line& line : block.lines)
      notes.push_back({Spot{line.file, line.number}, line.text});
  }
  return notes;
}

}  // namespace solassay::review::context
