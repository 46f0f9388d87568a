// Verification.

#include <fmt/core.h>
#include <algorithm>

#include "base/text.h"
#include "review/context/citations.h"
#include "review/context/comments.h"
#include "review/stages/pipeline.h"

namespace solassay::review {

using context::PromptContext;
using context::Root;
using context::Scope;
using context::Spot;

// The function with its callers, and all that the claim speaks of.
std::optional<PromptContext> ReviewPipeline::context_for_verdict(const Lead& lead,
                                                                 const PromptContext& part,
                                                                 std::size_t bytes) const {
  const context::ProgramFacts& program_facts = setup_.program_facts;
  const context::Site& site = lead.site.value();
  Claim all = lead.claim;
  for (const Claim& variant : lead.variants) all.manifestation += "\n" + variant.manifestation;
  std::vector<const Root*> roots = context::roots_about(program_facts, all, site);
  if (!setup_.experiment.shows_protocol) {
    for (Scope scope : {Scope::of(site.spot.file, roots), part.scope}) {
      scope.focus = site.spot;
      if (!scope.is_whole_file && scope.roots.empty()) continue;
      std::optional<PromptContext> shown = context::fitted(program_facts, std::move(scope), bytes);
      if (shown && shown->number_of(site.spot, true) != 0) return shown;
    }
    return std::nullopt;
  }
  std::vector<Spot> cited = context::cited_lines(all.manifestation, program_facts, site.spot.file);
  const std::size_t own = roots.size();
  std::ranges::copy(context::roots_elsewhere(program_facts, all, site, cited, &part),
                    std::back_inserter(roots));
  cited.push_back(site.spot);
  std::vector<Scope> scopes{own == 0 ? context::whole_file(program_facts, site.spot.file)
                                     : Scope::of(site.spot.file, roots)};
  scopes.push_back(
      Scope::of(site.spot.file, {roots.begin(), roots.begin() + static_cast<std::ptrdiff_t>(own)}));
  // A library's function may have more callers than fit.
  scopes.push_back({.file = site.spot.file, .is_partial = true});
  for (Scope& scope : scopes) {
    scope.spots = cited;
    for (const Spot spot : cited) {
      if (const NodeId function = context::Site::at(program_facts.ast(), spot).function)
        scope.code.push_back(function);
    }
    if (auto shown = context::with_callees(program_facts, std::move(scope), bytes, spare(bytes)))
      return context::with_callers(program_facts, std::move(*shown), bytes - spare(bytes));
  }
  return std::nullopt;
}

void ReviewPipeline::verify(Lead& lead, const PromptContext& part) {
  Stage stage{setup_.experiment.verify,
              setup_.experiment.shows_protocol ? jobs::Form::VerdictInProject : jobs::Form::Verdict,
              "Verification of " + shorten(lead.claim.name, 100)};
  const std::optional<PromptContext> own = context_for_verdict(lead, part, room(stage));
  const PromptContext& shown = own ? *own : part;
  if (!judge(lead, stage, shown) || lead.status != Status::Refuted ||
      !setup_.experiment.shows_protocol)
    return;

  // The author's word clears nothing, so the code alone must refute it too.
  Scope bare = shown.scope;
  bare.hides_comments = true;
  stage.title += " without comments";
  const std::string first_reason = lead.reason;
  judge(lead, stage, {setup_.program_facts, std::move(bare)});
  if (lead.status == Status::Refuted || lead.status == Status::Unverified) return;
  lead.status = Status::Unsure;
  lead.reason =
      fmt::format("only comments or documents speak against it: {} From the code alone: {}",
                  first_reason, lead.reason);
}

bool ReviewPipeline::judge(Lead& lead, const Stage& stage, const PromptContext& shown) {
  const context::ProgramFacts& program_facts = setup_.program_facts;
  const Spot spot = lead.site.value().spot;
  const Answer answer = ask(stage, shown, &lead);
  if (answer.outcome != Outcome::Answered) {
    lead.status = Status::Unverified;
    lead.reason = answer.problem;
    gaps.push_back(
        {spot, answer.outcome, "a finding was not verified", answer.problem, lead.claim.places});
    return false;
  }
  const jobs::Verdict verdict = jobs::read_verdict(answer.text);
  lead.cited.clear();
  for (const LineRange& line : verdict.lines) {
    const std::optional<Spot> cited = context::spot_cited(
        program_facts, {shown, answer.numbers, answer.tool_calls > 0}, line, spot.file);
    if (cited && !trim(program_facts.code(*cited)).empty() &&
        std::ranges::count(lead.cited, *cited) == 0)
      lead.cited.push_back(*cited);
  }
  lead.severity = verdict.severity;
  lead.reason = context::with_current_lines(verdict.reasoning, program_facts.ast(), shown,
                                            answer.numbers, spot.file);
  lead.status = Status::Unsure;
  if (verdict.ruling != jobs::Ruling::Unsure && lead.cited.empty()) {
    lead.reason = fmt::format("it answered {} but cited no line of code that exists: {}",
                              jobs::kRulings[verdict.ruling], lead.reason);
  } else if (verdict.ruling != jobs::Ruling::Unsure) {
    lead.status = verdict.ruling == jobs::Ruling::Confirmed ? Status::Confirmed : Status::Refuted;
  }
  return !documents_.empty() || context::has_comments(program_facts, shown) ||
         (answer.tool_calls > 0 && program_facts.has_comments());
}

}  // namespace solassay::review
