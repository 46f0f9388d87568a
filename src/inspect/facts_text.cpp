#include <fmt/core.h>
#include <algorithm>

#include "base/file.h"
#include "inspect/views.h"

namespace solassay::inspect {
namespace {

std::vector<std::string> strings_of(const Json& object, std::string_view key) {
  std::vector<std::string> found;
  for (const Json& item : member(object, key)) found.push_back(string_of(item));
  return found;
}

// Such as `amount {input}`.
std::string term_of(const Json& effect, const std::string& key) {
  const std::vector<std::string> sources = strings_of(effect, key + "_from");
  return string_of(member(effect, key)) + (sources.empty() ? "" : " {" + join(sources, ", ") + "}");
}

std::string reach_of(const Json& item) {
  return string_of(member(item, "reach")) +
         (item.contains("reach_by") ? ", by " + string_of(item["reach_by"]) : "");
}

std::string call_text(const Json& call) {
  std::string out = call.contains("name") ? string_of(call["name"]) : string_of(call["call"]);
  out = (call["call"] == "create" ? "new " : "") + out + "(" + term_of(call, "arguments") + ")";
  if (call.contains("target")) out += " on " + term_of(call, "target");
  if (call.contains("value")) out += ", value " + term_of(call, "value");
  if (call.contains("gas")) out += ", capped at " + string_of(call["gas"]);
  return out + (call["static"].get<bool>()
                    ? ", static"
                    : (call["can_reenter"].get<bool>() ? ", can call back" : ", cannot call back"));
}

std::string summary_of(const Json& effect) {
  const std::string kind = string_of(effect["kind"]);
  if (kind == "read") return string_of(effect["place"]);
  if (kind == "write") return string_of(effect["place"]) + " = " + term_of(effect, "value");
  if (kind == "call") return call_text(effect);
  if (kind == "emit")
    return string_of(effect["name"]) + "(" + string_of(member(effect, "arguments")) + ")";
  if (kind == "selfdestruct") return "to " + term_of(effect, "target");
  return string_of(effect["source"]) +
         (effect.contains("outcome") ? ": " + string_of(effect["outcome"]) : "");
}

std::string effect_text(const Json& effect, const Json& function) {
  const std::string line = std::to_string(effect["line"].get<int>());
  const bool is_elsewhere = effect["file"] != function["file"];
  return fmt::format(
      "{:>8}  {}\n",
      is_elsewhere ? printable(fs::path(string_of(effect["file"])).filename().string()) + ":" + line
                   : line,
      join(effect_lines(effect, function), "\n            "));
}

}  // namespace

std::vector<std::string> function_lines(const Json& function) {
  std::vector<std::string> out{
      "reach: " + (function["can_succeed"].get<bool>() ? reach_of(function) : "it always reverts")};
  for (const std::string& condition : strings_of(function, "requires"))
    out.push_back("requires: " + condition);
  for (const Json& lock : function["locks"]) {
    const std::vector<std::string> open = strings_of(lock, "does_not_stop");
    out.push_back("lock: " + string_of(lock["place"]) +
                  (open.empty() ? "" : ", which does not stop " + join(open, ", ")));
  }
  return out;
}

std::vector<std::string> effect_lines(const Json& effect, const Json& function) {
  const std::vector<std::string> via = strings_of(effect, "via");
  std::vector<std::string> out{fmt::format("{} {}{}{}", string_of(effect["kind"]),
                                           summary_of(effect),
                                           effect["in_loop"].get<bool>() ? ", in a loop" : "",
                                           via.empty() ? "" : "  [in " + via.back() + "]")};
  const auto detail = [&](const std::string& label, const std::string& text) {
    if (!text.empty()) out.push_back(label + ": " + text);
  };
  // What every successful call meets is said once, for the function.
  std::vector<std::string> guards = strings_of(effect, "guards");
  const std::vector<std::string> shared = strings_of(function, "requires");
  std::erase_if(guards, [&](const std::string& guard) {
    return std::ranges::find(shared, guard) != shared.end();
  });
  detail("if", join(guards, "; "));
  if (member(effect, "reach") != function["reach"]) detail("reach", reach_of(effect));
  detail("locks held", join(strings_of(effect, "locks"), ", "));
  detail("writes after it", join(strings_of(effect, "writes_after"), ", "));
  return out;
}

std::string facts_text(const Json& contract) {
  std::string out = heading_of(contract) + "\n";
  for (const Json& function : contract["functions"]) {
    out += fmt::format("  {}  line {}{}\n    {}\n", string_of(function["function"]),
                       function["line"].get<int>(),
                       function["exact"].get<bool>() ? "" : "  (not exact)",
                       join(function_lines(function), "\n    "));
    for (const Json& effect : function["effects"]) out += effect_text(effect, function);
  }
  return out;
}

}  // namespace solassay::inspect
