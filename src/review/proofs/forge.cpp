#include "review/proofs/forge.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/embedded.h"
#include "base/hash.h"
#include "review/proofs/sandbox.h"
#include "review/proofs/verdict.h"
#include "solidity/syntax/lexer.h"

namespace solassay::review::proofs {
namespace {

constexpr const char* kTestFile = "SolassayProperty.t.sol";
constexpr std::size_t kErrorBytes = 2000;

// The gas is several blocks' worth, and ends an endless loop in about a second. Forge 1.8 turns on
// `dynamic_test_linking` and `isolate`, and a verdict should not depend on the version.
constexpr std::string_view kSettings = R"(
[profile.default]
src = "solassay-none"
script = "solassay-none"
test = "solassay-test"
out = "solassay-out"
libs = []
remappings = ["forge-std/=solassay-library/"]
auto_detect_remappings = false
offline = true
cache = false
optimizer = true
dynamic_test_linking = false
isolate = false
ffi = false
fs_permissions = []
gas_limit = 200000000
fuzz = { seed = "1", runs = 256 }
invariant = { runs = 64, depth = 32 }
)";

// Forge writes `FILE/CONTRACT.json`, under as many of the file's folders as tell it from others.
Artifacts artifacts_in(const fs::path& out, const Target& target) {
  const fs::path target_file = fs::path(target.files.front().name).filename();
  Artifacts found;
  std::error_code ignored;
  for (const fs::path& path : fs::recursive_directory_iterator(out, ignored)) {
    const fs::path file = path.parent_path().filename();
    const bool is_target = file == target_file && path.stem() == target.contract;
    if ((!is_target && file != kTestFile) || !fs::is_regular_file(path)) continue;
    const Json artifact = parse_json(read_text(path).text);
    const std::string code = string_of(member(member(artifact, "bytecode"), "object"));
    // The address of a library is filled in later.
    if (code.size() > 2)
      (is_target ? found.target : found.own).push_back(code.substr(0, code.find('_')));
  }
  return found;
}

// Without the warnings, which a model would try to mend.
std::string errors_in(std::string_view complaint) {
  std::string out;
  bool is_error = false;
  for (const std::string_view line : lines(complaint)) {
    if (line.starts_with("Warning") || line.starts_with("Error"))
      is_error = line.starts_with("Error");
    if (is_error && !line.starts_with("Error: Compil")) out.append(line).push_back('\n');
  }
  return shorten(trim(out), kErrorBytes);
}

}  // namespace

Forge::Forge(const std::string& program, std::chrono::milliseconds deadline) : deadline_(deadline) {
  const auto found = find_program(program);
  if (!found) {
    throw Error(fmt::format("cannot find `{}`", program),
                "install Foundry, or name Forge with `--forge`");
  }
  program_ = *found;
  const auto version = syntax::Version::find_in(confined_version(program_));
  if (!version)
    throw Error({program_.string()}, "does not give its version", "install Foundry again");
  version_ = version->text();
}

std::string Forge::identity(const Trial& trial) const {
  std::string hash = hash_of({version_, trial.solc_version, std::to_string(deadline_.count()),
                              kSettings, embedded("prove/Test.sol").text, trial.test,
                              trial.target.is_deployable ? trial.target.contract : ""});
  for (const TextFile& file : trial.target.files) hash = hash_of({hash, file.name, file.text});
  return hash;
}

Proof Forge::run(const Trial& trial) const {
  const Proof proof = attempt(trial, false);
  const bool is_too_deep =
      proof.result == Result::DidNotCompile && contains(proof.detail, "too deep");
  return is_too_deep ? attempt(trial, true) : proof;
}

void Forge::write_project(const Trial& trial, const fs::path& root, bool via_ir) {
  for (const TextFile& file : trial.target.files) write_text(root / file.name, file.text);
  write_text(root / "solassay-library/Test.sol", embedded("prove/Test.sol").text);
  write_text(root / "solassay-test" / kTestFile, syntax::without_comments(trial.test));
  write_text(root / "foundry.toml", fmt::format("{}solc = {}\nvia_ir = {}\n", kSettings,
                                                to_text(trial.solc.string()), via_ir));
}

Proof Forge::build_failure(const std::string& output, const fs::path& root) {
  const std::string complaint = replace_all(output, root.string() + "/", "");
  if (contains(complaint, "Compiler run failed"))
    return {Result::DidNotCompile, errors_in(complaint)};
  return {Result::NotRun, "Forge failed: " + shorten(trim(complaint), kErrorBytes)};
}

Proof Forge::attempt(const Trial& trial, bool via_ir) const {
  const TempFolder folder;
  const fs::path& root = folder.path();
  write_project(trial, root, via_ir);
  // A fourth `v` would record every instruction.
  const Finished finished =
      run_confined({.program = program_,
                    .arguments = {"test", "--json", "-vvv", "--threads", "1", "--root",
                                  root.string(), "--match-path", std::string("*/") + kTestFile},
                    .folder = root,
                    .deadline = deadline_},
                   {trial.solc});
  if (finished.timed_out) {
    return {Result::TimedOut, fmt::format("it was stopped after {:g} s",
                                          std::chrono::duration<double>(deadline_).count())};
  }
  if (contains(finished.err, "memory allocation of") || finished.out.size() >= limits::kReplyBytes)
    return {Result::TimedOut, "it was stopped at the limit on memory or output"};
  const Json suites = parse_json(finished.out);
  if (!suites.is_object() && finished.exit_code != 0)
    return build_failure(finished.out + finished.err, root);
  return judge(suites, artifacts_in(root / "solassay-out", trial.target),
               trial.target.is_deployable);
}

}  // namespace solassay::review::proofs
