#include "review/context/prompt_context.h"

#include <fmt/core.h>
#include <algorithm>
#include <numeric>
#include <ranges>
#include <unordered_set>

namespace solassay::review::context {
namespace {

using syntax::Ast;
using syntax::NodeKind;

constexpr std::uint32_t kRoundNumber = 1000;
constexpr std::size_t kMostNeighbours = 20;

std::string_view code_at(const Ast& ast, Spot spot) {
  const std::string_view line = ast.line_text(spot.file, spot.line);
  return line.substr(0, line.find_last_not_of(" \t\r\n\f\v") + 1);
}

// The lines to show that are not blank: the file under review first.
std::vector<Spot> spots_of(const sema::Program& program, const Scope& scope) {
  const Ast& ast = program.ast();
  std::set<Spot> spots;
  const auto add = [&](std::uint32_t begin, std::uint32_t end) {
    if (begin >= end) return;
    const std::uint32_t last = ast.line(end - 1);
    for (Spot spot = Spot::at(ast, begin); spot.line <= last; ++spot.line) {
      if (!code_at(ast, spot).empty()) spots.insert(spot);
    }
  };
  const syntax::SourceFile& home = ast.files()[scope.file];
  if (scope.is_whole_file) add(home.span.begin, home.span.end);
  for (const NodeId item : ast.children(home.root)) {
    if (ast.kind(item) == NodeKind::Pragma) add(ast[item].span.begin, ast[item].span.end);
  }
  std::vector<NodeId> shown = named_by(program, scope.code);
  shown.insert(shown.end(), scope.code.begin(), scope.code.end());
  std::set<NodeId> contracts;
  for (const NodeId id : shown) {
    add(ast[id].span.begin, ast[id].span.end);
    contracts.insert(ast.contract_of(id));
  }
  contracts.erase(NodeId{});
  for (const NodeId contract : contracts) {
    const Span span = ast[contract].span;
    const std::size_t brace =
        std::min<std::size_t>(ast.text(span).find('{'), span.end - span.begin - 1);
    add(span.begin, span.begin + static_cast<std::uint32_t>(brace) + 1);
    add(span.end - 1, span.end);
    for (const NodeId member : ast.members(contract)) {
      if (ast.kind(member) == NodeKind::Using) add(ast[member].span.begin, ast[member].span.end);
    }
  }
  std::vector<Spot> sorted(spots.begin(), spots.end());
  std::ranges::stable_partition(sorted, [&](Spot spot) { return spot.file == scope.file; });
  return sorted;
}

// The entry points that are not shown, and that write state which the roots use.
void add_neighbours(const ProgramFacts& program_facts, const Scope& scope,
                    std::vector<Note>& notes) {
  std::map<NodeId, std::set<std::string>> used;
  std::set<std::pair<NodeId, NodeId>> shown;
  for (const Root* root : scope.roots) {
    shown.emplace(root->contract, root->declaration);
    const auto& summary = program_facts.summary(scope.file, root->contract);
    if (const auto own = summary.find(root->declaration); own != summary.end()) {
      used[root->contract].insert(own->second.reads.begin(), own->second.reads.end());
      used[root->contract].insert(own->second.writes.begin(), own->second.writes.end());
    }
  }
  std::set<std::string> found;
  for (const auto& [contract, variables] : used) {
    for (const auto& [function, summary] : program_facts.summary(scope.file, contract)) {
      std::vector<std::string> shared;
      std::ranges::set_intersection(summary.writes, variables, std::back_inserter(shared));
      if (!shared.empty() && !shown.contains({contract, function}))
        found.insert(summary.line + "; writes " + join(shared, ", "));
    }
  }
  if (found.empty()) return;
  notes.push_back({.text = "Not shown, and writing the same state:"});
  for (const std::string& line : found | std::views::take(kMostNeighbours))
    notes.push_back({.text = "  " + line});
  if (found.size() > kMostNeighbours) notes.push_back({.text = "  and others"});
}

void add_slices(const ProgramFacts& program_facts, const Scope& scope, std::vector<Note>& notes) {
  const Ast& ast = program_facts.ast();
  std::unordered_set<NodeId> wanted(scope.code.begin(), scope.code.end());
  for (const Root* root : scope.roots) {
    for (const NodeId function : root->code) {
      if (ast.kind(function) != NodeKind::Function || ast.file_of(function) != scope.file ||
          wanted.erase(function) == 0)
        continue;
      std::ranges::move(slice_of(program_facts.module(), function, root->contract, scope.focus),
                        std::back_inserter(notes));
    }
  }
}

std::vector<Note> notes_of(const ProgramFacts& program_facts, const Scope& scope,
                           const std::map<Spot, std::size_t>& shown) {
  std::vector<Note> notes;
  if (scope.detail == Detail::Source) return notes;
  for (const Root* root : scope.roots) {
    const auto& all = program_facts.summary(scope.file, root->contract);
    const auto found = all.find(root->declaration);
    if (found == all.end()) continue;
    const FunctionSummary& summary = found->second;
    notes.push_back({.text = "Function " + summary.heading.text});
    std::ranges::copy_if(summary.effects, std::back_inserter(notes), [&](const Note& effect) {
      return !scope.is_partial || !effect.spot || shown.contains(*effect.spot);
    });
  }
  add_neighbours(program_facts, scope, notes);
  if (scope.detail == Detail::Slices) add_slices(program_facts, scope, notes);
  return notes;
}

Shown render(const Ast& ast, const std::vector<PromptContext::Line>& lines,
             const std::vector<Note>& notes, const std::map<Spot, std::size_t>& places,
             std::span<const std::uint32_t> numbers) {
  Shown out;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool is_new_file = i > 0 && lines[i].spot.file != lines[i - 1].spot.file;
    if (lines[i].follows_gap) out.source += is_new_file ? "... (from another file)\n" : "...\n";
    out.source += fmt::format("{}: {}\n", numbers[i], code_at(ast, lines[i].spot));
  }
  for (const Note& note : notes) {
    const auto place = note.spot ? places.find(*note.spot) : places.end();
    if (note.spot)
      out.facts += place == places.end() ? "  -: " : fmt::format("  {}: ", numbers[place->second]);
    out.facts += note.text + "\n";
  }
  if (notes.empty()) out.facts = "None are given for this code.\n";
  if (!out.source.empty()) out.source.pop_back();
  out.facts.pop_back();
  return out;
}

}  // namespace

