#include "compare/since.h"

#include <fmt/core.h>
#include <set>

#include "audit/audit.h"
#include "audit/baseline.h"
#include "base/paths.h"
#include "compare/entries.h"

namespace solassay::compare {
namespace {

using audit::EntryChange;

std::vector<inspect::Surface> all_surfaces(const sema::Program& program,
                                           const audit::Settings& settings,
                                           std::vector<syntax::Diagnostic>& errors) {
  const ir::Module module(program);
  return inspect::surfaces_of(analysis::Protocol(module, settings.trusted),
                              inspect::contracts_with_surface(program), errors);
}

// A function with no effect is an entry point worth a word only if it has a guard.
bool matters(const inspect::SurfaceEntry* entry) {
  return entry != nullptr && (!entry->only_reads || !entry->callers.is_open());
}

class ChangeList {
 public:
  ChangeList(const syntax::Ast& old_ast, const syntax::Ast& ast) : old_ast_(old_ast), ast_(ast) {}

  void add(const Pair<inspect::Surface>& contracts) {
    if (contracts.now == nullptr) {
      const std::string name(old_ast_.name(contracts.old->contract));
      changes.push_back({EntryChange::Kind::Removed,
                         {},
                         name,
                         "",
                         fmt::format("the contract `{}` is gone", name)});
      return;
    }
    const inspect::Surface nothing;
    for (const auto& [old, now] :
         pair_entries(contracts.old != nullptr ? *contracts.old : nothing, *contracts.now)) {
      if (!matters(old) && !matters(now)) continue;
      const NodeId contract = contracts.now->contract;
      if (now == nullptr) {
        note(EntryChange::Kind::Removed, contract, *old, {}, " is gone");
      } else if (old == nullptr) {
        note(EntryChange::Kind::Added, contract, *now, now->function,
             fmt::format(" is new, for {}{}{}", now->who(), now->actions.empty() ? "" : ": it ",
                         now->what()));
      } else if (const auto clauses = guard_changes(*old, *now); !clauses.empty()) {
        note(EntryChange::Kind::Guard, contract, *now, now->function, ": " + join(clauses, "; "));
      }
    }
  }

  std::vector<EntryChange> changes;

 private:
  // Each heir of a contract has its base's changes again.
  void note(EntryChange::Kind kind, NodeId contract, const inspect::SurfaceEntry& entry,
            NodeId function, const std::string& text) {
    if (!seen_.emplace(entry.function, text).second) return;
    const NodeId place =
        function && ast_.files()[ast_.file_of(function)].requested ? function : contract;
    const std::string name(ast_.name(contract));
    const std::uint32_t start = ast_[place].span.begin;
    changes.push_back({kind, Span{start, start}, name, entry.name,
                       inspect::quoted_code(name + "." + entry.signature) + text});
  }

  const syntax::Ast& old_ast_;
  const syntax::Ast& ast_;
  std::set<std::pair<NodeId, std::string>> seen_;
};

}  // namespace

Changes::Changes(const sema::Program& program, const std::string& ref,
                 const std::vector<fs::path>& paths, const audit::Settings& settings)
    : program_(program),
      settings_(settings),
      ref_(ref),
      paths_(paths),
      earlier_(ref, paths, settings.paths, program.ast(), Version::Missing::MayHaveMoved) {}

bool Changes::was_named(NodeId contract) const {
  const syntax::Ast& ast = earlier_.program().ast();
  const fs::path file = earlier_.real_path(ast.files()[ast.file_of(contract)]);
  return analysis::any(paths_,
                       [&](const fs::path& path) { return is_within(file, fs::canonical(path)); });
}

audit::Since Changes::entry_points() const {
  const sema::Program& earlier = earlier_.program();
  std::vector<syntax::Diagnostic> errors = earlier.diagnostics();
  const std::vector<inspect::Surface> old = all_surfaces(earlier, settings_, errors);
  const bool is_complete = errors.empty();
  const std::vector<inspect::Surface> now = all_surfaces(program_, settings_, errors);
  ChangeList list(earlier.ast(), program_.ast());
  for (const auto& contracts : pair_contracts(earlier.ast(), old, program_.ast(), now)) {
    if (contracts.now != nullptr || was_named(contracts.old->contract)) list.add(contracts);
  }
  return {.ref = ref_,
          .commit = earlier_.commit(),
          .is_complete = is_complete,
          .changes = std::move(list.changes)};
}

std::vector<Finding> Changes::new_findings(audit::Report report, const fs::path& top) const {
  if (earlier_.has_sources()) {
    const auto path_of = [&](const syntax::SourceFile& file) {
      return earlier_.real_path(file).lexically_proximate(top).string();
    };
    audit::Baseline(earlier_.program().ast(), audit::run(earlier_.program(), settings_), top,
                    path_of)
        .apply(program_.ast(), report);
  }
  return std::move(report.findings);
}

}  // namespace solassay::compare
