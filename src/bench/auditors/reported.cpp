#include "bench/auditors/reported.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/json.h"
#include "jobs/reply.h"
#include "llm/recover.h"

namespace solassay::bench {
namespace {

std::size_t whole_number(const Json& value) {
  return static_cast<std::size_t>(std::clamp(number_of(value).value_or(0), 0.0, 1e9));
}

// Iterating any other value would give the value itself.
const Json& list_in(const Json& object, std::string_view key) {
  static const Json kNone = Json::array();
  const Json& value = member(object, key);
  return value.is_array() ? value : kNone;
}

std::string text_in(const Json& object, std::string_view key) {
  return string_of(member(member(object, key), "text"));
}

class SarifRun {
 public:
  SarifRun(const Json& run, Locator& locator) : run_(run), locator_(locator) {
    const Json& tool = member(run, "tool");
    add_rules(member(tool, "driver"));
    for (const Json& extension : list_in(tool, "extensions")) add_rules(extension);
  }

  // Why its results are not all that there is to find, or nothing.
  [[nodiscard]] std::string failure() const {
    for (const Json& invocation : list_in(run_, "invocations")) {
      if (member(invocation, "executionSuccessful") != false) continue;
      const Json& notes = list_in(invocation, "toolExecutionNotifications");
      const Json& note = notes.empty() ? first(member(invocation, "toolConfigurationNotifications"))
                                       : notes.front();
      return "its SARIF says that it did not succeed: " + text_in(note, "message");
    }
    // The standard tells an empty list from none.
    return member(run_, "results").is_array() ? "" : "its SARIF has a run with no `results`";
  }

  void read(std::vector<Claim>& claims) {
    for (const Json& result : list_in(run_, "results")) {
      const std::string kind = string_of(member(result, "kind"));
      const auto is_accepted = [](const Json& suppression) {
        return member(suppression, "status") != "rejected";
      };
      if (kind != "pass" && kind != "notApplicable" &&
          member(result, "baselineState") != "absent" &&
          std::ranges::none_of(list_in(result, "suppressions"), is_accepted))
        claims.push_back(claim_of(result));
    }
  }

 private:
  void add_rules(const Json& component) {
    for (const Json& rule : list_in(component, "rules"))
      rules_.emplace(string_of(member(rule, "id")), &rule);
  }

  [[nodiscard]] std::string rule_id(const Json& result) const {
    for (const Json* id : {&member(result, "ruleId"), &member(member(result, "rule"), "id")}) {
      if (id->is_string()) return string_of(*id);
    }
    const Json& rules = list_in(member(member(run_, "tool"), "driver"), "rules");
    const Json& index = member(result, "ruleIndex");
    return index.is_number_unsigned() && whole_number(index) < rules.size()
               ? string_of(member(rules[whole_number(index)], "id"))
               : "";
  }

  Claim claim_of(const Json& result) {
    Claim claim{.name = rule_id(result), .manifestation = text_in(result, "message")};
    if (const auto rule = rules_.find(claim.name); rule != rules_.end()) {
      claim.definition = text_in(*rule->second, "fullDescription");
      if (claim.definition.empty()) claim.definition = text_in(*rule->second, "shortDescription");
    }
    if (claim.definition.empty()) claim.definition = claim.manifestation;
    if (claim.name.empty()) claim.name = shorten(claim.manifestation, 100);
    for (const Json& location : list_in(result, "locations")) add_location(claim, location);
    for (const Json& flow : list_in(result, "codeFlows")) {
      for (const Json& step : list_in(first(member(flow, "threadFlows")), "locations"))
        add_location(claim, member(step, "location"));
    }
    return claim;
  }

  void add_location(Claim& claim, const Json& location) {
    const Json& physical = member(location, "physicalLocation");
    const Json* artifact = &member(physical, "artifactLocation");
    const Json& artifacts = list_in(run_, "artifacts");
    if (const Json& index = member(*artifact, "index"); member(*artifact, "uri").is_null() &&
                                                        index.is_number() &&
                                                        whole_number(index) < artifacts.size())
      artifact = &member(artifacts[whole_number(index)], "location");
    const Json& logical = first(member(location, "logicalLocations"));
    const std::string qualified = string_of(member(logical, "fullyQualifiedName"));
    locator_.add_place(claim, string_of(member(*artifact, "uri")),
                       whole_number(member(member(physical, "region"), "startLine")),
                       qualified.empty() ? string_of(member(logical, "name")) : qualified);
  }

