// Discovery and verification.
#include "review/stages/pipeline.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/hash.h"
#include "review/context/citations.h"

namespace solassay::review {
namespace {

using context::PromptContext;
using context::Spot;

// Numbered code with invented names is dense, and a prompt that does not fit is an error.
constexpr double kBytesPerToken = 2.5;
constexpr std::size_t kClaimBytes = 1200;
// For estimates: the findings of a part that go on to each later stage.
constexpr std::size_t kTypicalFindings = 2;

// A reply is untrusted, and must not be able to close the tag that it stands in.
std::string quoted(std::string_view text, std::size_t bytes) {
  return replace_all(printable(shorten(text, bytes)), "</", "< /");
}

std::string claim_of(const syntax::Ast& ast, const Lead& lead, const PromptContext& shown,
                     bool in_outline) {
  const context::Site& site = lead.site.value();
  // The outline must not change when the lines that the claim cites move.
  const auto words = [&](const std::string& text, std::size_t bytes) {
    return quoted(in_outline ? context::without_line_numbers(text) : text, bytes);
  };
  return fmt::format("{}: {}\n{}\nIt is at line {}{}.", quoted(lead.claim.name, 100),
                     words(lead.claim.definition, 300), words(lead.claim.manifestation, 700),
                     shown.number_of(site.spot, in_outline),
                     site.function ? fmt::format(", in `{}`", ast.short_name(site.function)) : "");
}

LineRange range_of(const syntax::Ast& ast, NodeId id) {
  return {ast.files()[ast.file_of(id)].name, ast.line(ast[id].span.begin),
          ast.line(ast[id].span.end)};
}

Gap gap_for(const syntax::Ast& ast, const PromptContext& part, const Answer& answer) {
  const context::Scope& scope = part.scope;
  const std::string& file = ast.files()[scope.file].name;
  if (scope.is_whole_file)
    return {
        {scope.file, 1}, answer.outcome, "this file was not reviewed", answer.problem, {{file}}};
  std::vector<LineRange> lines;
  std::vector<std::string> names;
  Spot spot{scope.file, 0};
  for (const NodeId id : scope.code) {
    if (ast.file_of(id) != scope.file) continue;
    if (names.empty()) spot = Spot::at(ast, ast[id].span.begin);
    names.push_back(fmt::format("`{}`", ast.short_name(id)));
    lines.push_back(range_of(ast, id));
  }
  return {spot, answer.outcome,
          "the part with " + shorten(join(names, ", "), 200) + " was not reviewed", answer.problem,
          std::move(lines)};
}

}  // namespace

std::size_t ReviewPipeline::room(const Stage& stage) const {
  const llm::Model& model = setup_.model;
  Template::Bindings bindings = stage.bindings;
  bindings.insert({{"contract", ""}, {"facts", ""}, {"claim", ""}, {"slither", ""}});
  // A server may put the schema in the prompt by itself.
  const llm::Prompt frame =
      setup_.experiment.prompt(stage.text, llm::SchemaMode::Prompt,
                               jobs::reply_schema(model, setup_.bounds, stage.form), bindings);
  const std::size_t taken = frame.system.size() + frame.user.size() +
                            (stage.form == jobs::Form::Located ? 0 : kClaimBytes);
  const std::int64_t tokens = model.context - std::min(model.max_tokens, model.context / 2);
  const auto all = static_cast<std::size_t>(static_cast<double>(tokens) * kBytesPerToken);
  return all - std::min(all, taken);
}

Answer ReviewPipeline::ask(const Stage& stage, const PromptContext& shown, const Lead* lead) {
  const Experiment& experiment = setup_.experiment;
  const std::string schema = jobs::reply_schema(setup_.model, setup_.bounds, stage.form);
  const std::string report = setup_.grounding ? setup_.grounding(shown, grounding_bytes_) : "";
  const auto prompt = [&](bool in_outline) {
    const context::Shown& code = in_outline ? shown.outline : shown.text;
    const std::string claim =
        lead == nullptr ? "" : claim_of(setup_.program_facts.ast(), *lead, shown, in_outline);
    Template::Bindings bindings = stage.bindings;
    bindings.insert(
        {{"contract", code.source}, {"facts", code.facts}, {"claim", claim}, {"slither", report}});
    return experiment.prompt(stage.text, setup_.model.provider.schema, schema, bindings);
  };
  const llm::Prompt outline = prompt(true);
  const std::size_t later = (experiment.verifies() ? 1U : 0U) + (experiment.proves() ? 1U : 0U);
  return setup_.replies.ask({stage.form, stage.title, prompt(false),
                             hash_of({outline.system, outline.user}), shown.numbers,
                             lead == nullptr ? later * kTypicalFindings : 0});
}

std::vector<Lead> ReviewPipeline::examine(const context::RootFilter& is_wanted) {
  const syntax::Ast& ast = setup_.program_facts.ast();
  const std::size_t bytes = room({setup_.experiment.user, jobs::Form::Located});
  grounding_bytes_ = setup_.grounding ? bytes / 4 : 0;
  const context::Division division = context::divide(
      setup_.program_facts, bytes - grounding_bytes_, is_wanted,
      setup_.experiment.is_staged() ? context::Detail::Slices : context::Detail::Source);
  for (const context::Omission& omission : division.omissions) {
    if (omission.kind != context::Omission::Kind::Code) {
      omissions.push_back(omission);
      continue;
    }
    const std::string_view name = ast.short_name(omission.declaration);
    gaps.push_back({Spot::at(ast, ast[omission.declaration].span.begin),
                    Outcome::Truncated,
                    (name.empty() ? "this file" : fmt::format("`{}`", name)) + " was not reviewed",
                    fmt::format("it does not fit in a context of {} tokens", setup_.model.context),
                    {range_of(ast, omission.declaration)}});
  }
  std::vector<Lead> leads;
  for (const PromptContext& part : division.parts) {
    ++parts;
    if (part.scope.detail != context::Detail::Slices) ++parts_without_slices;
    discover(part, leads);
  }
  return leads;
}

void ReviewPipeline::discover(const PromptContext& part, std::vector<Lead>& leads) {
  const Answer answer =
      ask({setup_.experiment.user, jobs::Form::Located, "Discovery"}, part, nullptr);
  if (answer.outcome != Outcome::Answered) {
    gaps.push_back(gap_for(setup_.program_facts.ast(), part, answer));
    return;
  }
  std::size_t verified = 0;
  for (Claim& finding : jobs::read_review({.text = answer.text}, jobs::Form::Located).findings) {
    const context::Located located =
        context::locate(setup_.program_facts, part, finding, answer.numbers);
    Lead& lead = leads.emplace_back(Lead{.claim = std::move(finding), .site = located.site});
    for (const LineRange& place : located.places) lead.claim.add_place(place.file, place.first);
    if (lead.site) {
      lead.claim.line = lead.site->spot.line;
      for (std::string* text : {&lead.claim.definition, &lead.claim.manifestation}) {
        *text = context::with_current_lines(*text, setup_.program_facts.ast(), part, answer.numbers,
                                            lead.site->spot.file);
      }
    }
    if (!setup_.experiment.verifies()) continue;
    lead.reason = lead.site ? context::contradiction(setup_.program_facts, lead.claim, *lead.site)
                            : located.problem;
    if (!lead.reason.empty()) {
      lead.status = lead.site ? Status::Contradicted : Status::Dropped;
    } else if (++verified <= limits::kVerifiedInPart) {
      verify(lead, part);
    } else {
      lead.status = Status::Unverified;
      lead.reason = fmt::format("a part has at most {} findings verified", limits::kVerifiedInPart);
      gaps.push_back({lead.site.value().spot, Outcome::Truncated, "a finding was not verified",
                      lead.reason, lead.claim.places});
    }
  }
}

void ReviewPipeline::verify(Lead& lead, const PromptContext& part) {
  const context::Site& site = lead.site.value();
  const Stage stage{setup_.experiment.verify, jobs::Form::Verdict,
                    "Verification of " + shorten(lead.claim.name, 100)};
  // The function with its callers, and the functions that the claim speaks of.
  const std::vector<const context::Root*> roots =
      context::roots_about(setup_.program_facts, lead.claim, site);
  std::optional<PromptContext> own;
  for (context::Scope scope : {context::Scope::of(site.spot.file, roots), part.scope}) {
    scope.focus = site.spot;
    if (!own && (scope.is_whole_file || !scope.roots.empty()))
      own = context::fitted(setup_.program_facts, std::move(scope), room(stage));
    if (own && own->number_of(site.spot, true) == 0) own.reset();
  }
  const PromptContext& shown = own ? *own : part;
  const Answer answer = ask(stage, shown, &lead);
  if (answer.outcome != Outcome::Answered) {
    lead.status = Status::Unverified;
    lead.reason = answer.problem;
    gaps.push_back({site.spot, answer.outcome, "a finding was not verified", answer.problem,
                    lead.claim.places});
    return;
  }
  const jobs::Verdict verdict = jobs::read_verdict(answer.text);
  for (const std::size_t number : verdict.lines) {
    const std::optional<Spot> spot = shown.spot_of(number, answer.numbers);
    if (spot && std::ranges::find(lead.cited, *spot) == lead.cited.end())
      lead.cited.push_back(*spot);
  }
  lead.severity = verdict.severity;
  lead.reason = context::with_current_lines(verdict.reasoning, setup_.program_facts.ast(), shown,
                                            answer.numbers, site.spot.file);
  lead.status = Status::Unsure;
  if (verdict.ruling == jobs::Ruling::Unsure) return;
  if (lead.cited.empty()) {
    lead.reason = fmt::format("it answered {} but cited no line that exists: {}",
                              jobs::kRulings[verdict.ruling], lead.reason);
    return;
  }
  lead.status = verdict.ruling == jobs::Ruling::Confirmed ? Status::Confirmed : Status::Refuted;
}

}  // namespace solassay::review
