#include "review/leads.h"

#include <fmt/core.h>

#include "audit/advice.h"
#include "audit/native.h"

namespace solassay::review {
namespace {

constexpr std::size_t kTextBytes = 2000;

audit::Advised advised_of(const syntax::Ast& ast, const Lead& lead, std::string defect,
                          const std::string& model) {
  const context::Site site = context::Site::at(ast, lead.site.value().spot);
  const Advice advice{std::move(defect), shorten(lead.claim.name, 200),
                      shorten(lead.claim.definition, kTextBytes),
                      shorten(lead.claim.manifestation, kTextBytes), kStatuses[lead.status]};
  const NodeId contract = site.function ? ast.contract_of(site.function) : NodeId{};
  Finding finding{
      .rule = &audit::kModelRule,
      .severity = lead.severity,
      .confidence = lead.status == Status::Confirmed ? Confidence::Medium : Confidence::Low,
      .span = span_of(ast, site.spot),
      .message = advice.name + ": " + advice.manifestation,
      .contract = std::string(contract ? ast.name(contract) : ""),
      .function = std::string(site.function ? ast.short_name(site.function) : ""),
      .advice = advice,
      .trail = {{model, "found", ""}, {model, advice.status, shorten(lead.reason, kTextBytes)}}};
  for (const Claim& variant : lead.variants)
    finding.trail.insert(finding.trail.end() - 1, {model, "found",
                                                   shorten(variant.name, 200) + ": " +
                                                       shorten(variant.manifestation, kTextBytes)});
  for (const context::Spot spot : lead.cited) {
    if (spot != site.spot)
      finding.notes.push_back({span_of(ast, spot), "cited in its verification"});
  }
  return {std::move(finding), site.function};
}

}  // namespace

Span span_of(const syntax::Ast& ast, context::Spot spot) {
  const std::string_view line = ast.line_text(spot.file, spot.line);
  const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
  const auto begin =
      static_cast<std::uint32_t>(ast.files()[spot.file].line_starts[spot.line - 1] + indent);
  return {begin, begin + static_cast<std::uint32_t>(trim(line).size())};
}

void add_leads(const syntax::Ast& ast, const std::vector<Lead>& leads, const Classify& classify,
               const audit::Settings& settings, audit::Report& report) {
  audit::ModelReview& review = report.review.value();
  std::vector<const Lead*> standing;
  std::vector<Claim> claims;
  for (const Lead& lead : leads) {
    const auto span = lead.site ? std::optional(span_of(ast, lead.site->spot)) : std::nullopt;
    if (span && lead.stands()) {
      standing.push_back(&lead);
      claims.push_back(lead.claim);
    } else {
      review.dismissed.push_back({span, shorten(lead.claim.name, 200),
                                  kStatuses[span ? lead.status : Status::Dropped],
                                  shorten(lead.reason, kTextBytes)});
    }
  }
  if (standing.empty()) return;
  const std::vector<std::string> defects = classify(claims);
  std::vector<audit::Advised> advised;
  advised.reserve(standing.size());
  for (std::size_t i = 0; i < standing.size(); ++i)
    advised.push_back(advised_of(ast, *standing[i], defects[i], review.model));
  audit::merge_advice(ast, std::move(advised), settings, report);
}

Lead lead_of(const syntax::Ast& ast, const syntax::Ast& copy, const Finding& finding) {
  Lead lead{.claim = audit::claim_of(ast, finding),
            .status = Status::Native,
            .severity = finding.severity,
            .site = context::Site::at(copy, context::Spot::at(ast, finding.span.begin))};
  if (const auto& advice = finding.advice) {
    lead.claim = {advice->name, advice->definition, advice->manifestation, lead.claim.line,
                  finding.function};
    lead.status = kStatuses.parse(advice->status);
  }
  return lead;
}

void add_proof(const proofs::Proof& proof, proofs::Engine engine, const fs::path& folder,
               Finding& finding) {
  using proofs::Result;
  PropertyTest test{proofs::kResults[proof.result], proof.detail};
  if (!proof.test.empty()) {
    // The user's own Forge must not pick up one that was refused, or that breaks the build.
    const bool is_fit = proof.result == Result::Violated || proof.result == Result::Held ||
                        proof.result == Result::SetUpFailed;
    const std::string stem = folder / fmt::format("{:.60}_{:.60}_{:.8}", finding.contract,
                                                  finding.function, finding.fingerprint);
    test.file = stem + (is_fit ? ".t.sol" : ".txt");
    write_text(test.file, proof.test);
  }
  if (proof.result == Result::Violated) finding.confidence = Confidence::High;
  if (finding.trail.empty()) finding.trail.push_back({std::string(audit::kNative), "found", ""});
  finding.trail.push_back({proofs::kEngines[engine], test.result, test.detail});
  finding.test = std::move(test);
}

}  // namespace solassay::review
