#include "review/reviewer.h"

#include <fmt/core.h>
#include <algorithm>

#include <set>
#include "audit/findings.h"
#include "jobs/preflight.h"
#include "jobs/worker.h"
#include "review/leads.h"
#include "review/since.h"
#include "review/stages/stored_replies.h"

namespace solassay::review {
namespace {

using jobs::Retry;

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

Remark remark_of(const syntax::Ast& ast, const syntax::Ast& copy,
                 const context::Omission& omission) {
  const bool lacks_facts = omission.kind == context::Omission::Kind::Facts;
  return {span_of(ast, context::Spot::at(copy, copy[omission.declaration].span.begin)),
          fmt::format(
              "`{}` was reviewed {}", copy.short_name(omission.declaration),
              lacks_facts ? "without facts" : "apart from some of the code that it runs or calls")};
}

}  // namespace

Reviewer::Reviewer(const sema::Program& program, const Options& options,
                   const jobs::Observer& observer)
    : ast_(program.ast()),
      options_(options),
      observer_(observer),
      stripped_(options.keeps_comments
                    ? std::nullopt
                    : std::optional<sema::Program>(std::in_place, context::without_comments(ast_))),
      copy_(stripped_ ? *stripped_ : program),
      changes_(options.since ? std::optional(changes_since(copy_, options.root, *options.since))
                             : std::nullopt),
      prover_(options.prover),
      program_facts_(copy_, options.root),
      store_(open_cache(options)),
      budget_(options.max_cost) {
  // The cap is for this run, since a cache serves many.
  store::settle_spending(store_);
}

context::RootFilter Reviewer::filter() const {
  if (!changes_) return {};
  return std::bind_front(&context::Changes::affect, &*changes_);
}

jobs::Todo Reviewer::plan(const Experiment& experiment, Retry retry, const Pass& pass) {
  jobs::JobQueue queue(store_, {&options_.model, 1}, retry);
  StoredReplies replies(store_, queue, {}, prover_ ? &*prover_ : nullptr);
  ReviewPipeline pipeline({program_facts_, experiment, queue.model(0), options_.model.bounds,
                           replies, toolbox_, options_.documents});
  pass(pipeline);
  gaps_ = std::move(pipeline.gaps);
  return std::move(queue.todo);
}

// A server that is down must not hide the native findings.
bool Reviewer::reach_server() {
  const jobs::Candidate& candidate = options_.model;
  if (is_reachable_) return *is_reachable_;
  is_reachable_ = false;
  try {
    jobs::check_model(store_, candidate, observer_, jobs::NewWeights::Accept);
    is_reachable_ = true;
  } catch (const Error& error) {
    halts.push_back({llm::Halt::Cause::Outage, "the review", error.what(), error.remedy()});
  }
  return *is_reachable_;
}

void Reviewer::drive(const Experiment& experiment, const Pass& pass, audit::Report& report) {
  const Retry retry = options_.retry_failed ? Retry::All : Retry::Faults;
  if (jobs::has_unchecked_weights(store_, options_.model.model)) reach_server();
  plan(experiment, retry, pass);
  // The server may have another context, or other weights, than when it was last asked.
  if (!gaps_.empty() && reach_server()) {
    const std::size_t before = store::count_stage_calls(store_);
    const auto transport = llm::make_transport();
    const llm::Scheduler scheduler{*transport, budget_, options_.policy, observer_.stop};
    const jobs::Worker worker{store_, {&options_.model, 1}, scheduler, observer_};
    std::ranges::move(worker.run(plan(experiment, retry, pass),
                                 [&] { return plan(experiment, Retry::None, pass); }),
                      std::back_inserter(halts));
    report.review.value().calls += store::count_stage_calls(store_) - before;
    const bool is_unknown = !options_.model.model.billed_at() && budget_.spent() == 0 &&
                            report.review.value().calls > 0;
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

std::vector<Lead> Reviewer::test(ReviewPipeline& pipeline, const audit::Report& report) const {
  std::vector<Lead> leads;
  for (const Finding& finding : report.findings) {
    Lead& lead = leads.emplace_back(lead_of(ast_, copy_.ast(), finding));
    const std::vector<const context::Root*> roots =
        context::roots_about(program_facts_, {}, lead.site.value());
    const bool is_wanted = !changes_ || std::ranges::any_of(roots, [&](const context::Root* root) {
      return changes_->affect(*root);
    });
    if (is_wanted && lead.is_worth_a_test()) pipeline.prove(lead, prover_.value(), options_.root);
  }
  return leads;
}

jobs::Estimate Reviewer::estimate(const audit::Report& report) {
  const jobs::Todo todo = plan(options_.tests, options_.retry_failed ? Retry::All : Retry::Faults,
                               [&](ReviewPipeline& pipeline) {
                                 std::vector<Lead> leads = pipeline.examine(filter());
                                 if (!prover_) return;
                                 test(pipeline, report);
                                 for (Lead& lead : leads) {
                                   if (lead.is_worth_a_test())
                                     pipeline.prove(lead, *prover_, options_.root);
                                 }
                               });
  jobs::Estimate estimate =
      jobs::estimate(store_, todo, {{&options_.model, 1}, options_.policy, true});
  estimate.spent = 0;
  return estimate;
}

void Reviewer::add_findings(const audit::Settings& settings, audit::Report& report) {
  audit::ModelReview& review = report.review.emplace(options_.model.model.id, options_.since);
  review.has_comments = options_.keeps_comments;
  std::ranges::transform(options_.documents, std::back_inserter(review.documents), &TextFile::name);
  for (const syntax::FileId file : ast_.files().ids()) {
    for (const context::Root& root : program_facts_.roots(file)) {
      if (changes_ && !changes_->affect(root)) ++review.unchanged;
    }
  }
  std::vector<Lead> leads;
  const Pass pass = [&](ReviewPipeline& pipeline) {
    leads = pipeline.examine(filter());
    review.parts = pipeline.parts;
    review.parts_without_slices = pipeline.parts_without_slices;
    review.left_out.clear();
    review.tool_calls = pipeline.has_tools ? std::optional(pipeline.tool_calls) : std::nullopt;
    for (const context::Spot spot :
         std::set(pipeline.comments_for_reviewer.begin(), pipeline.comments_for_reviewer.end()))
      review.left_out.push_back({span_of(ast_, spot),
                                 "this comment may be meant for a reviewer, so the code was also "
                                 "reviewed without comments"});
    for (const context::Omission& omission : pipeline.omissions)
      review.left_out.push_back(remark_of(ast_, copy_.ast(), omission));
  };
  drive(options_.review, pass, report);
  add_leads(ast_, leads, options_.classify, settings, report);
}

void Reviewer::add_proofs(audit::Report& report) {
  if (!prover_) return;
  std::vector<Lead> leads;
  drive(options_.tests, [&](ReviewPipeline& pipeline) { leads = test(pipeline, report); }, report);
  for (std::size_t i = 0; i < leads.size(); ++i) {
    if (const auto& proof = leads[i].proof)
      add_proof(*proof, prover_->engine(), options_.proofs, report.findings[i]);
  }
  audit::put_in_order(report.findings);
}

}  // namespace solassay::review
