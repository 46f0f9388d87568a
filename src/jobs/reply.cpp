#include "jobs/reply.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "base/json.h"
#include "base/limits.h"
#include "llm/recover.h"

namespace solassay::jobs {
namespace {

Json closed_object(Json properties) {
  Json required = Json::array();
  for (const auto& property : properties.items()) required.push_back(property.key());
  return {{"type", "object"},
          {"properties", std::move(properties)},
          {"required", std::move(required)},
          {"additionalProperties", false}};
}

Outcome outcome_of(llm::Fault fault) {
  if (fault == llm::Fault::Truncated) return Outcome::Truncated;
  if (fault == llm::Fault::Refused) return Outcome::Refused;
  if (fault == llm::Fault::Timeout) return Outcome::Timeout;
  return fault == llm::Fault::Blank ? Outcome::Invalid : Outcome::Error;
}

Review invalid(std::string problem) {
  return {.outcome = Outcome::Invalid, .problem = std::move(problem)};
}

Review too_many_findings() {
  return invalid(fmt::format("it is past the limit of {} findings", limits::kFindingsInReply));
}

bool is_verdict(Form form) { return form == Form::Verdict || form == Form::VerdictInProject; }

// The member by which a reply of that form is known.
const char* key_of(Form form) {
  if (is_verdict(form) || form == Form::Match) return "verdict";
  if (form == Form::Label) return "label";
  return form == Form::Test ? "test" : "findings";
}

// Where nothing enforces the schema, a reply may have several: a draft, an example, or a remark
// such as "the fixed code would give {"findings": []}". Which one is meant cannot be told.
std::vector<Json> answers_in(const std::string& text, Form form) {
  Json whole = parse_json(text);
  if (whole.is_null()) return llm::recover_json(llm::after_reasoning(text), key_of(form));
  std::vector<Json> answers;
  if (whole.contains(key_of(form))) answers.push_back(std::move(whole));
  return answers;
}

// Whether a member of that name, in JSON that may be broken, has a value that starts so.
bool has_member(std::string_view text, std::string_view name, std::string_view start) {
  std::string compact(text);
  std::erase_if(compact, is_space);
  return contains(compact, fmt::format("\"{}\":{}", name, start));
}

// 0 for what is no line. Where nothing enforces the schema, a number may come as `"12-14"`.
std::size_t line_of(const Json& value) {
  const std::string text = string_of(value);
  const double number =
      number_of(value).value_or(parse_number(text.substr(0, text.find_first_of("-,"))).value_or(0));
  return number >= 1 && number < 1e9 ? static_cast<std::size_t>(number) : 0;
}

// From `12`, `"src/Vault.sol:12"` or `{"file": "src/Vault.sol", "line": 12}`.
LineRange place_of(const Json& value) {
  if (value.is_object())
    return LineRange::at(string_of(member(value, "file")), line_of(member(value, "line")));
  const std::string text = string_of(value);
  const std::size_t colon = text.rfind(':');
  return colon == std::string::npos
             ? LineRange::at("", line_of(value))
             : LineRange::at(text.substr(0, colon), line_of(text.substr(colon + 1)));
}

Review with_findings(Review review, const Json& findings, Form form) {
  if (!findings.is_null() && !findings.is_array()) return invalid("`findings` is not an array");
  if (findings.size() > limits::kFindingsInReply) return too_many_findings();
  for (const Json& entry : findings) {
    const std::size_t number = review.findings.size() + 1;
    for (const char* field : {"name", "definition", "manifestation"}) {
      if (!member(entry, field).is_string())
        return invalid(fmt::format("finding {} has no text in `{}`", number, field));
    }
    Claim& finding = review.findings.emplace_back(string_of(member(entry, "name")),
                                                  string_of(member(entry, "definition")),
                                                  string_of(member(entry, "manifestation")));
    if (form == Form::Findings) continue;
    // To drop it as made up would turn a malformed reply into a clean one.
    if (form != Form::Reported && member(entry, "line").is_null())
      return invalid(fmt::format("finding {} has no `line`", number));
    finding.line = line_of(member(entry, "line"));
    finding.function = string_of(member(entry, "function"));
    if (form != Form::Located)
      finding.places = {LineRange::at(string_of(member(entry, "file")), finding.line)};
  }
  return review;
}

// The findings of every answer, so that none hides another's. One that a later answer restates is
// taken from the later.
Review with_all_findings(Review review, const std::vector<Json>& answers, Form form) {
  review = with_findings(std::move(review), member(answers.back(), "findings"), form);
  if (review.outcome != Outcome::Answered) return review;
  for (const Json& answer : answers | std::views::reverse | std::views::drop(1)) {
    std::vector<Claim> earlier = with_findings({}, member(answer, "findings"), form).findings;
    std::erase_if(earlier, [&](const Claim& finding) {
      return std::ranges::any_of(review.findings, [&](const Claim& later) {
        return later.name == finding.name && later.line == finding.line;
      });
    });
    review.findings.insert(review.findings.begin(), earlier.begin(), earlier.end());
    if (review.findings.size() > limits::kFindingsInReply) return too_many_findings();
  }
  return review;
}

}  // namespace

std::string reply_schema(const llm::Model& model, const Bounds& bounds, Form form) {
  const bool bounded = model.provider.schema_bounds;
  const auto text = [&](std::int64_t most, const char* description) {
    Json field = {{"type", "string"}, {"description", description}};
    if (bounded) field["maxLength"] = most;
    return field;
  };
  const auto list = [&](Json items, std::int64_t most) {
    Json field = {{"type", "array"}, {"items", std::move(items)}};
    if (bounded) field["maxItems"] = most;
    return field;
  };
  const auto one_of = [](Json words) {
    return Json{{"type", "string"}, {"enum", std::move(words)}};
  };
  const Json line = {{"type", "integer"}, {"description", "The number that starts the line."}};
  const Json file = text(2 * bounds.name, "The path that heads its file.");
  if (is_verdict(form)) {
    const Json place =
        form == Form::Verdict ? line : closed_object({{"file", file}, {"line", line}});
    return to_text(closed_object({{"reasoning", text(bounds.reasoning, "The steps of the check.")},
                                  {"lines", list(place, 8)},
                                  {"verdict", one_of(kRulings.spellings)},
                                  {"severity", one_of({"high", "medium", "low"})}}));
  }
  if (form == Form::Match) {
    return to_text(closed_object(
        {{"reasoning", text(bounds.manifestation, "What the two share, and how they differ.")},
         {"verdict", one_of({"same", "different"})}}));
  }
  if (form == Form::Label) {
    return to_text(closed_object({{"cause", text(bounds.name, "The root cause, in a few words.")},
                                  {"label", one_of(bounds.labels)}}));
  }
  if (form == Form::Test) {
    return to_text(closed_object(
        {{"property", text(bounds.manifestation, "What a correct contract keeps true.")},
         {"test", {{"type", "string"}, {"description", "The whole Solidity file."}}}}));
  }
  Json fields = {{"name", text(bounds.name, "The type of the defect.")},
                 {"definition", text(bounds.definition, "What that type is, in general.")},
                 {"manifestation", text(bounds.manifestation, "How it shows in this contract.")}};
  if (form == Form::InProject) fields["file"] = file;
  if (form == Form::Located || form == Form::InProject) {
    fields["function"] = text(bounds.name, "The name of the function that it is in.");
    fields["line"] = line;
  }
  return to_text(
      closed_object({{"findings", list(closed_object(std::move(fields)), bounds.findings)}}));
}

Review read_review(const llm::Reply& reply, Form form) {
  if (reply.fault != llm::Fault::None) {
    return {.outcome = outcome_of(reply.fault), .problem = reply.problem};
  }
  if (!reply.tool_use.calls.empty()) return {.outcome = Outcome::Answered};
  const std::vector<Json> answers = answers_in(reply.text, form);
  if (answers.empty())
    return invalid(fmt::format("the reply has no JSON object with `{}`", key_of(form)));
  const Json& value = member(answers.back(), key_of(form));
  if (is_verdict(form) && !kRulings.find(string_of(value)))
    return invalid("`verdict` is not confirmed, refuted or unsure");
  const auto all_say = [&](std::string_view word) {
    return std::ranges::all_of(answers, [&](const Json& answer) {
      return lower(trim(string_of(member(answer, "verdict")))) == word;
    });
  };
  if (form == Form::Match && !all_say("same") && !all_say("different"))
    return invalid("`verdict` is not same or different");
  if (form == Form::Test && trim(string_of(value)).empty()) return invalid("`test` has no text");
  Review review{.outcome = Outcome::Answered, .repaired = parse_json(reply.text).is_null()};
  if (form > Form::InProject) return review;

  review = with_all_findings(std::move(review), answers, form);
  if (review.outcome != Outcome::Answered || !review.findings.empty()) return review;
  // A finding that is malformed, stands alone or is under a repeated key must not pass for none.
  const std::string_view text = llm::after_reasoning(reply.text);
  if (has_member(text, "findings", "[{") ||
      (review.repaired && has_member(text, "manifestation", "\""))) {
    return invalid("the reply has an empty list of findings, and a finding that cannot be read");
  }
  return review;
}

Verdict read_verdict(const std::string& text) {
  const std::vector<Json> answers = answers_in(text, Form::Verdict);
  if (answers.empty()) return {};
  const Json& answer = answers.back();
  Verdict verdict{
      kRulings.find(string_of(member(answer, "verdict"))).value_or(Ruling::Unsure),
      kSeverities.find(string_of(member(answer, "severity"))).value_or(Severity::Medium),
      string_of(member(answer, "reasoning"))};
  for (const Json& line : member(answer, "lines")) verdict.lines.push_back(place_of(line));
  const auto disagrees = [&](const Json& other) {
    return kRulings.find(string_of(member(other, "verdict"))).value_or(verdict.ruling) !=
           verdict.ruling;
  };
  if (std::ranges::any_of(answers, disagrees)) verdict.ruling = Ruling::Unsure;
  return verdict;
}

Match read_match(const std::string& text) {
  const Json answer = answers_in(text, Form::Match).back();
  return {lower(trim(string_of(member(answer, "verdict")))) == "same",
          string_of(member(answer, "reasoning"))};
}

Choice read_label(const std::string& text) {
  const Json answer = answers_in(text, Form::Label).back();
  const Json& label = member(answer, "label");
  return {label.is_null() ? "none" : std::string(trim(string_of(label))),
          string_of(member(answer, "cause"))};
}

std::string read_test(const std::string& text) {
  const std::vector<Json> answers = answers_in(text, Form::Test);
  const std::string test = answers.empty() ? "" : string_of(member(answers.back(), "test"));
  std::string_view code = trim(test);
  if (code.starts_with("```") && code.ends_with("```") && contains(code, "\n")) {
    code.remove_prefix(code.find('\n'));
    code = trim(code.substr(0, code.rfind("```")));
  }
  return replace_all(code, std::string_view("\0", 1), " ") + "\n";
}

}  // namespace solassay::jobs
