#include "review/proofs/verdict.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace solassay::review::proofs {
namespace {

constexpr std::size_t kDetailBytes = 1500;
constexpr std::string_view kNotDeployed = "it never deploys the contract";

// The calls that the fuzzer made.
Json calls_of(const Json& failure) {
  const Json& example = member(failure, "counterexample");
  if (const Json& single = member(example, "Single"); !single.is_null())
    return Json::array({single});
  const Json& sequence = member(example, "Sequence");
  return sequence.is_array() && !sequence.empty() ? sequence.back() : Json();
}

std::string counterexample_of(const Json& failure) {
  if (const Json& single = member(member(failure, "counterexample"), "Single"); !single.is_null())
    return ", with the arguments " + string_of(member(single, "args"));
  std::vector<std::string> calls;
  for (const Json& call : calls_of(failure)) {
    calls.push_back(fmt::format("{}({}) from {}", string_of(member(call, "func_name")),
                                string_of(member(call, "args")),
                                string_of(member(call, "sender"))));
  }
  return calls.empty() ? "" : ", after " + join(calls, ", ");
}

// `failure` has the `reason` and the `counterexample`.
Proof judge_failure(const std::string& name, const Json& failure, const Trace& trace,
                    bool lacks_target) {
  const std::string reason = string_of(member(failure, "reason"));
  if (!trace.fails_at_assertion(name.substr(0, name.find('(')), reason)) {
    const bool is_endless = contains(reason, "OutOfGas") || contains(reason, "MemoryLimit");
    return {
        is_endless ? Result::TimedOut : Result::SetUpFailed,
        fmt::format("`{}` {}: {}", name,
                    is_endless ? "used up its gas or memory" : "reverted, and not at an assertion",
                    reason)};
  }
  if (lacks_target) return {Result::Refused, std::string(kNotDeployed)};
  for (const Json& call : calls_of(failure)) {
    if (const std::string insider = trace.drawn_insider(call); !insider.empty()) {
      return {Result::Refused,
              fmt::format("`{}` failed after the fuzzer acted as {}, which is a contract, a "
                          "deployer or an address given to the constructor, and no stranger",
                          name, insider)};
    }
  }
  return {Result::Violated,
          fmt::format("`{}` failed{}: {}", name, counterexample_of(failure), reason)};
}

// From Forge 1.8, a contract's invariants share one result, which lists their failures and has no
// `reason` of its own.
std::vector<Proof> judge_test(const std::string& name, const Json& test, const Trace& trace,
                              bool must_deploy) {
  if (std::string why = trace.cheating(); !why.empty()) return {{Result::Refused, std::move(why)}};
  const bool lacks_target = must_deploy && !trace.deploys_target();
  std::vector<Proof> proofs;
  for (const Json& failure : member(test, "invariant_failures")) {
    proofs.push_back(
        judge_failure(string_of(member(failure, "name")) + "()", failure, trace, lacks_target));
  }
  // Forge gives no trace of these, so nothing shows whose assertion it was, or that none cheated.
  for (const Json& failure : member(test, "invariant_handler_failures")) {
    proofs.push_back({Result::SetUpFailed, fmt::format("`{}` failed outside an invariant: {}",
                                                       string_of(member(failure, "name")),
                                                       string_of(member(failure, "reason")))});
  }
  if (!proofs.empty()) return proofs;
  if (member(test, "status") != "Success") return {judge_failure(name, test, trace, lacks_target)};
  if (lacks_target) return {{Result::Refused, std::string(kNotDeployed)}};
  const Json& attack = member(member(test, "kind"), "Invariant");
  if (const Json& calls = member(attack, "calls");
      number_of(calls) > 0 && calls == member(attack, "reverts"))
    return {{Result::SetUpFailed,
             fmt::format("`{}` proves nothing: every call of the fuzzer reverted", name)}};
  return {{Result::Held, fmt::format("`{}` passed", name)}};
}

}  // namespace

Proof worst_of(std::vector<Proof> proofs, Proof otherwise) {
  constexpr std::array kPrecedence{Result::Refused,       Result::Violated, Result::NotRun,
                                   Result::DidNotCompile, Result::TimedOut, Result::SetUpFailed,
                                   Result::Held};
  const auto rank = [&](const Proof& proof) {
    return std::ranges::find(kPrecedence, proof.result);
  };
  Proof worst = proofs.empty() ? std::move(otherwise)
                               : std::move(*std::ranges::min_element(proofs, {}, rank));
  worst.detail = shorten(worst.detail, kDetailBytes);
  return worst;
}

Proof judge(const Json& suites, const Artifacts& artifacts, bool must_deploy) {
  std::vector<Proof> proofs;
  for (const Json& suite : suites) {
    for (const auto& test : member(suite, "test_results").items())
      std::ranges::move(
          judge_test(test.key(), test.value(), Trace(test.value(), artifacts), must_deploy),
          std::back_inserter(proofs));
  }
  return worst_of(std::move(proofs),
                  {Result::DidNotCompile, "no function's name starts with `test` or `invariant`"});
}

}  // namespace solassay::review::proofs