Scope Scope::of(FileId file, std::vector<const Root*> roots) {
  Scope scope{file, std::move(roots)};
  std::unordered_set<NodeId> seen;
  for (const Root* root : scope.roots) {
    std::ranges::copy_if(root->code, std::back_inserter(scope.code),
                         [&](NodeId id) { return seen.insert(id).second; });
  }
  return scope;
}

PromptContext::PromptContext(const ProgramFacts& program_facts, Scope wanted)
    : scope(std::move(wanted)) {
  const Ast& ast = program_facts.ast();
  std::map<Spot, std::size_t> places;
  std::uint32_t base = 0;
  for (const Spot spot : spots_of(program_facts.program(), scope)) {
    const bool is_new_file = !lines.empty() && lines.back().spot.file != spot.file;
    if (is_new_file) base = ((numbers.back() / kRoundNumber) + 1) * kRoundNumber;
    Spot above{spot.file, spot.line - 1};
    while (above.line > 0 && code_at(ast, above).empty()) --above.line;
    places.emplace(spot, lines.size());
    lines.push_back({spot, is_new_file || (above.line > 0 && !places.contains(above))});
    numbers.push_back(base + spot.line);
  }
  const std::vector<Note> notes = notes_of(program_facts, scope, places);
  std::vector<std::uint32_t> counted(lines.size());
  std::iota(counted.begin(), counted.end(), 1);
  text = render(ast, lines, notes, places, numbers);
  outline = render(ast, lines, notes, places, counted);
}

std::size_t PromptContext::bytes() const {
  // A line's own number is longer.
  const auto rows =
      std::ranges::count(outline.source, '\n') + std::ranges::count(outline.facts, '\n');
  return outline.source.size() + outline.facts.size() + (2 * static_cast<std::size_t>(rows));
}

std::optional<Spot> PromptContext::spot_of(std::size_t number,
                                           std::span<const std::uint32_t> asked) const {
  const auto found = std::ranges::lower_bound(asked, number);
  if (number == 0 || found == asked.end() || asked.size() != lines.size()) return std::nullopt;
  // A blank line stands for the code below it.
  const Line& line = lines[static_cast<std::size_t>(found - asked.begin())];
  return *found == number || !line.follows_gap ? std::optional(line.spot) : std::nullopt;
}

std::uint32_t PromptContext::number_of(Spot spot, bool in_outline) const {
  const auto found = std::ranges::find(lines, spot, &Line::spot);
  if (found == lines.end()) return 0;
  const auto place = static_cast<std::uint32_t>(found - lines.begin());
  return in_outline ? place + 1 : numbers[place];
}

}  // namespace solassay::review::context
