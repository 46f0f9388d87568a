#include "overview/sections.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>

#include "inspect/views.h"
#include "solidity/sema/deployment.h"

namespace solassay::overview {
namespace {

using inspect::Action;
using inspect::quoted_code;
using inspect::quoted_list;
using inspect::Surface;
using inspect::SurfaceEntry;
using Words = std::vector<std::string>;

void add_word(Words& all, const std::string& one) {
  if (!analysis::among(all, one)) all.push_back(one);
}

// Rows that differ only in their first cell become one.
void add_row(Section& section, const Words& row) {
  const auto same = std::ranges::find_if(section.rows, [&](const Words& other) {
    return std::equal(row.begin() + 1, row.end(), other.begin() + 1);
  });
  if (same == section.rows.end()) {
    section.rows.push_back(row);
  } else if (!contains(same->front(), row.front())) {
    same->front() += ", " + row.front();
  }
}

bool needs(const inspect::Callers& callers, const std::string& role) {
  return analysis::any(callers.roles,
                       [&](const Words& names) { return analysis::among(names, role); });
}

Section summary_of(const Overview& overview) {
  std::size_t changing = 0;
  std::size_t open = 0;
  for (const Surface& surface : overview.contracts) {
    for (const SurfaceEntry& entry : surface.entries) {
      if (entry.only_reads || !entry.can_succeed) continue;
      ++changing;
      if (entry.callers.is_open()) ++open;
    }
  }
  Section section;
  section.notes.push_back(fmt::format(
      "{}, with {} that can change state. Of those, {} need no role.",
      count_of(overview.contracts.size(), "contract"), count_of(changing, "entry point"), open));
  if (!overview.left_out.empty()) section.notes.push_back(overview.left_out);
  if (overview.errors.empty()) return section;
  constexpr std::size_t kMostErrors = 5;
  const syntax::Ast& ast = overview.program.ast();
  section.notes.push_back(fmt::format("Incomplete: {} kept some code from being analysed.",
                                      count_of(overview.errors.size(), "error")));
  for (const syntax::Diagnostic& error :
       std::span(overview.errors).first(std::min(overview.errors.size(), kMostErrors))) {
    const syntax::Position at = ast.position(error.span.begin);
    section.notes.push_back(fmt::format("{}:{}: {}; {}", ast.files()[at.file].name, at.line,
                                        error.message, error.remedy));
  }
  return section;
}

Words role_row(const Overview& overview, const Surface& surface, const inspect::SurfaceRole& role) {
  Words funds;
  Words upgrades;
  Words all;
  for (const SurfaceEntry& entry : surface.entries) {
    if (!entry.only_reads && needs(entry.in_part.value_or(entry.callers), role.name))
      add_word(all, entry.signature);
    for (const Action& action : entry.actions) {
      if (!needs(action.by, role.name)) continue;
      add_word(all, entry.signature);
      if (action.moves_funds() && action.text != "takes ether") add_word(funds, entry.name);
      if (action.changes_code()) add_word(upgrades, entry.name);
    }
  }
  if (all.empty()) return {};
  constexpr std::size_t kMostChangers = 6;
  Words changers;
  for (const std::size_t entry : role.changed_by) add_word(changers, surface.entries[entry].name);
  return {quoted_code(overview.name_of(surface.contract)),
          quoted_code(role.name),
          std::to_string(all.size()),
          quoted_list(funds),
          quoted_list(upgrades),
          quoted_list(changers, kMostChangers)};
}

Section roles_of(const Overview& overview) {
  Section section{.title = "Roles",
                  .columns = {"Contract", "Role", "Entry points", "Moves funds by", "Upgrades by",
                              "Changed by"}};
  for (const Surface& surface : overview.contracts) {
    for (const inspect::SurfaceRole& role : surface.roles) {
      Words row = role_row(overview, surface, role);
      // An account's own record, such as a token's approval, is no role. The entry points show it
      // as a condition.
      if (row.empty() || (role.is_takeable && role.name.find_first_of("[(") != std::string::npos))
        continue;
      if (role.is_takeable) row[1] += ", which callers can give";
      add_row(section, row);
    }
  }
  if (section.rows.empty()) section.notes.emplace_back("No entry point needs a role.");
  return section;
}

Section upgrades_of(const Overview& overview) {
  Section section{.title = "Upgrades", .columns = {"Entry point", "Who", "What"}};
  for (const Surface& surface : overview.contracts) {
    for (const SurfaceEntry& entry : surface.entries) {
      for (const Action& action : entry.actions) {
        if (action.changes_code())
          add_row(section, {quoted_code(overview.name_of(surface.contract) + "." + entry.name),
                            action.by.text(), action.text});
      }
    }
  }
  if (section.rows.empty())
    section.notes.emplace_back(
        "No entry point here replaces code. A proxy that is not among these sources still can.");
  return section;
}

Section outside_of(const Overview& overview) {
  constexpr std::size_t kMostTargets = 3;
  struct Use {
    Words targets;
    std::set<std::string> functions;
  };
  Section section{.title = "Outside contracts",
                  .columns = {"Called from", "Interface", "Address", "Chosen by", "Functions"}};
  for (const Surface& surface : overview.contracts) {
    if (!changes_state(surface)) continue;
    std::map<std::pair<bool, std::string>, Use> uses;
    for (const SurfaceEntry& entry : surface.entries) {
      for (const inspect::OutsideCall& call : entry.calls) {
        if (!call.implementers.empty()) continue;
        Use& use = uses[{!call.is_trusted, call.interface}];
        add_word(use.targets, call.target);
        use.functions.insert(call.function.empty() ? "(any)" : call.function);
      }
    }
    for (const auto& [key, use] : uses) {
      // That a role may also name it adds nothing.
      const auto open = uses.find({true, key.second});
      if (!key.first && open != uses.end() &&
          analysis::all(use.targets, [&](const std::string& target) {
            return analysis::among(open->second.targets, target);
          }))
        continue;
      add_row(section, {quoted_code(overview.name_of(surface.contract)),
                        key.second.empty() ? "" : quoted_code(key.second),
                        quoted_list(use.targets, kMostTargets),
                        key.first ? "a caller" : "the deployer or a role",
                        quoted_list({use.functions.begin(), use.functions.end()})});
    }
  }
  if (section.rows.empty())
    section.notes.emplace_back("No contract outside the project is called.");
  return section;
}

// For each entry point as it has been shown, the contract under which it was.
using Shown = std::map<std::pair<NodeId, Words>, NodeId>;

Section entries_of(const Overview& overview, const Surface& surface, Shown& shown) {
  Section section{.title = overview.name_of(surface.contract),
                  .is_minor = true,
                  .columns = {"Entry points", "Who can call", "Funds and code"}};
  std::size_t views = 0;
  std::map<NodeId, std::size_t> inherited;
  for (const SurfaceEntry& entry : surface.entries) {
    if (entry.only_reads) {
      ++views;
      continue;
    }
    const Words row{quoted_code(entry.name),
                    entry.who() + (entry.locks.empty() ? "" : "; locked against re-entry"),
                    entry.what()};
    const NodeId first = shown.try_emplace({entry.function, row}, surface.contract).first->second;
    if (first == surface.contract) {
      add_row(section, row);
    } else {
      ++inherited[first];
    }
  }
  std::string note =
      quoted_code(inspect::file_name(overview.program.ast(), surface.contract)) +
      (sema::is_deployable(overview.program, surface.contract) ? "." : ", abstract.");
  for (const auto& [contract, count] : inherited)
    note +=
        fmt::format(" {} as in `{}`.", count_of(count, "entry point"), overview.name_of(contract));
  if (views > 0) note += fmt::format(" Not shown: {} with no effect.", count_of(views, "function"));
  section.notes.push_back(std::move(note));
  return section;
}

}  // namespace

bool changes_state(const Surface& surface) {
  return !std::ranges::all_of(surface.entries, &SurfaceEntry::only_reads);
}

std::vector<Section> sections_of(const Overview& overview) {
  std::vector<Section> sections{summary_of(overview),
                                roles_of(overview),
                                upgrades_of(overview),
                                outside_of(overview),
                                {.title = "Entry points"}};
  const std::size_t heading = sections.size() - 1;
  Words idle;
  Shown shown;
  for (const Surface& surface : overview.contracts) {
    if (changes_state(surface)) {
      sections.push_back(entries_of(overview, surface, shown));
    } else {
      idle.push_back(overview.name_of(surface.contract));
    }
  }
  if (!idle.empty())
    sections[heading].notes.push_back("These have none that changes state: " + quoted_list(idle) +
                                      ".");
  return sections;
}

}  // namespace solassay::overview
