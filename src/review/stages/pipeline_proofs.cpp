// Having tests written and run.
#include <fmt/core.h>
#include <algorithm>

#include <set>
#include "audit/native.h"
#include "base/embedded.h"
#include "review/context/neighbours.h"
#include "review/proofs/vet.h"
#include "review/stages/pipeline.h"
#include "solidity/syntax/lexer.h"

namespace solassay::review {
namespace {

using context::PromptContext;
using context::Root;
using context::Scope;
using proofs::Proof;
using proofs::Result;

// Of a prompt, for the last test and its errors.
constexpr std::size_t kRepairBytes = 6000;
constexpr std::size_t kMostNeighbours = 8;

// Null, with the cause, if there is no compiler for it.
std::optional<proofs::Trial> trial_on(proofs::Target target, const proofs::Compilers& compilers,
                                      std::string& problem) {
  TextFile all{target.files.front().name, ""};
  for (const TextFile& file : target.files) all.text += file.text + "\n";
  // A project that pins 0.7 under a wide pragma has overflows that 0.8 would stop.
  const auto allowed = syntax::allowed_versions(syntax::version_ranges(all.text));
  if (!allowed.empty() && target.version.series() < allowed.front().series())
    all.text += fmt::format("pragma solidity ^0.{}.0;", target.version.series());
  try {
    const proofs::Compiler& compiler = compilers.for_source(all);
    if (compiler.version.since(6, 2))
      return proofs::Trial{std::move(target), "", compiler.program, compiler.version.text()};
    problem = "tests need Solidity 0.6.2 or later";
  } catch (const Error& error) {
    problem = fmt::format("{}; {}", error.what(), error.remedy());
  }
  return std::nullopt;
}

std::vector<NodeId> contracts_in(const syntax::Ast& ast, syntax::FileId file = {0}) {
  std::vector<NodeId> found = context::declarations_in(ast, file);
  std::erase_if(found, [&](NodeId id) { return ast.kind(id) != syntax::NodeKind::Contract; });
  return found;
}

bool is_deployable(const syntax::Ast& ast, NodeId contract) {
  return contract && ast[contract].keyword == syntax::Keyword::Contract &&
         !ast[contract].has(syntax::Flag::Abstract);
}

// The roots of the project's contracts that those roots call or are called by, and of those that
// these call in turn.
std::vector<const Root*> neighbours_of(const context::ProgramFacts& program_facts,
                                       std::vector<const Root*> roots, NodeId own) {
  const syntax::Ast& ast = program_facts.ast();
  std::vector<NodeId> contracts;
  const auto add = [&](NodeId contract) {
    if (contract != own && is_deployable(ast, contract) && contracts.size() < kMostNeighbours &&
        std::ranges::count(contracts, contract) == 0)
      contracts.push_back(contract);
  };
  std::vector<const Root*> around = context::callees_of(program_facts, roots);
  for (const Root* root : roots)
    std::ranges::copy(program_facts.callers(root->declaration), std::back_inserter(around));
  for (const std::vector<const Root*>* some : {&roots, &around}) {
    for (const Root* root : *some) {
      add(root->contract);
      for (const analysis::Implementation& callee : root->callees) add(callee.contract);
    }
  }
  std::vector<const Root*> found;
  for (const NodeId contract : contracts) {
    for (const Root& root : program_facts.roots(ast.file_of(contract))) {
      if (root.contract == contract) found.push_back(&root);
    }
  }
  return found;
}

// A fix often renames its contracts. They get the names of those in the same places of the
// original.
std::string with_names_of(const syntax::Ast& original, const syntax::Ast& fix) {
  std::string source(fix.text(fix.files()[syntax::FileId{0}].span));
  const std::vector<NodeId> old = contracts_in(original);
  const std::vector<NodeId> own = contracts_in(fix);
  if (old.size() != own.size()) return source;
  const auto has = [](const syntax::Ast& ast, const std::vector<NodeId>& all,
                      std::string_view name) {
    return std::ranges::any_of(all, [&](NodeId id) { return ast.name(id) == name; });
  };
  std::string out;
  std::size_t done = 0;
  for (const syntax::Token& token : syntax::lex(source)) {
    for (std::size_t i = 0; i < own.size(); ++i) {
      const std::string_view name = fix.name(own[i]);
      if (token.text(source) != name || has(original, old, name) ||
          has(fix, own, original.name(old[i])))
        continue;
      out.append(source, done, token.offset - done).append(original.name(old[i]));
      done = token.end();
      break;
    }
  }
  return out.append(source, done);
}

}  // namespace

NodeId ReviewPipeline::contract_of(const context::Site& site) const {
  const syntax::Ast& ast = setup_.program_facts.ast();
  std::vector<const Root*> roots = context::roots_about(setup_.program_facts, {}, site);
  if (roots.empty()) roots = context::whole_file(setup_.program_facts, site.spot.file).roots;
  const auto deployable = std::ranges::find_if(
      roots, [&](const Root* root) { return is_deployable(ast, root->contract); });
  if (deployable != roots.end()) return (*deployable)->contract;
  return roots.empty() ? NodeId{} : roots.front()->contract;
}

// A test has to set the contract up, so it gets as much around the finding as fits.
std::optional<PromptContext> ReviewPipeline::context_for_test(const context::Site& site,
                                                              std::size_t bytes) const {
  const Scope whole = context::whole_file(setup_.program_facts, site.spot.file);
  const NodeId contract = contract_of(site);
  std::vector<const Root*> all = whole.roots;
  std::erase_if(all, [&](const Root* root) { return root->contract != contract; });
  std::vector<const Root*> near = all;
  std::erase_if(near, [&](const Root* root) {
    return root->declaration != contract && !root->runs(site.function);
  });
  const bool with_facts =
      setup_.experiment.prove.uses("facts") || setup_.experiment.system.uses("facts");
  std::vector<Scope> scopes{whole, Scope::of(whole.file, all), Scope::of(whole.file, near)};
  const bool by_path = setup_.experiment.shows_protocol;
  for (const bool only_creation : {true, false}) {
    Scope wider = whole;
    for (const Root* root : by_path ? neighbours_of(setup_.program_facts, all, contract)
                                    : std::vector<const Root*>()) {
      if (!only_creation || root->declaration == root->contract)
        wider.code.insert(wider.code.end(), root->code.begin(), root->code.end());
    }
    if (wider.code.size() > whole.code.size()) scopes.insert(scopes.begin(), std::move(wider));
  }
  for (Scope& scope : scopes) {
    scope.detail = by_path ? context::Detail::Protocol
                           : (with_facts ? context::Detail::Facts : context::Detail::Source);
    PromptContext shown(setup_.program_facts, std::move(scope));
    if (shown.bytes() <= bytes) return shown;
  }
  return std::nullopt;
}

std::optional<Proof> ReviewPipeline::run(proofs::Trial trial) {
  std::optional<Proof> proof = proofs::vet(trial.test, trial.target);
  if (!proof) proof = setup_.replies.run(trial);
  if (proof && proof->test.empty()) proof->test = std::move(trial.test);
  return proof;
}

void ReviewPipeline::prove(Lead& lead, const proofs::Prover& prover, const fs::path& root) {
  const Experiment& experiment = setup_.experiment;
  const context::Site site = lead.site.value();
  const auto give_up = [&](Outcome outcome, const std::string& problem) {
    lead.proof = {Result::NotRun, problem};
    gaps.push_back({site.spot, outcome, "a finding was not tested", problem, lead.claim.places});
  };
  std::string problem;
  const syntax::Ast& ast = setup_.program_facts.ast();
  const auto trial_of = [&](const std::string& test) {
    return trial_on({ast, site.spot.file, contract_of(site), root, test}, prover.compilers,
                    problem);
  };
  const std::optional<proofs::Trial> trial = trial_of("");
  if (!trial) {
    give_up(Outcome::Error, problem);
    return;
  }
  const proofs::Target& target = trial->target;
  const std::string subject = target.contract.empty() ? lead.claim.function : target.contract;
  std::set<std::string> neighbours;
  for (const Root* other : neighbours_of(
           setup_.program_facts, context::whole_file(setup_.program_facts, site.spot.file).roots,
           contract_of(site)))
    neighbours.insert(fmt::format("`{}` in \"{}\"", ast.name(other->contract),
                                  setup_.program_facts.path(ast.file_of(other->contract))));
  const std::string others =
      neighbours.empty() ? "none" : join({neighbours.begin(), neighbours.end()}, ", ");
  const std::string function(
      trim(embedded("prompts/test-" + proofs::kEngines[prover.engine()] + ".txt").text));
  Stage stage{experiment.prove,
              jobs::Form::Test,
              "Test of " + shorten(lead.claim.name, 100),
              {{"solc", trial->solc_version},
               {"path", target.files.front().name},
               {"target", subject},
               {"repair", ""},
               {"neighbours", others},
               {"function", function}}};
  const std::size_t bytes = room(stage);
  const std::optional<PromptContext> shown =
      context_for_test(site, bytes - std::min(bytes / 3, kRepairBytes));
  if (!shown) {
    give_up(Outcome::Truncated,
            fmt::format("its code does not fit in a context of {} tokens", setup_.model.context));
    return;
  }
  std::string repair;
  for (std::size_t repairs = 0; repairs <= experiment.repairs; ++repairs) {
    stage.bindings["repair"] = repair;
    const Answer answer = ask(stage, *shown, &lead);
    if (answer.outcome != Outcome::Answered) {
      give_up(answer.outcome, answer.problem);
      return;
    }
    const std::string test = jobs::read_test(answer.text);
    std::optional<proofs::Trial> own = trial_of(test);
    if (own) own->test = test;
    lead.proof = own ? run(std::move(*own))
                     : Proof{Result::DidNotCompile,
                             "no compiler fits all that it imports: " + problem, test};
    lead.test = test;
    if (!lead.proof || lead.proof->result == Result::NotRun) {
      give_up(lead.proof ? Outcome::Error : Outcome::Pending, lead.proof.value_or(Proof{}).detail);
      return;
    }
    if (lead.proof->result != Result::DidNotCompile || experiment.repair.text().empty()) return;
    repair = "\n" + experiment.repair.render({{"test", test}, {"errors", lead.proof->detail}});
    stage.title =
        fmt::format("Repair {} of the test of {}", repairs + 1, shorten(lead.claim.name, 100));
  }
}

std::optional<Proof> ReviewPipeline::retest(const Lead& lead, const syntax::Ast& other,
                                            const proofs::Compilers& compilers) {
  const syntax::Ast& original = setup_.program_facts.ast();
  std::optional<syntax::Ast> renamed;
  if (original.files().size() == 1 && other.files().size() == 1)
    renamed = audit::read_alone(with_names_of(original, other));
  const syntax::Ast& fix = renamed ? *renamed : other;
  const std::string& name = original.files()[lead.site.value().spot.file].name;
  const auto same = renamed ? fix.files().begin()
                            : std::ranges::find(fix.files(), name, &syntax::SourceFile::name);
  if (same == fix.files().end()) return Proof{Result::NotRun, "the fix has no such file"};
  const syntax::FileId file = fix.file_of(same->root);
  const NodeId tested = contract_of(lead.site.value());
  NodeId contract;
  for (const NodeId id : contracts_in(fix, file)) {
    if (tested && fix.name(id) == original.name(tested)) contract = id;
  }
  std::string problem;
  std::optional<proofs::Trial> trial =
      trial_on({fix, file, contract, fs::current_path(), lead.test}, compilers, problem);
  if (!trial) return Proof{Result::NotRun, problem};
  trial->test = lead.test;
  return run(std::move(*trial));
}

}  // namespace solassay::review
