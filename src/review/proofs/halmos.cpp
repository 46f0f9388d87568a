#include "review/proofs/halmos.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/process.h"
#include "base/text.h"
#include "review/proofs/sandbox.h"
#include "review/proofs/verdict.h"
#include "solidity/sema/abi.h"
#include "solidity/syntax/parser.h"

namespace solassay::review::proofs {
namespace {

constexpr int kLoopPasses = 4;
constexpr std::size_t kReasonBytes = 400;
constexpr const char* kOutput = "solassay-halmos.json";

// Halmos's, for one function.
enum class Code : std::uint8_t { Passed, Counterexample, Timeout, Stuck, AllReverted };

// Its numbers have 256 bits, so they are read as text.
Json results_in(const fs::path& file) {
  if (!fs::is_regular_file(file)) return nullptr;
  std::string text = read_text(file).text;
  constexpr std::string_view kKey = "\"value\": ";
  for (std::size_t at = text.find(kKey); at != std::string::npos; at = text.find(kKey, at)) {
    at += kKey.size();
    text.insert(std::min(text.find_first_not_of("0123456789", at), text.size()), "\"")
        .insert(at, "\"");
  }
  return member(parse_json(text), "test_results");
}

// The names of the function's parameters, as the test has them.
std::vector<std::string> parameters_of(const std::string& test, const std::string& name,
                                       std::size_t count) {
  const syntax::Ast ast({{"", test, syntax::parse(test)}});
  std::vector<std::string> names;
  for (NodeId id{0}; id.index < ast.size(); ++id.index) {
    if (ast.kind(id) != syntax::NodeKind::Function || ast.name(id) != name ||
        ast.callable(id).parameters.size() != count)
      continue;
    names.clear();
    for (const NodeId parameter : ast.callable(id).parameters)
      names.emplace_back(ast.name(parameter));
  }
  return names;
}

std::vector<std::string> types_in(const std::string& signature) {
  return split(signature.substr(signature.find('(')), "(),");
}

// Whether each argument is one word of the call's data.
bool has_plain_arguments(const std::string& signature) {
  return std::ranges::count(signature, '(') == 1 &&
         std::ranges::none_of(types_in(signature), [](const std::string& type) {
           return type == "bytes" || type == "string" || contains(type, "[");
         });
}

Proof replay(Trial trial, const Forge& forge, const std::string& contract,
             const std::string& signature, const Json& model) {
  const std::vector<std::string> names = parameters_of(
      trial.test, signature.substr(0, signature.find('(')), types_in(signature).size());
  std::string words;
  std::vector<std::string> arguments;
  for (const std::string& name : names) {
    // One that the counterexample does not need may be anything.
    const auto entry = std::ranges::find_if(
        model, [&](const Json& one) { return member(one, "variable_name") == Json(name); });
    const std::string value = entry == model.end() ? "0" : string_of(member(*entry, "value"));
    words += fmt::format(", uint256({})", value);
    arguments.push_back(fmt::format("{} = {}", name, value));
  }
  trial.test += fmt::format(R"(
// The counterexample that Halmos found.
contract Replay{0} is {0} {{
    function test_counterexample() public {{
        (bool passed, bytes memory reason) = address(this).call(abi.encodePacked(bytes4(0x{1}){2}));
        if (!passed) assembly {{ revert(add(reason, 32), mload(reason)) }}
    }}
}}
)",
                            contract, sema::selector_of(signature), words);
  Proof proof = forge.run(trial);
  const std::string found = fmt::format("Halmos found a counterexample to `{}`{}{}", signature,
                                        arguments.empty() ? "" : ", with ", join(arguments, ", "));
  if (proof.result == Result::Held)
    return {Result::SetUpFailed, found + ", but it passes when Forge replays it"};
  proof.detail =
      fmt::format("{}{} {}", found,
                  proof.result == Result::Violated ? ". Forge replayed it:"
                                                   : ", which does not count. In Forge's replay,",
                  proof.detail);
  proof.test = std::move(trial.test);
  return proof;
}

// The first thing that it warns of, on one line.
std::string warning_in(const std::string& output) {
  const std::size_t at = std::min(output.find("WARNING"), output.find("ERROR "));
  return at == std::string::npos
             ? "it gave no cause"
             : shorten(join(split(output.substr(at, output.find("(see", at) - at), " \n"), " "),
                       kReasonBytes);
}

Proof judge_check(const Trial& trial, const Forge& forge, const std::string& contract,
                  const Json& check, const std::string& output) {
  const std::string signature = string_of(member(check, "name"));
  if (!contains(signature, "(")) return {Result::NotRun, "Halmos gave a result with no name"};
  if (!has_plain_arguments(signature))
    return {Result::DidNotCompile,
            fmt::format("`{}` has an array, a struct, bytes or a string; its arguments must be "
                        "numbers, addresses, booleans or fixed bytes",
                        signature)};
  switch (static_cast<Code>(
      number_of(member(check, "exitcode")).value_or(static_cast<int>(Code::Stuck)))) {
    case Code::Passed:
      return {Result::Held,
              fmt::format(
                  "`{}` holds within these bounds: every value of its arguments, only the calls "
                  "that it makes, and at most {} passes of a loop whose end depends on them{}",
                  signature, kLoopPasses,
                  number_of(member(check, "num_bounded_loops")) > 0
                      ? "; some paths were cut at that bound"
                      : "")};
    case Code::Counterexample:
      return replay(trial, forge, contract, signature,
                    member(first(member(check, "models")), "model"));
    case Code::Timeout:
      return {Result::TimedOut, fmt::format("the solver ran out of time on `{}`", signature)};
    case Code::AllReverted:
      return {Result::SetUpFailed,
              fmt::format("`{}` proves nothing: all of its paths revert", signature)};
    case Code::Stuck:
      break;
  }
  return {Result::SetUpFailed,
          fmt::format("Halmos could not run `{}`: {}", signature, warning_in(output))};
}

}  // namespace