  const Json& run_;
  Locator& locator_;
  std::map<std::string, const Json*> rules_;
};

Review read_sarif(const Json& log, Locator& locator) {
  if (list_in(log, "runs").empty())
    return {.outcome = Outcome::Error, .problem = "its SARIF has no run"};
  Review review{.outcome = Outcome::Answered};
  for (const Json& entry : list_in(log, "runs")) {
    SarifRun run(entry, locator);
    if (std::string failure = run.failure(); !failure.empty())
      return {.outcome = Outcome::Error, .problem = std::move(failure)};
    run.read(review.findings);
  }
  return review;
}

}  // namespace

const std::vector<FunctionLines>& Locator::functions_in(const CaseFile& file) {
  const auto [entry, is_new] = functions_.try_emplace(&file);
  if (is_new) entry->second = functions_of(code_.language, *file.text);
  return entry->second;
}

const FunctionLines* Locator::function_at(const LineRange& place) {
  const CaseFile* file = code_.find(place.file);
  if (file == nullptr) return nullptr;
  const std::vector<FunctionLines>& all = functions_in(*file);
  const auto found = std::ranges::find_if(
      all, [&](const FunctionLines& f) { return f.first <= place.first && place.first <= f.last; });
  return found == all.end() ? nullptr : &*found;
}

void Locator::add_place(Claim& claim, std::string_view path, std::size_t line,
                        std::string_view function) {
  const CaseFile* file = path.empty() ? nullptr : code_.find_by_path(path);
  if (!path.empty() && file == nullptr) return;
  std::vector<LineRange> named;
  for (const CaseFile& candidate : code_.files) {
    if (function.empty() || (file == nullptr ? !candidate.in_scope : &candidate != file)) continue;
    for (const FunctionLines& lines : functions_in(candidate)) {
      if (lines.is_named(function)) named.push_back({candidate.name, lines.first, lines.last});
    }
  }
  if (file == nullptr && std::ranges::count(code_.files, true, &CaseFile::in_scope) == 1)
    file = &*std::ranges::find(code_.files, true, &CaseFile::in_scope);
  const auto holder = std::ranges::find_if(
      named, [&](const LineRange& range) { return range.first <= line && line <= range.last; });
  if (holder != named.end()) {
    claim.add_place(holder->file, line);
  } else if (!named.empty()) {
    // A line outside the function gives way to it, so that one finding cannot name two places.
    for (const LineRange& range : named) claim.add_place(range.file, range.first);
  } else if (file != nullptr) {
    claim.add_place(file->name, path.empty() ? line : std::max<std::size_t>(line, 1));
  }
  if (!claim.places.empty()) claim.line = claim.places.front().first;
}

bool is_in_scope(const Claim& claim, const Case& code) {
  return claim.places.empty() || code.find(claim.places.front().file)->in_scope;
}

Review read_report(const std::string& output, const Case& code) {
  Locator locator(code);
  const Json whole = parse_json(output);
  if (whole.contains("runs")) return read_sarif(whole, locator);
  if (whole.is_null()) {
    if (const std::vector<Json> logs = llm::recover_json(output, "runs"); !logs.empty())
      return read_sarif(logs.back(), locator);
  }
  Review review = jobs::read_review(
      {.text = whole.is_array() ? to_text({{"findings", whole}}) : output}, jobs::Form::Reported);
  for (Claim& claim : review.findings) {
    const LineRange said = std::exchange(claim.places, {}).front();
    locator.add_place(claim, said.file, said.first, claim.function);
  }
  return review;
}

Review read_diagnostics(const std::string& output, const Case& code) {
  Locator locator(code);
  Review review{.outcome = Outcome::Answered};
  for (const std::string_view line : lines(output)) {
    const Json diagnostic = parse_json(line);
    const std::string message = string_of(member(diagnostic, "message"));
    Claim claim{.name = string_of(member(member(diagnostic, "code"), "code")),
                .definition = message,
                .manifestation = message};
    if (claim.name.empty()) continue;
    for (const Json& span : list_in(diagnostic, "spans"))
      locator.add_place(claim, string_of(member(span, "file_name")),
                        whole_number(member(span, "line_start")), "");
    review.findings.push_back(std::move(claim));
  }
  return review;
}

}  // namespace solassay::bench
