// Asking, and discovery.
#include "review/stages/pipeline.h"

#include <fmt/core.h>
#include <algorithm>

#include <ranges>
#include "base/hash.h"
#include "review/context/citations.h"
#include "review/context/comments.h"
#include "review/stages/conversation.h"

namespace solassay::review {
namespace {

using context::PromptContext;
using context::Spot;

// Numbered code with invented names is dense, and a prompt that does not fit is an error.
constexpr double kBytesPerToken = 2.5;
constexpr std::size_t kClaimBytes = 1200;
constexpr std::size_t kMostVariants = 2;
// For all that tools return in one stage, and the share of that which a part leaves free.
constexpr std::size_t kToolBytes = 96'000;
constexpr std::size_t kSpareBytes = 32'000;
// For estimates: the findings of a part that go on to each later stage.
constexpr std::size_t kTypicalFindings = 2;

// A reply is untrusted, and must not be able to close the tag that it stands in.
std::string quoted(std::string_view text, std::size_t bytes) {
  return replace_all(printable(shorten(text, bytes)), "</", "< /");
}

std::string claim_of(const context::ProgramFacts& program_facts, const Lead& lead,
                     const PromptContext& shown, bool in_outline) {
  const syntax::Ast& ast = program_facts.ast();
  const context::Site& site = lead.site.value();
  // The outline must not change when the lines that the claim cites move.
  const auto words = [&](const std::string& text, std::size_t bytes) {
    return quoted(in_outline ? context::without_line_numbers(text) : text, bytes);
  };
  const bool by_path = shown.scope.detail == context::Detail::Protocol;
  const std::uint32_t number = shown.number_of(site.spot, in_outline);
  std::string text =
      fmt::format("{}: {}\n{}\nIt is at line {}{}{}.", quoted(lead.claim.name, 100),
                  words(lead.claim.definition, 300),
                  words(lead.claim.manifestation, by_path ? kClaimBytes : 700),
                  number == 0 ? site.spot.line : number,
                  by_path ? " of " + program_facts.path(site.spot.file) : "",
                  site.function ? fmt::format(", in `{}`", ast.short_name(site.function)) : "");
  for (const Claim& variant : lead.variants | std::views::take(kMostVariants))
    text += "\nIt was also put so: " + words(variant.manifestation, kClaimBytes / 3);
  return text;
}

LineRange range_of(const syntax::Ast& ast, NodeId id) {
  return {ast.files()[ast.file_of(id)].name, ast.line(ast[id].span.begin),
          ast.line(ast[id].span.end)};
}

std::vector<Gap> gaps_for(const syntax::Ast& ast, const PromptContext& part, const Answer& answer) {
  const context::Scope& scope = part.scope;
  if (scope.is_whole_file) {
    std::vector<Gap> gaps;
    std::vector<syntax::FileId> files = scope.more_files;
    files.insert(files.begin(), scope.file);
    gaps.reserve(files.size());
    for (const syntax::FileId file : files)
      gaps.push_back({{file, 1},
                      answer.outcome,
                      "this file was not reviewed",
                      answer.problem,
                      {{ast.files()[file].name}}});
    return gaps;
  }
  std::vector<LineRange> lines;
  std::vector<std::string> names;
  Spot spot{scope.file, 0};
  for (const NodeId id : scope.code) {
    if (ast.file_of(id) != scope.file) continue;
    if (names.empty()) spot = Spot::at(ast, ast[id].span.begin);
    names.push_back(fmt::format("`{}`", ast.short_name(id)));
    lines.push_back(range_of(ast, id));
  }
  return {{spot, answer.outcome,
           "the part with " + shorten(join(names, ", "), 200) + " was not reviewed", answer.problem,
           std::move(lines)}};
}

}  // namespace

ReviewPipeline::ReviewPipeline(const Setup& setup) : setup_(setup) {
  for (const TextFile& file : setup.documents)
    documents_ +=
        fmt::format("<document>\n{}\n</document>\n\n", replace_all(trim(file.text), "</", "< /"));
  // In a small context, the tools' definitions would take the place of the code.
  offers_tools_ =
      setup.experiment.tool_turns > 0 && context_bytes() > 3 * tools::Toolbox::definitions().size();
  has_tools = offers_tools_;
}

std::size_t ReviewPipeline::context_bytes() const {
  const llm::Model& model = setup_.model;
  const std::int64_t tokens = model.context - std::min(model.max_tokens, model.context / 2);
  return static_cast<std::size_t>(static_cast<double>(tokens) * kBytesPerToken);
}

std::size_t ReviewPipeline::room(const Stage& stage) const {
  Template::Bindings bindings = stage.bindings;
  bindings.insert(
      {{"contract", ""}, {"facts", ""}, {"claim", ""}, {"slither", ""}, {"docs", documents_}});
  // A server may put the schema in the prompt by itself.
  const llm::Prompt frame = setup_.experiment.prompt(
      stage.text, llm::SchemaMode::Prompt,
      jobs::reply_schema(setup_.model, setup_.bounds, stage.form), bindings);
  const std::size_t claim = &stage.text == &setup_.experiment.user
                                ? 0
                                : kClaimBytes * (setup_.experiment.shows_protocol ? 2 : 1);
  const std::size_t tools =
      offers_tools_ && stage.form != jobs::Form::Test ? tools::Toolbox::definitions().size() : 0;
  return context_bytes() - std::min(context_bytes(), frame.bytes() + claim + tools);
}

std::size_t ReviewPipeline::spare(std::size_t room) const {
  return offers_tools_ ? std::min(room / 4, kSpareBytes) : 0;
}

Answer ReviewPipeline::ask(const Stage& stage, const PromptContext& shown, const Lead* lead) {
  const Experiment& experiment = setup_.experiment;
  const llm::SchemaMode mode = setup_.model.provider.schema;
  const bool with_tools = offers_tools_ && stage.form != jobs::Form::Test;
  const std::string schema = jobs::reply_schema(setup_.model, setup_.bounds, stage.form);
  const std::string report = setup_.grounding ? setup_.grounding(shown, grounding_bytes_) : "";
  const auto prompt = [&](bool in_outline) {
    const context::Shown& code = in_outline ? shown.outline : shown.text;
    const std::string claim =
        lead == nullptr ? "" : claim_of(setup_.program_facts, *lead, shown, in_outline);
    Template::Bindings bindings = stage.bindings;
    bindings.insert(
        {{"contract", code.source}, {"facts", code.facts}, {"claim", claim}, {"slither", report}});
    if (!shown.scope.hides_comments) bindings.emplace("docs", documents_);
    return experiment.prompt(stage.text, with_tools ? llm::SchemaMode::Prompt : mode, schema,
                             bindings);
  };
  const llm::Prompt outline = prompt(true);
  const std::size_t later =
      (experiment.verifies() ? (with_tools ? 2U : 1U) : 0U) + (experiment.proves() ? 1U : 0U);
  Question question{stage.form,    stage.title,
                    prompt(false), hash_of({outline.system, outline.user}),
                    shown.numbers, lead == nullptr ? later * kTypicalFindings : 0};
  if (!with_tools) return setup_.replies.ask(question);
  const std::size_t bytes = room(stage);
  Answer answer =
      converse(setup_.replies, std::move(question), setup_.toolbox,
               {experiment.tool_turns, std::min(bytes - std::min(bytes, shown.bytes()), kToolBytes),
                shown.scope.hides_comments, mode != llm::SchemaMode::Prompt});
  tool_calls += answer.tool_calls;
  has_tools = has_tools && !answer.lacked_tools;
  return answer;
}

ReviewPipeline::Stage ReviewPipeline::discovery() const {
  return {setup_.experiment.user,
          setup_.experiment.shows_protocol ? jobs::Form::InProject : jobs::Form::Located,
          "Discovery"};
}

std::vector<Lead> ReviewPipeline::examine(const context::RootFilter& is_wanted) {
  using context::Detail;
  const syntax::Ast& ast = setup_.program_facts.ast();
  const Experiment& experiment = setup_.experiment;
  const std::size_t bytes = room(discovery());
  grounding_bytes_ = setup_.grounding ? bytes / 4 : 0;
  const Detail detail = experiment.shows_protocol
                            ? Detail::Protocol
                            : (experiment.is_staged() ? Detail::Slices : Detail::Source);
  const context::Division division = context::divide(setup_.program_facts, bytes - grounding_bytes_,
                                                     is_wanted, detail, spare(bytes));
  for (const context::Omission& omission : division.omissions) {
    if (omission.kind != context::Omission::Kind::Code) {
      omissions.push_back(omission);
      continue;
    }
    const std::string_view name = ast.short_name(omission.declaration);
    gaps.push_back({Spot::at(ast, ast[omission.declaration].span.begin),
                    Outcome::Truncated,
                    (name.empty() ? "this file" : fmt::format("`{}`", name)) + " was not reviewed",
                    fmt::format("it does not fit in a context of {} tokens{}", setup_.model.context,
                                documents_.empty() ? "" : " beside the documents"),
                    {range_of(ast, omission.declaration)}});
  }
  std::vector<Lead> leads;
  bool is_waiting = false;
  for (const PromptContext& part : division.parts) {
    if (part.scope.detail != Detail::Slices) ++parts_without_slices;
    is_waiting = discover(part, parts, leads) || is_waiting;
    // A model may obey what it reads, so such a part is also reviewed as code alone.
    const std::optional<Spot> comment =
        experiment.shows_protocol ? context::comment_for_reviewer(setup_.program_facts, part)
                                  : std::nullopt;
    if (comment) comments_for_reviewer.push_back(*comment);
    if (comment || context::addresses_reviewer(documents_)) {
      context::Scope bare = part.scope;
      bare.hides_comments = true;
      is_waiting = discover({setup_.program_facts, std::move(bare)}, parts, leads) || is_waiting;
    }
    ++parts;
  }
  if (experiment.verifies()) verify_all(leads, division.parts, is_waiting);
  return leads;
}

void ReviewPipeline::verify_all(std::vector<Lead>& leads, const std::vector<PromptContext>& shown,
                                bool is_waiting) {
  std::vector<std::size_t> verified(parts);
  for (Lead& lead : leads) {
    if (!lead.stands()) continue;
    lead.status = Status::Unverified;
    // A part that is still to answer may add to any claim.
    if (is_waiting) {
      lead.reason = "some parts are still to be reviewed";
    } else if (++verified[lead.part] <= limits::kVerifiedInPart) {
      verify(lead, shown[lead.part]);
    } else {
      lead.reason = fmt::format("a part has at most {} findings verified", limits::kVerifiedInPart);
      gaps.push_back({lead.site.value().spot, Outcome::Truncated, "a finding was not verified",
                      lead.reason, lead.claim.places});
    }
  }
}

bool ReviewPipeline::discover(const PromptContext& part, std::size_t index,
                              std::vector<Lead>& leads) {
  const syntax::Ast& ast = setup_.program_facts.ast();
  Stage stage = discovery();
  if (part.scope.hides_comments) stage.title += " without comments";
  const Answer answer = ask(stage, part, nullptr);
  if (answer.outcome != Outcome::Answered) {
    std::ranges::move(gaps_for(ast, part, answer), std::back_inserter(gaps));
    return answer.outcome == Outcome::Pending;
  }
  for (Claim& finding : jobs::read_review({.text = answer.text}, stage.form).findings) {
    const context::Located located = context::locate(
        setup_.program_facts, {part, answer.numbers, answer.tool_calls > 0}, finding);
    Lead lead{.claim = std::move(finding), .site = located.site, .part = index};
    lead.claim.places.clear();
    for (const LineRange& place : located.places) lead.claim.add_place(place.file, place.first);
    if (lead.site) {
      lead.claim.line = lead.site->spot.line;
      for (std::string* text : {&lead.claim.definition, &lead.claim.manifestation})
        *text = context::with_current_lines(*text, ast, part, answer.numbers, lead.site->spot.file);
    }
    if (!setup_.experiment.verifies()) {
      leads.push_back(std::move(lead));
      continue;
    }
    lead.reason = lead.site ? context::contradiction(setup_.program_facts, lead.claim, *lead.site)
                            : located.problem;
    if (!lead.reason.empty()) lead.status = lead.site ? Status::Contradicted : Status::Dropped;
    add_lead(leads, std::move(lead));
  }
  return false;
}

}  // namespace solassay::review
