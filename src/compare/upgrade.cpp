#include "compare/upgrade.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/parallel.h"
#include "compare/entries.h"
#include "compare/guards.h"
#include "compare/storage.h"
#include "inspect/views.h"

namespace solassay::compare {
namespace {

using Surfaces = Pair<inspect::Surface>;

// One version's contracts.
struct Analysed {
  Analysed(const sema::Program& program, const std::string& name,
           std::vector<syntax::Diagnostic>& errors)
      : module(program),
        protocol(module),
        surfaces(inspect::surfaces_of(protocol,
                                      name.empty()
                                          ? inspect::contracts_with_surface(program)
                                          : inspect::select_nodes(program, {.contract = name}),
                                      errors)) {
    std::ranges::copy(program.diagnostics(), std::back_inserter(errors));
    std::ranges::copy(module.diagnostics(), std::back_inserter(errors));
  }

  // None if a base is missing, with which every slot would be wrong.
  [[nodiscard]] std::optional<StorageVersion> storage(NodeId contract) const {
    auto areas = module.program().inheritance().is_complete(contract)
                     ? analysis::storage_of(protocol, contract)
                     : std::nullopt;
    return areas ? std::optional(StorageVersion{module.program(), contract, std::move(*areas)})
                 : std::nullopt;
  }

  ir::Module module;
  analysis::Protocol protocol;
  std::vector<inspect::Surface> surfaces;
};

// As `Vault` and `VaultV2` are.
void pair_leftovers(std::vector<Surfaces>& pairs) {
  if (std::ranges::count(pairs, nullptr, &Surfaces::old) != 1 ||
      std::ranges::count(pairs, nullptr, &Surfaces::now) != 1)
    return;
  const auto gone = std::ranges::find(pairs, nullptr, &Surfaces::now);
  std::ranges::find(pairs, nullptr, &Surfaces::old)->old = gone->old;
  pairs.erase(gone);
}

// A hazard in a dependency is shown at the contract that inherits it.
syntax::Position position_of(const syntax::Ast& ast, const Hazard& hazard, NodeId contract) {
  return ast.position(
      ast[ast.files()[ast.file_of(hazard.node)].is_reportable() ? hazard.node : contract]
          .span.begin);
}

}  // namespace

Upgrade::Upgrade(const Version& old, const Version& now, const std::string& contract)
    : old_(old), now_(now) {
  const std::size_t colon = contract.find(':');
  const Analysed before(old.program(), contract.substr(0, colon), old_errors_);
  const Analysed after(now.program(), contract.substr(colon == std::string::npos ? 0 : colon + 1),
                       new_errors_);
  std::vector<Surfaces> pairs =
      pair_contracts(old.program().ast(), before.surfaces, now.program().ast(), after.surfaces);
  pair_leftovers(pairs);
  std::erase_if(pairs, [&](const Surfaces& pair) {
    if (pair.old != nullptr && pair.now != nullptr) return false;
    unpaired_.emplace_back(pair.old != nullptr ? old.program().ast().name(pair.old->contract)
                                               : now.program().ast().name(pair.now->contract));
    return true;
  });
  if (pairs.empty() && is_complete())
    throw Error("the two versions have no contract of the same name",
                "name the two with `--contract OLD:NEW`");
  compared_.resize(pairs.size());
  parallel_for(pairs.size(), [&](std::size_t i) {
    Compared& one = compared_[i] = {pairs[i].old->contract, pairs[i].now->contract};
    const auto old_storage = before.storage(one.old);
    const auto new_storage = after.storage(one.now);
    if (!old_storage || !new_storage) return;
    one.hazards = storage_hazards(*old_storage, *new_storage);
    std::ranges::move(guard_hazards(*pairs[i].old, *pairs[i].now), std::back_inserter(one.hazards));
    std::ranges::stable_partition(one.hazards, &Hazard::is_unsafe);
  });
}

std::size_t Upgrade::count(bool are_unsafe) const {
  std::size_t found = 0;
  for (const Compared& one : compared_)
    found +=
        static_cast<std::size_t>(std::ranges::count(one.hazards, are_unsafe, &Hazard::is_unsafe));
  return found;
}

Json Upgrade::errors() const {
  Json out = Json::array();
  for (const auto& [version, diagnostics] :
       {std::pair(&old_, &old_errors_), std::pair(&now_, &new_errors_)}) {
    const syntax::Ast& ast = version->program().ast();
    for (const syntax::Diagnostic& diagnostic : *diagnostics) {
      out.push_back(inspect::errors_json(ast, {diagnostic}).front());
      out.back()["file"] = version->name_of(ast.files()[ast.position(diagnostic.span.begin).file]);
    }
  }
  return out;
}

std::string Upgrade::summary() const {
  const std::string contracts = count_of(compared_.size(), "contract");
  std::string out =
      count(true) > 0 ? fmt::format("Unsafe: {} in {}", count_of(count(true), "problem"), contracts)
      : is_complete() ? "No unsafe change in " + contracts
                      : "Not known to be safe";
  out += count(false) > 0 ? fmt::format(", and {}.\n", count_of(count(false), "warning")) : ".\n";
  if (!unpaired_.empty())
    out += fmt::format(
        "In one version only, and not compared: {}. `--contract OLD:NEW` pairs two names.\n",
        join(unpaired_, ", "));
  if (is_complete()) return out;
  out += fmt::format("Incomplete: {} kept some code from being compared.",
                     count_of(old_errors_.size() + new_errors_.size(), "error"));
  const bool has_commit = !old_.commit().empty() || !now_.commit().empty();
  return out + (has_commit ? " If a commit has other packages than those installed, check it out "
                             "into a folder and install them there.\n"
                           : "\n");
}

std::string Upgrade::text() const {
  const syntax::Ast& ast = now_.program().ast();
  std::string out;
  for (const Compared& one : compared_) {
    for (const Hazard& hazard : one.hazards) {
      const syntax::Position at = position_of(ast, hazard, one.now);
      out +=
          printable(fmt::format("{}:{}: {}: in `{}`, {} [{}]", now_.name_of(ast.files()[at.file]),
                                at.line, hazard.is_unsafe ? "unsafe" : "warning", ast.name(one.now),
                                hazard.message, kHazards[hazard.kind])) +
          "\n";
    }
  }
  return out + inspect::errors_text(errors()) + summary();
}

std::string Upgrade::json() const {
  const syntax::Ast& ast = now_.program().ast();
  Json contracts = Json::array();
  for (const Compared& one : compared_) {
    Json problems = Json::array();
    for (const Hazard& hazard : one.hazards) {
      const syntax::Position at = position_of(ast, hazard, one.now);
      problems.push_back({{"kind", kHazards[hazard.kind]},
                          {"unsafe", hazard.is_unsafe},
                          {"subject", hazard.subject},
                          {"file", now_.name_of(ast.files()[at.file])},
                          {"line", at.line},
                          {"message", hazard.message}});
    }
    contracts.push_back({{"old", old_.program().ast().name(one.old)},
                         {"new", ast.name(one.now)},
                         {"problems", std::move(problems)}});
  }
  return to_ascii({{"version", 1},
                   {"safe", is_complete() && count(true) == 0},
                   {"complete", is_complete()},
                   {"errors", errors()},
                   {"not_compared", unpaired_},
                   {"contracts", std::move(contracts)}}) +
         "\n";
}

}  // namespace solassay::compare
