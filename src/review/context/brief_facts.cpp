#include "review/context/brief_facts.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "solidity/sema/abi.h"

namespace solassay::review::context {
namespace {

// A prompt's own instructions are over four times this, so the shortest contract has facts too.
constexpr std::size_t kLeastBytes = 400;
constexpr std::size_t kMostNames = 8;
constexpr std::size_t kReachBytes = 90;

std::string names_of(const std::set<std::string>& all) {
  std::vector<std::string> names(all.begin(), all.end());
  if (names.size() > kMostNames) {
    names.resize(kMostNames);
    names.back() = fmt::format("{} more", all.size() - kMostNames + 1);
  }
  return join(names, ", ");
}

struct Line {
  std::string text;
  int rank = 0;  // The highest are left out first.
};

bool is_entry(const syntax::Ast& ast, NodeId declaration) {
  return ast.kind(declaration) == syntax::NodeKind::Function &&
         sema::is_externally_visible(ast, declaration);
}

void add_state(const syntax::Ast& ast, const std::map<NodeId, FunctionSummary>& summaries,
               const std::set<std::string>& changed, std::vector<Line>& lines) {
  for (const std::string& variable : changed) {
    std::set<std::string> writers;
    std::set<std::string> readers;
    for (const auto& [declaration, summary] : summaries) {
      if (!is_entry(ast, declaration)) continue;
      if (summary.writes.contains(variable)) {
        writers.emplace(ast.short_name(declaration));
      } else if (summary.reads.contains(variable)) {
        readers.emplace(ast.short_name(declaration));
      }
    }
    if (writers.size() + readers.size() > 1)
      lines.push_back({fmt::format("  {} is changed by {}{}{}", variable, names_of(writers),
                                   readers.empty() ? "" : "; only read by ", names_of(readers)),
                       1});
  }
}

void add_contract(const ProgramFacts& program_facts, const std::vector<const Root*>& roots,
                  std::vector<Line>& lines) {
  const syntax::Ast& ast = program_facts.ast();
  const std::map<NodeId, FunctionSummary>& summaries = program_facts.summary(*roots.front());
  const std::size_t first = lines.size();
  std::set<std::string> changed;
  for (const Root* root : roots) {
    const auto found = summaries.find(root->declaration);
    if (found == summaries.end() || !is_entry(ast, root->declaration)) continue;
    const FunctionSummary& summary = found->second;
    const syntax::Mutability mutability = ast[root->declaration].mutability;
    if (mutability == syntax::Mutability::View || mutability == syntax::Mutability::Pure) continue;
    changed.insert(summary.writes.begin(), summary.writes.end());
    lines.push_back({fmt::format(
        "  {}: {}{}{}{}", summary.title.substr(summary.title.find('.') + 1),
        shorten(summary.reach, kReachBytes), summary.writes.empty() ? "" : "; changes ",
        names_of(summary.writes), summary.is_exact ? "" : " (some of it is not known)")});
  }
  if (lines.size() == first) return;
  lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(first),
               {std::string(ast.name(roots.front()->contract))});
  add_state(ast, summaries, changed, lines);
}

}  // namespace

std::vector<Note> brief_facts(const ProgramFacts& program_facts,
                              const std::vector<const Root*>& roots, std::size_t code_bytes) {
  const syntax::Ast& ast = program_facts.ast();
  std::vector<std::vector<const Root*>> contracts;
  for (const Root* root : roots) {
    // The storage that a library changes is its caller's, under other names.
    if (!root->contract || ast[root->contract].keyword != syntax::Keyword::Contract) continue;
    auto own = std::ranges::find(contracts, root->contract,
                                 [](const auto& some) { return some.front()->contract; });
    (own == contracts.end() ? contracts.emplace_back() : *own).push_back(root);
  }
  std::vector<Line> lines;
  for (const std::vector<const Root*>& own : contracts) add_contract(program_facts, own, lines);

  const std::size_t room = std::max(code_bytes / 4, kLeastBytes);
  std::size_t bytes = 0;
  for (const Line& line : lines) bytes += line.text.size() + 1;
  const std::size_t all = lines.size();
  for (const int rank : {1, 0}) {
    for (std::size_t i = lines.size(); i-- > 0 && bytes > room;) {
      if (lines[i].rank != rank) continue;
      bytes -= lines[i].text.size() + 1;
      lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
  std::vector<Note> notes;
  notes.reserve(lines.size() + 1);
  for (const Line& line : lines) notes.push_back({.text = replace_all(line.text, "</", "< /")});
  if (lines.size() < all) notes.push_back({.text = "(more facts are left out)"});
  return notes;
}

}  // namespace solassay::review::context
