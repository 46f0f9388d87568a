#include "review/proofs/trace.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "review/proofs/cheatcodes.h"
#include "solidity/sema/abi.h"

namespace solassay::review::proofs {
namespace {

constexpr std::string_view kFailedAssert =
    "0x4e487b710000000000000000000000000000000000000000000000000000000000000001";
// In hexadecimal digits, the first with its `0x`.
constexpr std::size_t kSelector = 10;
constexpr std::size_t kWord = 64;
constexpr std::size_t kAddress = 40;

std::string field(const Json& node, std::string_view key) {
  return string_of(member(member(node, "trace"), key));
}

bool failed(const Json& node) { return member(member(node, "trace"), "success") == false; }

// Each word of the data after `from`, read as an address.
std::vector<std::string> addresses_in(const std::string& data, std::size_t from) {
  std::vector<std::string> found;
  for (std::size_t end = from + kWord; end <= data.size(); end += kWord)
    found.push_back("0x" + data.substr(end - kAddress, kAddress));
  return found;
}

// Empty unless the node is a call of a cheatcode that is allowed.
std::string cheatcode_of(const Json& node) {
  const std::string data = field(node, "data");
  if (field(node, "address") != kCheatAddress || data.size() < kSelector) return {};
  const auto found = allowed_cheatcodes().find(data.substr(2, kSelector - 2));
  return found == allowed_cheatcodes().end() ? "" : found->second;
}

// The sender and the origin that the node takes on, if it is a prank.
std::vector<std::string> pranked_by(const Json& node) {
  const std::string name = cheatcode_of(node);
  if (name != "prank" && name != "startPrank") return {};
  return addresses_in(field(node, "data"), kSelector);
}

// The innermost call whose failure was passed up unchanged.
const Json& origin_of(const Json& arena) {
  const Json* origin = &arena.front();
  for (std::size_t at = 0; !member(*origin, "children").empty();) {
    const auto last =
        static_cast<std::size_t>(number_of(member(*origin, "children").back()).value_or(0));
    if (last <= at || last >= arena.size()) break;
    const Json& child = arena[at = last];
    if (!failed(child) || field(child, "output") != field(*origin, "output")) break;
    origin = &child;
  }
  return *origin;
}

}  // namespace

Trace::Trace(const Json& test, const Artifacts& artifacts) {
  for (const Json& trace : member(test, "traces")) {
    if (!trace.is_array() || trace.size() != 2) continue;
    const Json& arena = member(trace.back(), "arena");
    if (trace.front() == "Execution" && failed(first(arena))) failures_.push_back(&arena);
    for (const Json& node : arena) nodes_.push_back(&node);
  }
  note_creations(artifacts);
}

void Trace::note_creations(const Artifacts& artifacts) {
  // A trace gives the real caller, and not the one that a prank put in its place.
  std::vector<std::string> pranked;
  for (const Json* node : nodes_) {
    if (contains(lower(cheatcode_of(*node)), "prank")) pranked = pranked_by(*node);
    if (!field(*node, "kind").starts_with("CREATE")) continue;
    insiders_.insert({field(*node, "address"), field(*node, "caller")});
    const std::string data = field(*node, "data");
    const auto is_created = [&](const std::string& code) { return data.starts_with(code); };
    const auto target = std::ranges::find_if(artifacts.target, is_created);
    if (target == artifacts.target.end() && std::ranges::any_of(artifacts.own, is_created))
      continue;
    targets_.insert(field(*node, "address"));
    insiders_.insert(pranked.begin(), pranked.end());
    if (target == artifacts.target.end()) continue;
    deploys_target_ = true;
    // The arguments end the data, wherever the code does.
    const std::size_t from = target->size() + ((data.size() - target->size()) % kWord);
    for (std::string& address : addresses_in(data, from)) insiders_.insert(std::move(address));
  }
}

std::string Trace::cheating() const {
  for (const Json* node : nodes_) {
    if (field(*node, "address") != kCheatAddress) continue;
    const std::string name = cheatcode_of(*node);
    const std::string data = field(*node, "data");
    if (name.empty()) return fmt::format("it calls the cheatcode with selector {:.10}", data);
    const std::vector<std::string> subjects =
        name == "deal" ? addresses_in(data.substr(0, kSelector + kWord), kSelector)
                       : pranked_by(*node);
    if (std::ranges::any_of(subjects, [&](const auto& one) { return targets_.contains(one); }))
      return fmt::format("it uses `{}` on a contract under test", name);
  }
  return {};
}

bool Trace::fails_at_assertion(const std::string& function, const std::string& reason) const {
  if (failures_.empty()) return false;
  const std::string call = "0x" + sema::selector_of(function + "()");
  const auto own = std::ranges::find_if(failures_ | std::views::reverse, [&](const Json* arena) {
    return field(arena->front(), "data") == call;
  });
  const Json& origin = origin_of(own.base() == failures_.begin() ? *failures_.back() : **own);
  if (targets_.contains(field(origin, "address"))) return false;
  // Before 0.8, `assert` is an invalid instruction.
  return cheatcode_of(origin).starts_with("assert") || field(origin, "output") == kFailedAssert ||
         field(origin, "status") == "InvalidFEOpcode" ||
         reason == "next call did not revert as expected";
}

std::string Trace::drawn_insider(const Json& call) const {
  if (std::string sender = lower(string_of(member(call, "sender"))); insiders_.contains(sender))
    return sender;
  for (const std::string& argument : addresses_in(string_of(member(call, "calldata")), kSelector)) {
    if (insiders_.contains(argument) && std::ranges::any_of(nodes_, [&](const Json* node) {
          return std::ranges::count(pranked_by(*node), argument) > 0;
        }))
      return argument;
  }
  return {};
}

}  // namespace solassay::review::proofs
