#include "bench/auditors/slither.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>

#include "base/config.h"
#include "base/json.h"
#include "base/process.h"
#include "bench/auditors/reported.h"

namespace solassay::bench {
namespace {

constexpr std::size_t kProblemBytes = 600;

Claim finding_of(const Json& result, const Case& code) {
  const Json& lines = member(member(first(member(result, "elements")), "source_mapping"), "lines");
  Claim claim{
      .name = string_of(member(result, "check")),
      .definition = fmt::format("{} impact, {} confidence", string_of(member(result, "impact")),
                                lower(string_of(member(result, "confidence")))),
      .manifestation = std::string(trim(string_of(member(result, "description")))),
      .line = static_cast<std::size_t>(number_of(first(lines)).value_or(0)),
      .tool = std::string(kSlither)};
  for (const Json& element : member(result, "elements")) {
    const Json& mapping = member(element, "source_mapping");
    if (const CaseFile* file = code.find_by_path(string_of(member(mapping, "filename_absolute"))))
      claim.add_place(file->name, static_cast<std::size_t>(
                                      number_of(first(member(mapping, "lines"))).value_or(0)));
  }
  return claim;
}

// A Python traceback ends with its cause.
std::string cause_in(std::string_view complaint) {
  const std::size_t last = complaint.rfind("\ncrytic_compile.");
  if (last != std::string_view::npos) return shorten(trim(complaint.substr(last)), kProblemBytes);
  const std::vector<std::string> said = split(complaint, "\n");
  return said.empty() ? "it printed no report" : shorten(said.back(), kProblemBytes);
}

Review review_of(const Finished& finished, const Case& code) {
  if (finished.timed_out) return {.outcome = Outcome::Timeout, .problem = "Slither timed out"};
  // The exit code says only whether something was found.
  const Json report = parse_json(finished.out);
  if (member(report, "success") != true) {
    const std::string error = string_of(member(report, "error"));
    return {.outcome = Outcome::Error,
            .problem = "Slither failed: " + cause_in(error.empty() ? finished.err : error)};
  }
  Review review{.outcome = Outcome::Answered};
  for (const Json& result : member(member(report, "results"), "detectors")) {
    Claim claim = finding_of(result, code);
    if (is_in_scope(claim, code)) review.findings.push_back(std::move(claim));
  }
  return review;
}

}  // namespace

Slither::Slither(const std::string& program) {
  const auto found = find_program(program);
  if (!found) {
    throw Error(fmt::format("cannot find `{}`", program),
                "install it with `pip install slither-analyzer`, or name it with `--slither`");
  }
  program_ = *found;
  const Finished finished = run({.program = program_, .arguments = {"--version"}});
  const auto version = syntax::Version::find_in(finished.out);
  if (!version) {
    throw Error({program_.string()}, "does not give its version: " + cause_in(finished.err),
                "install Slither again");
  }
  version_ = version->text();
}

Finished Slither::run_on(const Build& build, const fs::path& folder) const {
  Json input = {{"language", "Solidity"}};
  for (const CaseFile* file : build.files)
    input["sources"][file->name] = {{"content", *file->text}};
  const Json optimised = {{"optimizer", {{"enabled", true}}}};
  Json through_ir = optimised;
  through_ir["viaIR"] = true;
  // Slither asks for bytecode, which many projects get only with their own, slower settings.
  Finished finished;
  for (const Json& settings : {Json(), optimised, through_ir}) {
    if (!settings.is_null()) input["settings"] = settings;
    write_text(folder / "input.json", to_text(input));
    finished = run({.program = program_,
                    .arguments = {"input.json", "--compile-force-framework", "solc-json", "--solc",
                                  build.compiler.program.string(), "--json", "-"},
                    .folder = folder,
                    .variables = {{"PYTHONHASHSEED", "0"}}});
    if (!contains(lower(finished.err + string_of(member(parse_json(finished.out), "error"))),
                  "too deep"))
      break;
  }
  for (std::string* stream : {&finished.out, &finished.err})
    *stream = replace_all(*stream, fs::canonical(folder).string() + "/", "");
  return finished;
}

ToolRun Slither::review(const Case& code, const std::vector<Build>& builds) const {
  const TempFolder folder;
  // solc gets the texts in the JSON; Slither reads the files to turn offsets into lines.
  code.write_into(folder.path());
  ToolRun all{.review = {.outcome = Outcome::Answered}};
  for (const Build& build : builds) {
    const Finished finished = run_on(build, folder.path());
    Review review = review_of(finished, code);
    all.output += finished.out.empty() ? finished.err : finished.out;
    all.exit_code = finished.exit_code;
    if (review.outcome != Outcome::Answered) {
      all.review = std::move(review);
      break;
    }
    // A file may be in several builds.
    std::erase_if(review.findings, [&](const Claim& claim) {
      return std::ranges::find(all.review.findings, claim) != all.review.findings.end();
    });
    std::ranges::move(review.findings, std::back_inserter(all.review.findings));
  }
  return all;
}

std::string slither_report(std::vector<Claim> findings, std::size_t bytes) {
  // Its own order varies from run to run, and a prompt must not.
  std::ranges::sort(findings, {},
                    [](const Claim& f) { return std::tie(f.line, f.name, f.manifestation); });
  std::vector<std::string> entries;
  entries.reserve(findings.size());
  for (const Claim& finding : findings) {
    entries.push_back(
        fmt::format("* {} ({}): {}", finding.name, finding.definition, finding.manifestation));
  }
  return entries.empty() ? "Slither reported nothing." : shorten(join(entries, "\n"), bytes);
}

CheckMap read_check_map(const TextFile& file, const Taxonomy& taxonomy, bool skip_unknown_ids) {
  const Config table = Config::parse(file);
  CheckMap map;
  for (const Config& check : table.entries()) {
    for (const Config& id : table.list(check.key())) {
      if (skip_unknown_ids && taxonomy.find(id.string()) == nullptr) continue;
      map[check.key()].push_back(taxonomy.at(id.string(), id.where()).id);
    }
  }
  return map;
}

}  // namespace solassay::bench