Halmos::Halmos(const std::string& program) {
  const auto found = find_program(program);
  if (!found)
    throw Error(fmt::format("cannot find `{}`", program),
                "run `pipx install halmos`, or name it with `--halmos`");
  program_ = fs::canonical(*found);
  const auto version = syntax::Version::find_in(confined_version(program_));
  if (!version)
    throw Error({program_.string()}, "does not give its version", "install Halmos again");
  version_ = version->text();
}

std::string Halmos::identity() const { return fmt::format("halmos {} {}", version_, kLoopPasses); }

Proof Halmos::run(const Trial& trial, const Forge& forge) const {
  const Proof proof = attempt(trial, forge, false);
  return proof.result == Result::DidNotCompile && contains(proof.detail, "too deep")
             ? attempt(trial, forge, true)
             : proof;
}

Proof Halmos::attempt(const Trial& trial, const Forge& forge, bool via_ir) const {
  const TempFolder folder;
  const fs::path& root = folder.path();
  Forge::write_project(trial, root, via_ir);
  // It looks for `forge` on PATH, and for its solver beside itself.
  const TempFolder programs;
  fs::create_symlink(fs::absolute(forge.program()), programs.path() / "forge");
  const Finished finished = run_confined(
      {.program = program_,
       .arguments = {"--root", root.string(), "--forge-build-out", "solassay-out", "--function",
                     "check", "--loop", std::to_string(kLoopPasses), "--json-output", kOutput,
                     "--no-status", "--early-exit", "--solver-threads", "1"},
       .folder = root,
       .variables = {{"PATH", programs.path().string() + ":" + program_.parent_path().string()}},
       .deadline = forge.deadline()},
      {trial.solc, forge.program()});
  if (finished.timed_out)
    return {Result::TimedOut, fmt::format("it was stopped after {:g} s",
                                          std::chrono::duration<double>(forge.deadline()).count())};
  const std::string output = replace_all(finished.out + finished.err, root.string() + "/", "");
  if (contains(output, "Build failed")) return Forge::build_failure(finished.err, root);
  std::vector<Proof> proofs;
  const Json results = results_in(root / kOutput);
  for (const auto& suite : results.items()) {
    if (!suite.key().starts_with("solassay-test/")) continue;
    if (suite.value().empty())
      proofs.push_back({Result::SetUpFailed, "`setUp` failed under Halmos: " + warning_in(output)});
    for (const Json& check : suite.value())
      proofs.push_back(
          judge_check(trial, forge, suite.key().substr(suite.key().rfind(':') + 1), check, output));
  }
  if (proofs.empty() && !contains(output, "No tests"))
    return {Result::NotRun,
            "Halmos failed: " +
                shorten(trim(output.substr(output.size() - std::min(output.size(), kReasonBytes))),
                        kReasonBytes)};
  return worst_of(std::move(proofs),
                  {Result::DidNotCompile, "no function's name starts with `check_`"});
}

}  // namespace solassay::review::proofs
