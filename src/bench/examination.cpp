#include "bench/examination.h"

#include <fmt/format.h>

#include <algorithm>

#include "bench/auditors/reported.h"

namespace solassay::bench {
namespace {

store::LeadRecord record_of(const Examination::Trail& trail) {
  const review::Lead& lead = trail.lead;
  std::vector<std::string> lines;
  lines.reserve(lead.cited.size());
  for (const review::context::Spot spot : lead.cited) lines.push_back(std::to_string(spot.line));
  return {lead.claim.name,
          lead.claim.function,
          lead.claim.line,
          review::kStatuses[lead.status],
          lead.reason + (lines.empty() ? "" : " (lines " + join(lines, ", ") + ")"),
          lead.proof ? review::proofs::kResults[lead.proof->result] : "",
          lead.proof ? lead.proof->detail : "",
          trail.proof_on_fix};
}

Review review_for(const Examination& examination, const Source& source) {
  Review review{.outcome = Outcome::Answered, .findings = examination.findings};
  const auto& place = source.side->place;
  const auto gap = std::ranges::find_if(examination.gaps, [&](const review::Gap& one) {
    return !place || one.lines.empty() || overlap(one.lines, *place);
  });
  if (gap == examination.gaps.end()) return review;
  review.outcome = gap->outcome;
  const std::string file =
      source.code->stands_alone || gap->lines.empty() ? "" : gap->lines.front().file + ", ";
  review.problem = gap->what.empty() ? gap->problem
                                     : fmt::format("{}line {}: {}: {}", file, gap->spot.line,
                                                   gap->what, gap->problem);
  return review;
}

std::string numbered(const std::string& text) {
  std::vector<std::string> shown;
  std::size_t number = 0;
  for (const std::string_view line : lines(text)) {
    ++number;
    if (!trim(line).empty()) shown.push_back(fmt::format("{}: {}", number, line));
  }
  return join(shown, "\n");
}

}  // namespace

std::optional<store::JobId> put_summary(store::Store& store, const Examination& examination,
                                        const Source& source) {
  if (examination.is_waiting ||
      std::ranges::count(examination.gaps, Outcome::Pending, &review::Gap::outcome) > 0)
    return std::nullopt;
  const Review review = review_for(examination, source);
  // Its key has all that it says, so a store never shows what an older build derived.
  std::string hash = hash_of({std::to_string(static_cast<std::int64_t>(source.subject)),
                              kOutcomes[review.outcome], review.problem});
  for (const store::Step& step : examination.steps)
    hash = hash_of({hash, std::to_string(static_cast<std::int64_t>(step.job))});
  for (const Claim& finding : review.findings)
    hash = hash_of({hash, finding.name, finding.manifestation, ranges_text(finding.places)});
  std::vector<store::LeadRecord> leads;
  for (const Examination::Trail& trail : examination.trails) {
    const store::LeadRecord& lead = leads.emplace_back(record_of(trail));
    hash = hash_of({hash, lead.name, std::to_string(lead.line), lead.status, lead.reason,
                    lead.proof, lead.proof_on_fix});
  }
  const store::Job job =
      store::put_job(store, digest_of({"stages", hash}), std::nullopt, source.subject);
  if (job.outcome != Outcome::Pending) return job.id;
  store::put_review(store, job.id, review);
  store::put_steps(store, job.id, examination.steps);
  store::put_leads(store, job.id, leads);
  return job.id;
}

Examination examine_file_by_file(const Case& code, const review::Experiment& experiment,
                                 const llm::Model& model, const jobs::Bounds& bounds,
                                 review::ReplySource& replies) {
  const std::string schema = jobs::reply_schema(model, bounds, jobs::Form::Located);
  Locator locator(code);
  Examination examination;
  for (const CaseFile& file : code.files) {
    const std::string shown = numbered(*file.text);
    if (shown.empty()) continue;
    const llm::Prompt prompt =
        experiment.prompt(experiment.user, model.provider.schema, schema,
                          {{"contract", shown}, {"language", name_of(code.language)}});
    const review::Answer answer = replies.ask(
        {jobs::Form::Located, file.name, prompt, hash_of({prompt.system, prompt.user})});
    if (answer.outcome != Outcome::Answered) {
      examination.gaps.push_back({{.line = 1},
                                  answer.outcome,
                                  "this file was not reviewed",
                                  answer.problem,
                                  {{file.name}}});
      continue;
    }
    for (Claim& claim : jobs::read_review({.text = answer.text}, jobs::Form::Located).findings) {
      locator.add_place(claim, file.name, claim.line, claim.function);
      examination.findings.push_back(std::move(claim));
    }
  }
  return examination;
}

}  // namespace solassay::bench
