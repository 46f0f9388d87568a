#include "bench/staged.h"

#include <fmt/core.h>
#include <algorithm>

#include "audit/audit.h"
#include "auditors/examiner.h"
#include "auditors/native.h"
#include "bench/desk.h"

namespace solassay::bench {
namespace {

using auditors::Lead;
using prove::Result;

// A row of the table `leads`.
struct Trail {
  Lead lead;
  std::string proof_on_fix;

  [[nodiscard]] std::string proof() const {
    return lead.proof ? prove::kResults[lead.proof->result] : "";
  }
  [[nodiscard]] std::string detail() const { return lead.proof ? lead.proof->detail : ""; }
  [[nodiscard]] std::string reason() const {
    std::vector<std::string> lines;
    lines.reserve(lead.cited.size());
    for (const grounding::Spot spot : lead.cited) lines.push_back(std::to_string(spot.line));
    return lead.reason + (lines.empty() ? "" : " (lines " + join(lines, ", ") + ")");
  }
};

// Its key has all that it says, so a store never shows what an older build derived.
store::JobId put_summary(store::Store& store, store::TextId source, const Review& review,
                         const std::vector<Trail>& trails,
                         const std::vector<StoredDesk::Step>& steps) {
  std::string hash =
      hash_of({std::to_string(static_cast<std::int64_t>(source)), kOutcomes[review.outcome],
               review.problem, std::to_string(review.findings.size())});
  for (const StoredDesk::Step& step : steps)
    hash = hash_of({hash, std::to_string(static_cast<std::int64_t>(step.job))});
  for (const Trail& trail : trails) {
    const Finding& finding = trail.lead.finding;
    hash = hash_of({hash, finding.name, finding.manifestation, std::to_string(finding.line),
                    auditors::kStatuses[trail.lead.status], trail.reason(), trail.proof(),
                    trail.proof_on_fix});
  }
  const store::Job job = store::put_job(store, digest_of({"stages", hash}), std::nullopt, source);
  if (job.outcome != Outcome::Pending) return job.id;
  store::put_review(store, job.id, review);
  for (std::size_t i = 0; i < steps.size(); ++i)
    store.execute("INSERT INTO steps VALUES (?, ?, ?, ?)",
                  {job.id, i, steps[i].job, steps[i].title});
  for (std::size_t i = 0; i < trails.size(); ++i) {
    const Lead& lead = trails[i].lead;
    store.execute("INSERT INTO leads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  {job.id, i, lead.finding.name, lead.finding.function, lead.finding.line,
                   auditors::kStatuses[lead.status], trails[i].reason(), trails[i].proof(),
                   trails[i].detail(), trails[i].proof_on_fix});
  }
  return job.id;
}

}  // namespace

Exhibit::Exhibit(store::Store& store, const Study& study, const Sources& sources,
                 const Source& source)
    : store_(store),
      study_(study),
      sources_(sources),
      source_(source),
      program_(auditors::read_alone(store.get_text(source.text))),
      native_(audit::run(program_, {})),
      dossier_(program_) {}

std::optional<store::JobId> Exhibit::examine(Agenda& agenda, const Cell& cell) {
  const syntax::Ast& ast = program_.ast();
  // A front end that failed is not an empty grounding.
  if (const std::string flaw = auditors::flaw_in(ast, native_); !flaw.empty())
    return put_summary(store_, source_.text, {.outcome = Outcome::Error, .problem = flaw}, {}, {});

  const auditors::Experiment& experiment = study_.experiments[cell.experiment];
  const Prover* prover = experiment.proves() ? &sources_.prover.value() : nullptr;
  StoredDesk desk(store_, agenda, {cell.auditor, cell.repeat},
                  prover == nullptr ? nullptr : &prover->forge);
  auditors::Examiner examiner(
      {dossier_, experiment, agenda.model(cell.auditor), study_.models[cell.auditor].bounds, desk});
  std::vector<Trail> trails;
  for (Lead& lead : examiner.examine({})) trails.push_back({std::move(lead)});
  for (const audit::Finding& finding : native_.findings) {
    if (!experiment.merges_native) break;
    trails.push_back(
        {{.finding = auditors::finding_of(ast, finding),
          .status = auditors::Status::Native,
          .severity = finding.severity,
          .site = grounding::Site::at(ast, grounding::Spot::at(ast, finding.span.begin))}});
  }
  for (Trail& trail : trails) {
    if (prover != nullptr && trail.lead.is_worth_a_test())
      examiner.prove(trail.lead, prover->compilers, fs::current_path());
  }
  // What follows is no part of the auditor, and is not scored.
  const std::vector<StoredDesk::Step> steps = desk.steps;
  bool is_waiting =
      std::ranges::count(examiner.gaps, Outcome::Pending, &auditors::Gap::outcome) > 0;
  Review review{.outcome = Outcome::Answered};
  for (Trail& trail : trails) {
    const bool is_violated = trail.lead.proof && trail.lead.proof->result == Result::Violated;
    if (prover == nullptr ? trail.lead.stands() : is_violated)
      review.findings.push_back(trail.lead.finding);
    if (prover == nullptr || !is_violated || !source_.fix) continue;
    const auto on_fix =
        examiner.retest(trail.lead, store_.get_text(*source_.fix), prover->compilers);
    is_waiting = is_waiting || !on_fix;
    if (on_fix) trail.proof_on_fix = prove::kResults[on_fix->result];
  }
  if (is_waiting) return std::nullopt;
  if (!examiner.gaps.empty()) {
    const auditors::Gap& gap = examiner.gaps.front();
    review.outcome = gap.outcome;
    review.problem = fmt::format("line {}: {}: {}", gap.spot.line, gap.what, gap.problem);
  }
  return put_summary(store_, source_.text, review, trails, steps);
}

}  // namespace solassay::bench
