#include "bench/auditors/slither.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>

#include "base/config.h"
#include "base/json.h"
#include "base/process.h"

namespace solassay::bench {
namespace {

constexpr const char* kFileName = "Contract.sol";
constexpr std::size_t kProblemBytes = 600;

Claim finding_of(const Json& result) {
  const Json& lines = member(member(first(member(result, "elements")), "source_mapping"), "lines");
  return {.name = string_of(member(result, "check")),
          .definition = fmt::format("{} impact, {} confidence", string_of(member(result, "impact")),
                                    lower(string_of(member(result, "confidence")))),
          .manifestation = std::string(trim(string_of(member(result, "description")))),
          .line = static_cast<std::size_t>(number_of(first(lines)).value_or(0)),
          .tool = std::string(kSlither)};
}

// A Python traceback ends with its cause.
std::string cause_in(std::string_view complaint) {
  const std::size_t last = complaint.rfind("\ncrytic_compile.");
  if (last != std::string_view::npos) return shorten(trim(complaint.substr(last)), kProblemBytes);
  const std::vector<std::string> said = split(complaint, "\n");
  return said.empty() ? "it printed no report" : shorten(said.back(), kProblemBytes);
}

Review review_of(const Finished& finished) {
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
    review.findings.push_back(finding_of(result));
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

ToolRun Slither::review(std::string_view source, const review::proofs::Compiler& compiler) const {
  const TempFolder folder;
  // solc gets the text in the JSON; Slither reads the file to turn offsets into lines.
  write_text(folder.path() / kFileName, source);
  write_text(
      folder.path() / "input.json",
      to_text({{"language", "Solidity"}, {"sources", {{kFileName, {{"content", source}}}}}}));
  Finished finished = run({.program = program_,
                           .arguments = {"input.json", "--compile-force-framework", "solc-json",
                                         "--solc", compiler.program.string(), "--json", "-"},
                           .folder = folder.path(),
                           .variables = {{"PYTHONHASHSEED", "0"}}});
  for (std::string* stream : {&finished.out, &finished.err}) {
    *stream = replace_all(*stream, fs::canonical(folder.path()).string() + "/", "");
  }
  return {.review = review_of(finished),
          .output = finished.out.empty() ? finished.err : finished.out,
          .exit_code = finished.exit_code};
}

std::string slither_report(std::vector<Claim> findings) {
  // Its own order varies from run to run, and a prompt must not.
  std::ranges::sort(findings, {},
                    [](const Claim& f) { return std::tie(f.line, f.name, f.manifestation); });
  std::vector<std::string> entries;
  entries.reserve(findings.size());
  for (const Claim& finding : findings) {
    entries.push_back(
        fmt::format("* {} ({}): {}", finding.name, finding.definition, finding.manifestation));
  }
  return entries.empty() ? "Slither reported nothing." : join(entries, "\n");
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
