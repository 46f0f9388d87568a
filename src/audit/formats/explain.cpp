#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "audit/formats/render.h"

namespace solassay::audit {
namespace {

std::string indented(std::string_view code) {
  return "    " + replace_all(trim(code), "\n", "\n    ") + "\n";
}

std::string in_full(const Rule& rule, Format format) {
  return fmt::format("{}{} ({}, up to {}): {}\n\n{}\n\nBad:\n\n{}\nGood:\n\n{}\nFix: {}\n",
                     format == Format::Markdown ? "## " : "", rule.id, rule.defect,
                     kSeverities[rule.severity], rule.title, rule.why, indented(rule.bad),
                     indented(rule.good), rule.fix);
}

std::string in_brief(const Rule& rule, Format format) {
  if (format == Format::Markdown)
    return fmt::format("| {} | `{}` | {} | {} |", rule.defect, rule.id, kSeverities[rule.severity],
                       rule.title);
  return fmt::format("{:<4}{:<26}{:<8}{}", rule.defect, rule.id, kSeverities[rule.severity],
                     rule.title);
}

}  // namespace

std::string explain(std::span<const Rule* const> rules, Format format, bool is_list) {
  if (format == Format::Sarif || format == Format::Html)
    throw Error(fmt::format("`explain` has no format `{}`", kFormats[format]),
                "use text, json or md");
  std::vector<const Rule*> sorted(rules.begin(), rules.end());
  std::ranges::stable_sort(sorted, {}, [](const Rule* rule) {
    return std::tuple(rule->defect.size(), rule->defect, rule->severity);
  });
  std::vector<std::string> parts;
  if (is_list && format == Format::Markdown)
    parts = {"| Defect | Rule | Severity, at worst | Finds |\n|---|---|---|---|"};
  Json all = Json::array();
  for (const Rule* rule : sorted) {
    parts.push_back(is_list ? in_brief(*rule, format) : in_full(*rule, format));
    all.push_back({{"rule", rule->id},
                   {"defect", rule->defect},
                   {"severity", kSeverities[rule->severity]},
                   {"title", rule->title},
                   {"description", rule->why},
                   {"fix", rule->fix},
                   {"bad", trim(rule->bad)},
                   {"good", trim(rule->good)}});
  }
  if (format == Format::Json) return to_ascii({{"version", 1}, {"rules", all}}, 2) + "\n";
  return join(parts, "\n") + (is_list ? "\n" : "");
}

}  // namespace solassay::audit
