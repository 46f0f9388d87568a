#include "bench/auditors/command.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "base/json.h"
#include "base/utf8.h"
#include "bench/auditors/reported.h"

namespace solassay::bench {
namespace {

constexpr std::size_t kComplaintBytes = 300;
constexpr std::size_t kKeptOutputBytes = limits::kMiB / 4;
// From here on, the shell could not run the command, or a signal ended it.
constexpr int kFirstShellCode = 126;

std::string last_words(const Finished& finished) {
  const std::vector<std::string> said =
      split(trim(finished.err).empty() ? finished.out : finished.err, "\n");
  return said.empty() ? "it printed nothing" : as_utf8(shorten(said.back(), kComplaintBytes));
}

// Without `offline`, Forge would fetch a compiler.
std::string forge_settings(const Case& code, const fs::path& solc) {
  return fmt::format("[profile.default]\nsrc = \"{}\"\noffline = true\n{}",
                     code.stands_alone ? "." : "src",
                     solc.empty() ? "" : "solc = " + to_text(solc.string()) + "\n");
}

}  // namespace

CommandAuditor::CommandAuditor(const Tool& tool) : tool_(tool) {
  if (tool.version_command.empty()) return;
  const Finished finished = run_in(tool.version_command, TempFolder().path());
  if (finished.exit_code != 0) {
    throw Error(fmt::format("cannot run the tool `{}`: {}", tool.name, last_words(finished)),
                "install it, and put it on PATH");
  }
  version_ = as_utf8(trim(finished.out + finished.err));
}

std::string CommandAuditor::identity() const {
  return hash_of({tool_.name, tool_.command, version_, kOutputFormats[tool_.format]});
}

Finished CommandAuditor::run_in(const std::string& line, const fs::path& folder) const {
  return run(shell_command(line, folder,
                           std::chrono::duration_cast<std::chrono::milliseconds>(tool_.deadline)));
}

Review CommandAuditor::outcome_of(const Finished& finished, const Case& code) const {
  if (finished.timed_out)
    return {.outcome = Outcome::Timeout,
            .problem = fmt::format("it ran past {:g} s", tool_.deadline.count())};
  Review review = tool_.format == OutputFormat::Rustc ? read_diagnostics(finished.out, code)
                                                      : read_report(finished.out, code);
  // Many tools exit with 1 to say that they found something.
  const bool explains_code = tool_.format != OutputFormat::Rustc && !review.findings.empty() &&
                             finished.exit_code < kFirstShellCode;
  if (finished.exit_code != 0 && !explains_code)
    return {.outcome = Outcome::Error,
            .problem = fmt::format(
                "exit code {}: {}", finished.exit_code,
                review.outcome == Outcome::Error ? review.problem : last_words(finished))};
  if (review.outcome == Outcome::Invalid)
    review.problem = "it printed no SARIF, and as findings " + review.problem;
  std::erase_if(review.findings, [&](const Claim& claim) { return !is_in_scope(claim, code); });
  return review;
}

ToolRun CommandAuditor::review(const Case& code, const fs::path& solc) const {
  const TempFolder folder;
  code.write_into(folder.path());
  if (code.language == Language::Solidity)
    write_text(folder.path() / "foundry.toml", forge_settings(code, solc));
  ToolRun result;
  try {
    Finished finished = run_in(tool_.command, folder.path());
    finished.out = replace_all(finished.out, fs::canonical(folder.path()).string() + "/", "");
    result = {
        outcome_of(finished, code),
        as_utf8(shorten(finished.out.empty() ? finished.err : finished.out, kKeptOutputBytes)),
        finished.exit_code};
  } catch (const Error& error) {
    result.review = {.outcome = Outcome::Error, .problem = error.what()};
  }
  if (is_failure(result.review.outcome))
    result.review.problem = tool_.name + " failed: " + result.review.problem;
  for (Claim& claim : result.review.findings) claim.tool = tool_.name;
  return result;
}

}  // namespace solassay::bench
