#include "prove/verdict.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "prove/cheatcodes.h"

namespace solassay::prove {
namespace {

constexpr std::string_view kCheatAddress = "0x7109709ecfa91a80626ff3989d68f67f5b1dd12d";
constexpr std::string_view kFailedAssert =
    "0x4e487b710000000000000000000000000000000000000000000000000000000000000001";
constexpr std::size_t kDetailBytes = 1500;

std::string field(const Json& node, std::string_view key) {
  return string_of(member(member(node, "trace"), key));
}

bool failed(const Json& node) { return member(member(node, "trace"), "success") == false; }

// Empty unless the node is a call of a cheatcode that is allowed.
std::string cheatcode_of(const Json& node) {
  const std::string data = field(node, "data");
  if (field(node, "address") != kCheatAddress || data.size() < 10) return {};
  const auto found = allowed_cheatcodes().find(data.substr(2, 8));
  return found == allowed_cheatcodes().end() ? "" : found->second;
}

std::string counterexample_of(const Json& test) {
  const Json& example = member(test, "counterexample");
  if (const Json& single = member(example, "Single"); !single.is_null())
    return ", with the arguments " + string_of(member(single, "args"));
  const Json& sequence = member(example, "Sequence");
  if (!sequence.is_array() || sequence.empty()) return {};
  std::vector<std::string> calls;
  for (const Json& call : sequence.back()) {
    calls.push_back(fmt::format("{}({}) from {}", string_of(member(call, "func_name")),
                                string_of(member(call, "args")),
                                string_of(member(call, "sender"))));
  }
  return calls.empty() ? "" : ", after " + join(calls, ", ");
}

// One test function's run.
class Run {
 public:
  Run(const Json& test, const std::vector<std::string>& own_code) : test_(test) {
    for (const Json& trace : member(test, "traces")) {
      if (!trace.is_array() || trace.size() != 2) continue;
      const Json& arena = member(trace.back(), "arena");
      if (trace.front() == "Execution" && failed(first(arena))) failure_ = &arena;
      for (const Json& node : arena) nodes_.push_back(&node);
    }
    for (const Json* node : nodes_) {
      if (!field(*node, "kind").starts_with("CREATE")) continue;
      const std::string code = field(*node, "data");
      if (std::ranges::none_of(own_code,
                               [&](const std::string& own) { return code.starts_with(own); }))
        targets_.insert(field(*node, "address"));
    }
  }

  [[nodiscard]] Proof verdict(const std::string& name, bool must_deploy) const {
    if (std::string why = cheating(); !why.empty()) return {Result::Refused, std::move(why)};
    const std::string reason = string_of(member(test_, "reason"));
    const bool has_passed = member(test_, "status") == "Success";
    if (!has_passed && !is_violation(reason)) {
      const bool is_endless = contains(reason, "OutOfGas") || contains(reason, "MemoryLimit");
      return {is_endless ? Result::TimedOut : Result::SetUpFailed,
              fmt::format(
                  "`{}` {}: {}", name,
                  is_endless ? "used up its gas or memory" : "reverted, and not at an assertion",
                  reason)};
    }
    if (must_deploy && targets_.empty()) return {Result::Refused, "it never deploys the contract"};
    if (has_passed) return {Result::Held, fmt::format("`{}` passed", name)};
    return {Result::Violated,
            fmt::format("`{}` failed{}: {}", name, counterexample_of(test_), reason)};
  }

 private:
  [[nodiscard]] std::string cheating() const {
    for (const Json* node : nodes_) {
      if (field(*node, "address") != kCheatAddress) continue;
      const std::string name = cheatcode_of(*node);
      const std::string data = field(*node, "data");
      if (name.empty()) return fmt::format("it calls the cheatcode with selector {:.10}", data);
      const bool takes_over = name == "deal" || name == "prank" || name == "startPrank";
      if (takes_over && data.size() >= 74 && targets_.contains("0x" + data.substr(34, 40)))
        return fmt::format("it uses `{}` on a contract under test", name);
    }
    return {};
  }

  // Whether the failure began at an assertion of the test's own.
  [[nodiscard]] bool is_violation(const std::string& reason) const {
    if (failure_ == nullptr) return false;
    const Json* origin = &failure_->front();
    for (std::size_t at = 0; !member(*origin, "children").empty();) {
      const auto last =
          static_cast<std::size_t>(number_of(member(*origin, "children").back()).value_or(0));
      if (last <= at || last >= failure_->size()) break;
      const Json& child = (*failure_)[at = last];
      if (!failed(child) || field(child, "output") != field(*origin, "output")) break;
      origin = &child;
    }
    if (targets_.contains(field(*origin, "address"))) return false;
    // Before 0.8, `assert` is an invalid instruction.
    return cheatcode_of(*origin).starts_with("assert") ||
           field(*origin, "output") == kFailedAssert ||
           field(*origin, "status") == "InvalidFEOpcode" ||
           reason == "next call did not revert as expected";
  }

  const Json& test_;
  std::vector<const Json*> nodes_;
  const Json* failure_ = nullptr;  // The last call from Forge that failed, with all that it called.
  std::set<std::string> targets_;  // The addresses of contracts that the test does not define.
};

}  // namespace

Proof judge(const Json& suites, const std::vector<std::string>& own_code, bool must_deploy) {
  // Of several test functions, the first of these results decides.
  constexpr std::array kPrecedence{Result::Refused,     Result::Violated, Result::TimedOut,
                                   Result::SetUpFailed, Result::Held,     Result::DidNotCompile};
  const auto rank = [&](const Proof& proof) {
    return std::ranges::find(kPrecedence, proof.result);
  };
  Proof worst{Result::DidNotCompile, "no function's name starts with `test` or `invariant`"};
  for (const Json& suite : suites) {
    for (const auto& test : member(suite, "test_results").items()) {
      Proof proof = Run(test.value(), own_code).verdict(test.key(), must_deploy);
      if (rank(proof) < rank(worst)) worst = std::move(proof);
    }
  }
  worst.detail = shorten(worst.detail, kDetailBytes);
  return worst;
}

}  // namespace solassay::prove
