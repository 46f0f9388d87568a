#include "bench/prepared_case.h"

#include <algorithm>

#include "audit/audit.h"
#include "bench/auditors/native.h"

namespace solassay::bench {
namespace {

using review::context::PromptContext;
using review::proofs::Result;

// What Slither says of the code that the part is about.
std::string report_on(const syntax::Ast& ast, const PromptContext& part,
                      const std::vector<Claim>& all, std::size_t bytes) {
  const std::string& file = ast.files()[part.scope.file].name;
  std::vector<Claim> own;
  std::ranges::copy_if(all, std::back_inserter(own), [&](const Claim& finding) {
    if (finding.places.empty()) return ast.files().size() == 1;
    return std::ranges::any_of(finding.places, [&](const LineRange& place) {
      return place.file == file &&
             (part.scope.is_whole_file ||
              part.number_of({part.scope.file, static_cast<std::uint32_t>(place.first)}, true) !=
                  0);
    });
  });
  return slither_report(std::move(own), bytes);
}

// Code that several parts run is shown in each, and may be reported from each.
void add_once(std::vector<Claim>& findings, const Claim& claim) {
  const auto known = std::ranges::find_if(findings, [&](const Claim& other) {
    return claim.tool.empty() && other.tool.empty() && other.name == claim.name &&
           other.definition == claim.definition && !claim.places.empty() && !other.places.empty() &&
           other.places.front() == claim.places.front();
  });
  if (known == findings.end()) {
    findings.push_back(claim);
    return;
  }
  for (const LineRange& place : claim.places) known->add_place(place.file, place.first);
}

}  // namespace

const audit::Report& PreparedCase::native() {
  if (!native_) native_ = audit::run(program_, {});
  return *native_;
}

Examination PreparedCase::examine(const Request& request) {
  const syntax::Ast& ast = program_.ast();
  const review::Experiment& experiment = request.experiment;
  // An analysis that failed is not an empty grounding.
  if (std::string flaw = experiment.is_staged() ? flaw_in(ast, native()) : ""; !flaw.empty())
    return {.gaps = {{.outcome = Outcome::Error, .problem = std::move(flaw)}}};

  review::ReviewPipeline::Setup setup{program_facts_, experiment,      request.model,
                                      request.bounds, request.replies, toolbox_};
  if (experiment.is_grounded())
    setup.grounding = [&](const PromptContext& part, std::size_t bytes) {
      return report_on(ast, part, request.slither, bytes);
    };
  review::ReviewPipeline pipeline(setup);
  Examination out;
  for (review::Lead& lead : pipeline.examine({})) out.trails.push_back({std::move(lead)});
  for (const Finding& finding :
       experiment.merges_native ? native().findings : std::vector<Finding>()) {
    out.trails.push_back({{.claim = audit::claim_of(ast, finding),
                           .status = review::Status::Native,
                           .severity = finding.severity,
                           .site = review::context::Site::at(
                               ast, review::context::Spot::at(ast, finding.span.begin))}});
  }
  const review::proofs::Prover* prover = request.prover;
  for (Examination::Trail& trail : out.trails) {
    if (prover != nullptr && trail.lead.is_worth_a_test())
      pipeline.prove(trail.lead, *prover, fs::current_path());
  }

  // What follows is no part of the auditor, and is not scored.
  out.steps = request.replies.steps;
  for (Examination::Trail& trail : out.trails) {
    const bool is_violated = trail.lead.proof && trail.lead.proof->result == Result::Violated;
    if (prover == nullptr ? trail.lead.stands() : is_violated)
      add_once(out.findings, trail.lead.claim);
    if (prover == nullptr || !is_violated || request.fix == nullptr) continue;
    const auto on_fix = pipeline.retest(trail.lead, request.fix->parse(), prover->compilers);
    out.is_waiting = out.is_waiting || !on_fix;
    if (on_fix) trail.proof_on_fix = review::proofs::kResults[on_fix->result];
  }
  out.gaps = std::move(pipeline.gaps);
  if (!experiment.is_staged()) out.trails.clear();
  return out;
}

}  // namespace solassay::bench
