#include "bench/prepared_case.h"

#include <fmt/core.h>
#include <algorithm>

#include "audit/audit.h"
#include "bench/auditors/native.h"
#include "review/stages/pipeline.h"
#include "review/stages/stored_replies.h"

namespace solassay::bench {
namespace {

using review::Lead;
using review::proofs::Result;

// A lead, with the result of its test on the fixed version.
struct Trail {
  review::Lead lead;
  std::string proof_on_fix;

  [[nodiscard]] std::string proof() const {
    return lead.proof ? review::proofs::kResults[lead.proof->result] : "";
  }
  [[nodiscard]] std::string detail() const { return lead.proof ? lead.proof->detail : ""; }
  [[nodiscard]] std::string reason() const {
    std::vector<std::string> lines;
    lines.reserve(lead.cited.size());
    for (const review::context::Spot spot : lead.cited) lines.push_back(std::to_string(spot.line));
    return lead.reason + (lines.empty() ? "" : " (lines " + join(lines, ", ") + ")");
  }
};

// Its key has all that it says, so a store never shows what an older build derived.
store::JobId put_summary(store::Store& store, store::TextId source, const Review& review,
                         const std::vector<Trail>& trails, const std::vector<store::Step>& steps) {
  std::string hash =
      hash_of({std::to_string(static_cast<std::int64_t>(source)), kOutcomes[review.outcome],
               review.problem, std::to_string(review.findings.size())});
  for (const store::Step& step : steps)
    hash = hash_of({hash, std::to_string(static_cast<std::int64_t>(step.job))});
  for (const Trail& trail : trails) {
    const Claim& finding = trail.lead.claim;
    hash = hash_of({hash, finding.name, finding.manifestation, std::to_string(finding.line),
                    review::kStatuses[trail.lead.status], trail.reason(), trail.proof(),
                    trail.proof_on_fix});
  }
  const store::Job job = store::put_job(store, digest_of({"stages", hash}), std::nullopt, source);
  if (job.outcome != Outcome::Pending) return job.id;
  store::put_review(store, job.id, review);
  store::put_steps(store, job.id, steps);
  std::vector<store::LeadRecord> leads;
  leads.reserve(trails.size());
  for (const Trail& trail : trails) {
    const Claim& claim = trail.lead.claim;
    leads.push_back({claim.name, claim.function, claim.line, review::kStatuses[trail.lead.status],
                     trail.reason(), trail.proof(), trail.detail(), trail.proof_on_fix});
  }
  store::put_leads(store, job.id, leads);
  return job.id;
}

}  // namespace

PreparedCase::PreparedCase(store::Store& store, const Study& study, const Sources& sources,
                           const Source& source)
    : store_(store),
      study_(study),
      sources_(sources),
      source_(source),
      program_(audit::read_alone(store.get_text(source.text))),
      native_(audit::run(program_, {})),
      program_facts_(program_) {}

std::optional<store::JobId> PreparedCase::examine(jobs::JobQueue& queue, const store::Cell& cell) {
  const syntax::Ast& ast = program_.ast();
  // A front end that failed is not an empty grounding.
  if (const std::string flaw = flaw_in(ast, native_); !flaw.empty())
    return put_summary(store_, source_.text, {.outcome = Outcome::Error, .problem = flaw}, {}, {});

  const review::Experiment& experiment = study_.experiments[cell.experiment];
  const review::proofs::Prover* prover = experiment.proves() ? &sources_.prover.value() : nullptr;
  review::StoredReplies replies(store_, queue, {cell.auditor, cell.repeat},
                                prover == nullptr ? nullptr : &prover->forge);
  review::ReviewPipeline pipeline({program_facts_, experiment, queue.model(cell.auditor),
                                   study_.models[cell.auditor].bounds, replies});
  std::vector<Trail> trails;
  for (review::Lead& lead : pipeline.examine({})) trails.push_back({std::move(lead)});
  for (const Finding& finding : native_.findings) {
    if (!experiment.merges_native) break;
    trails.push_back({{.claim = audit::claim_of(ast, finding),
                       .status = review::Status::Native,
                       .severity = finding.severity,
                       .site = review::context::Site::at(
                           ast, review::context::Spot::at(ast, finding.span.begin))}});
  }
  for (Trail& trail : trails) {
    if (prover != nullptr && trail.lead.is_worth_a_test())
      pipeline.prove(trail.lead, prover->compilers, fs::current_path());
  }
  // What follows is no part of the auditor, and is not scored.
  const std::vector<store::Step> steps = replies.steps;
  bool is_waiting = std::ranges::count(pipeline.gaps, Outcome::Pending, &review::Gap::outcome) > 0;
  Review review{.outcome = Outcome::Answered};
  for (Trail& trail : trails) {
    const bool is_violated = trail.lead.proof && trail.lead.proof->result == Result::Violated;
    if (prover == nullptr ? trail.lead.stands() : is_violated)
      review.findings.push_back(trail.lead.claim);
    if (prover == nullptr || !is_violated || !source_.fix) continue;
    const auto on_fix =
        pipeline.retest(trail.lead, store_.get_text(*source_.fix), prover->compilers);
    is_waiting = is_waiting || !on_fix;
    if (on_fix) trail.proof_on_fix = review::proofs::kResults[on_fix->result];
  }
  if (is_waiting) return std::nullopt;
  if (!pipeline.gaps.empty()) {
    const review::Gap& gap = pipeline.gaps.front();
    review.outcome = gap.outcome;
    review.problem = fmt::format("line {}: {}: {}", gap.spot.line, gap.what, gap.problem);
  }
  return put_summary(store_, source_.text, review, trails, steps);
}

}  // namespace solassay::bench
