#include "review/reviewer.h"

#include <fmt/core.h>
#include <algorithm>

#include "audit/findings.h"
#include "bench/calls.h"
#include "bench/desk.h"
#include "bench/preflight.h"
#include "review/leads.h"
#include "review/since.h"

namespace solassay::review {
namespace {

using auditors::Examiner;
using auditors::Gap;
using auditors::Lead;
using bench::Retry;

store::Store open_cache(const Options& options) {
  using Mode = store::Store::Mode;
  try {
    return {options.cache.value_or(cache_folder() / "reviews" /
                                   hash_of({options.root.native()}).substr(0, 16)),
            options.is_dry_run ? Mode::Scratch : Mode::Write};
  } catch (const Error& error) {
    throw Error(error.what(), replace_all(error.remedy(), "--out", "--cache"));
  }
}

std::string remedy_for(Outcome outcome) {
  if (outcome == Outcome::Truncated)
    return "raise `--context` or `--max-tokens`, or split the function";
  if (outcome == Outcome::Invalid || outcome == Outcome::Refused)
    return "add `--retry-failed`, or use another model";
  return "run the same command again; it repeats no call that was answered";
}

audit::Remark remark_of(const syntax::Ast& ast, const syntax::Ast& copy,
                        const grounding::Omission& omission) {
  const bool lacks_facts = omission.kind == grounding::Omission::Kind::Facts;
  return {span_of(ast, grounding::Spot::at(copy, copy[omission.declaration].span.begin)),
          fmt::format("`{}` was reviewed {}", copy.short_name(omission.declaration),
                      lacks_facts ? "without facts" : "apart from some of the code that it runs")};
}

}  // namespace

Reviewer::Reviewer(const sema::Program& program, const Options& options,
                   const bench::Observer& observer)
    : ast_(program.ast()),
      options_(options),
      observer_(observer),
      copy_(grounding::without_comments(ast_)),
      changes_(options.since ? std::optional(changes_since(copy_, options.root, *options.since))
                             : std::nullopt),
      prover_(options.study.needs_forge() ? std::optional(options.study.prover()) : std::nullopt),
      dossier_(copy_),
      store_(open_cache(options)),
      budget_(options.study.max_cost) {
  // The cap is for this run, since a cache serves many.
  store::settle_spending(store_);
}

grounding::RootFilter Reviewer::filter() const {
  if (!changes_) return {};
  return std::bind_front(&grounding::Changes::affect, &*changes_);
}

bench::Todo Reviewer::plan(const auditors::Experiment& experiment, Retry retry, const Pass& pass) {
  bench::Agenda agenda(store_, options_.study, retry);
  bench::StoredDesk desk(store_, agenda, {}, prover_ ? &prover_->forge : nullptr);
  Examiner examiner(
      {dossier_, experiment, agenda.model(0), options_.study.models.front().bounds, desk});
  pass(examiner);
  gaps_ = std::move(examiner.gaps);
  return std::move(agenda.todo);
}

// A server that is down must not hide the native findings.
bool Reviewer::reach_server() {
  const bench::Candidate& candidate = options_.study.models.front();
  if (is_reachable_) return *is_reachable_;
  is_reachable_ = false;
  try {
    bench::check_model(store_, candidate, observer_, bench::NewWeights::Accept);
    is_reachable_ = true;
  } catch (const Error& error) {
    halts.push_back({llm::Halt::Cause::Outage, "the review", error.what(), error.remedy()});
  }
  return *is_reachable_;
}

void Reviewer::drive(const auditors::Experiment& experiment, const Pass& pass,
                     audit::Report& report) {
  const Retry retry = options_.retry_failed ? Retry::All : Retry::Faults;
  const auto attempts = [&] {
    return static_cast<std::size_t>(
        store_.integer("SELECT count(*) FROM attempts WHERE job IN (SELECT job FROM numberings)")
            .value_or(0));
  };
  if (bench::has_unchecked_weights(store_, options_.study.models.front().model)) reach_server();
  plan(experiment, retry, pass);
  // The server may have another context, or other weights, than when it was last asked.
  if (!gaps_.empty() && reach_server()) {
    const std::size_t before = attempts();
    const auto transport = llm::make_transport();
    const llm::Scheduler scheduler{*transport, budget_, options_.study.policy, observer_.stop};
    const bench::Worker worker{store_, options_.study, scheduler, observer_,
                               prover_ ? &prover_->forge : nullptr};
    std::ranges::move(worker.run(plan(experiment, retry, pass),
                                 [&] { return plan(experiment, Retry::None, pass); }),
                      std::back_inserter(halts));
    report.review.value().calls += attempts() - before;
    const bool is_unknown = !options_.study.models.front().model.billed_at() &&
                            budget_.spent() == 0 && report.review.value().calls > 0;
    report.review.value().cost = is_unknown ? std::nullopt : std::optional(budget_.spent());
  }
  store_.commit();
  for (const Gap& gap : gaps_) {
    report.errors.push_back(
        {span_of(ast_, gap.spot), syntax::Problem::Review,
         gap.what + (gap.problem.empty() ? "" : ": " + shorten(gap.problem, 500)),
         remedy_for(gap.outcome)});
  }
  std::ranges::sort(report.errors);
}

std::vector<Lead> Reviewer::test(Examiner& examiner, const audit::Report& report) const {
  std::vector<Lead> leads;
  for (const audit::Finding& finding : report.findings) {
    Lead& lead = leads.emplace_back(lead_of(ast_, copy_.ast(), finding));
    const std::vector<const grounding::Root*> roots =
        grounding::roots_about(dossier_, {}, lead.site.value());
    const bool is_wanted =
        !changes_ || std::ranges::any_of(roots, [&](const grounding::Root* root) {
          return changes_->affect(*root);
        });
    if (is_wanted && lead.is_worth_a_test())
      examiner.prove(lead, prover_.value().compilers, options_.root);
  }
  return leads;
}

bench::Estimate Reviewer::estimate(const audit::Report& report) {
  const bench::Todo todo =
      plan(options_.study.experiments.back(), options_.retry_failed ? Retry::All : Retry::Faults,
           [&](Examiner& examiner) {
             std::vector<Lead> leads = examiner.examine(filter());
             if (!prover_) return;
             test(examiner, report);
             for (Lead& lead : leads) {
               if (lead.is_worth_a_test()) examiner.prove(lead, prover_->compilers, options_.root);
             }
           });
  bench::Estimate estimate = bench::estimate(store_, options_.study, todo, std::nullopt);
  estimate.spent = 0;
  return estimate;
}

void Reviewer::add_findings(const audit::Settings& settings, audit::Report& report) {
  audit::ModelReview& review =
      report.review.emplace(options_.study.models.front().model.id, options_.since);
  for (const syntax::FileId file : ast_.files().ids()) {
    for (const grounding::Root& root : dossier_.roots(file)) {
      if (changes_ && !changes_->affect(root)) ++review.unchanged;
    }
  }
  std::vector<Lead> leads;
  const Pass pass = [&](Examiner& examiner) {
    leads = examiner.examine(filter());
    review.parts = examiner.parts;
    review.parts_without_slices = examiner.parts_without_slices;
    review.left_out.clear();
    for (const grounding::Omission& omission : examiner.omissions)
      review.left_out.push_back(remark_of(ast_, copy_.ast(), omission));
  };
  drive(options_.study.experiments.front(), pass, report);
  add_leads(ast_, leads, options_.study, settings, report);
}

void Reviewer::add_proofs(audit::Report& report) {
  if (!prover_) return;
  std::vector<Lead> leads;
  drive(
      options_.study.experiments.back(),
      [&](Examiner& examiner) { leads = test(examiner, report); }, report);
  for (std::size_t i = 0; i < leads.size(); ++i) {
    if (const auto& proof = leads[i].proof) add_proof(*proof, options_.proofs, report.findings[i]);
  }
  audit::put_in_order(report.findings);
}

}  // namespace solassay::review
