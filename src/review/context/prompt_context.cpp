#include "review/context/prompt_context.h"

#include <fmt/core.h>
#include <algorithm>
#include <numeric>
#include <ranges>
#include <unordered_set>
#include "review/context/brief_facts.h"

namespace solassay::review::context {
namespace {

using syntax::Ast;
using syntax::NodeKind;

constexpr std::uint32_t kRoundNumber = 1000;
constexpr std::size_t kMostNeighbours = 20;

std::string_view text_at(const ProgramFacts& program_facts, const Scope& scope, Spot spot) {
  if (scope.hides_comments || (scope.is_terse && !scope.reviews(spot.file)))
    return program_facts.code(spot);
  const std::string_view line = program_facts.ast().line_text(spot.file, spot.line);
  return line.substr(0, line.find_last_not_of(" \t\r\n\f\v") + 1);
}

// The lines to show that are not blank: the file under review first.
std::vector<Spot> spots_of(const ProgramFacts& program_facts, const Scope& scope) {
  const sema::Program& program = program_facts.program();
  const Ast& ast = program.ast();
  std::set<Spot> spots(scope.spots.begin(), scope.spots.end());
  const auto add = [&](std::uint32_t begin, std::uint32_t end) {
    if (begin >= end) return;
    const std::uint32_t last = ast.line(end - 1);
    for (Spot spot = Spot::at(ast, begin); spot.line <= last; ++spot.line) {
      if (!text_at(program_facts, scope, spot).empty()) spots.insert(spot);
    }
    // The comment above a declaration is its documentation.
    Spot above = Spot::at(ast, begin);
    while (scope.detail == Detail::Protocol && --above.line > 0 &&
           trim(program_facts.code(above)).empty() && !text_at(program_facts, scope, above).empty())
      spots.insert(above);
  };
  for (const FileId file : scope.more_files)
    add(ast.files()[file].span.begin, ast.files()[file].span.end);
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
  // By path, since the ids of files follow the order in which they were found.
  if (scope.detail == Detail::Protocol)
    std::ranges::stable_sort(sorted, {}, [&](Spot spot) {
      return std::pair(!scope.reviews(spot.file), std::string_view(program_facts.path(spot.file)));
    });
  std::ranges::stable_partition(sorted, [&](Spot spot) { return spot.file == scope.file; });
  return sorted;
}

// The entry points that are not shown, and that write state which the roots use.
void add_other_writers(const ProgramFacts& program_facts, const Scope& scope,
                       std::vector<Note>& notes) {
  std::map<NodeId, std::set<std::string>> used;
  std::map<NodeId, const Root*> samples;
  std::set<std::pair<NodeId, NodeId>> shown;
  for (const Root* root : scope.roots) {
    shown.emplace(root->contract, root->declaration);
    samples[root->contract] = root;
    const auto& summary = program_facts.summary(*root);
    if (const auto own = summary.find(root->declaration); own != summary.end()) {
      used[root->contract].insert(own->second.reads.begin(), own->second.reads.end());
      used[root->contract].insert(own->second.writes.begin(), own->second.writes.end());
    }
  }
  std::set<std::string> found;
  for (const auto& [contract, variables] : used) {
    for (const auto& [function, summary] : program_facts.summary(*samples[contract])) {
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
    const auto& all = program_facts.summary(*root);
    const auto found = all.find(root->declaration);
    if (found == all.end()) continue;
    const FunctionSummary& summary = found->second;
    notes.push_back({.text = "Function " + summary.heading.text});
    std::ranges::copy_if(summary.effects, std::back_inserter(notes), [&](const Note& effect) {
      return !scope.is_partial || !effect.spot || shown.contains(*effect.spot);
    });
  }
  add_other_writers(program_facts, scope, notes);
  if (scope.detail == Detail::Slices) {
    add_slices(program_facts, scope, notes);
  } else if (!notes.empty()) {
    notes.push_back({.text = "(the CFG and SSA are left out)"});
  }
  return notes;
}

Shown render(const ProgramFacts& program_facts, const Scope& scope,
             const std::vector<PromptContext::Line>& lines, const std::vector<Note>& notes,
             const std::map<Spot, std::size_t>& places, std::span<const std::uint32_t> numbers) {
  Shown out;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool is_new_file = i > 0 && lines[i].spot.file != lines[i - 1].spot.file;
    const std::string_view text = text_at(program_facts, scope, lines[i].spot);
    if (scope.detail != Detail::Protocol) {
      if (lines[i].follows_gap) out.source += is_new_file ? "... (from another file)\n" : "...\n";
      out.source += fmt::format("{}: {}\n", numbers[i], text);
      continue;
    }
    const FileId file = lines[i].spot.file;
    if (i == 0 || is_new_file)
      out.source += fmt::format("=== {}{}\n", program_facts.path(file),
                                scope.reviews(file) ? "" : " (for reference)");
    if (lines[i].follows_gap) out.source += "...\n";
    // No comment or string may close the tag that the code stands in.
    out.source += fmt::format("{}: {}\n", numbers[i], replace_all(text, "</", "< /"));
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
  const bool by_path = scope.detail == Detail::Protocol;
  std::map<Spot, std::size_t> places;
  std::uint32_t base = 0;
  std::size_t code_bytes = 0;
  for (const Spot spot : spots_of(program_facts, scope)) {
    const bool is_new_file = !by_path && !lines.empty() && lines.back().spot.file != spot.file;
    if (is_new_file) base = ((numbers.back() / kRoundNumber) + 1) * kRoundNumber;
    Spot above{spot.file, spot.line - 1};
    while (above.line > 0 && text_at(program_facts, scope, above).empty()) --above.line;
    places.emplace(spot, lines.size());
    lines.push_back({spot, is_new_file || (above.line > 0 && !places.contains(above)),
                     text_at(program_facts, scope, spot).size()});
    numbers.push_back(base + spot.line);
    code_bytes += lines.back().bytes;
  }
  const std::vector<Note> notes = by_path ? brief_facts(program_facts, scope.roots, code_bytes)
                                          : notes_of(program_facts, scope, places);
  std::vector<std::uint32_t> counted(lines.size());
  std::iota(counted.begin(), counted.end(), 1);
  text = render(program_facts, scope, lines, notes, places, numbers);
  outline = render(program_facts, scope, lines, notes, places, counted);
}

std::vector<FileId> PromptContext::files() const {
  std::vector<FileId> all;
  for (const Line& line : lines) {
    if (all.empty() || all.back() != line.spot.file) all.push_back(line.spot.file);
  }
  return all;
}

std::size_t PromptContext::bytes() const {
  // A line's own number is longer.
  const auto rows =
      std::ranges::count(outline.source, '\n') + std::ranges::count(outline.facts, '\n');
  return outline.source.size() + outline.facts.size() + (2 * static_cast<std::size_t>(rows));
}

std::optional<Spot> PromptContext::spot_of(std::size_t number, std::span<const std::uint32_t> asked,
                                           FileId file) const {
  if (number == 0 || asked.size() != lines.size()) return std::nullopt;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Line& line = lines[i];
    if (asked[i] < number || (scope.detail == Detail::Protocol && line.spot.file != file)) continue;
    // A blank line stands for the code below it.
    return asked[i] == number || !line.follows_gap ? std::optional(line.spot) : std::nullopt;
  }
  return std::nullopt;
}

std::uint32_t PromptContext::number_of(Spot spot, bool in_outline) const {
  const auto found = std::ranges::find(lines, spot, &Line::spot);
  if (found == lines.end()) return 0;
  const auto place = static_cast<std::uint32_t>(found - lines.begin());
  return in_outline ? place + 1 : numbers[place];
}

}  // namespace solassay::review::context
