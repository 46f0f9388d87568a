#include "audit/baseline.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "base/json.h"

namespace solassay::audit {
namespace {

constexpr int kVersion = 1;

struct Known {
  std::string shape;
  Severity severity = Severity::High;
};

std::unordered_map<std::string, Known> read(const TextFile& file) {
  const Json baseline = parse_json(file.text);
  const auto fail = [&](const std::string& problem) {
    return Error({file.name}, problem, "write it again with `solassay audit --write-baseline`");
  };
  const std::optional<double> version = number_of(member(baseline, "version"));
  if (version > kVersion)
    throw Error({file.name}, "the baseline is from a newer solassay", "upgrade solassay");
  if (version != kVersion || !member(baseline, "findings").is_array())
    throw fail(baseline.is_null() ? "the baseline is not valid JSON" : "this is no baseline");
  std::unordered_map<std::string, Known> known;
  for (const Json& entry : baseline["findings"]) {
    const std::string fingerprint = string_of(member(entry, "fingerprint"));
    if (fingerprint.empty())
      throw fail(fmt::format("entry {} of the baseline has no `fingerprint`", known.size() + 1));
    known[fingerprint] = {
        string_of(member(entry, "shape")),
        detectors::kSeverities.find(string_of(member(entry, "severity"))).value_or(Severity::High)};
  }
  return known;
}

}  // namespace

std::string baseline_of(const syntax::Ast& ast, const Report& report) {
  std::vector<std::string> entries;
  entries.reserve(report.findings.size());
  for (const Finding& finding : report.findings) {
    entries.push_back(to_ascii({{"file", ast.files()[ast.position(finding.span.begin).file].name},
                                {"contract", finding.contract},
                                {"function", finding.function},
                                {"rule", finding.rule->id},
                                {"severity", detectors::kSeverities[finding.severity]},
                                {"fingerprint", finding.fingerprint},
                                {"shape", finding.shape}}));
  }
  std::ranges::sort(entries);
  return fmt::format("{{\"version\":{},\"findings\":[\n{}\n]}}\n", kVersion, join(entries, ",\n"));
}

void apply_baseline(const TextFile& baseline, Report& report) {
  std::unordered_map<std::string, Known> known = read(baseline);
  // A finding that has become worse is new.
  report.in_baseline = std::erase_if(report.findings, [&](const Finding& finding) {
    const auto entry = known.find(finding.fingerprint);
    if (entry == known.end() || finding.severity < entry->second.severity) return false;
    known.erase(entry);
    return true;
  });
  std::unordered_map<std::string, std::size_t> spare;
  for (const auto& [fingerprint, entry] : known)
    ++spare[entry.shape + detectors::kSeverities[entry.severity]];
  report.in_baseline += std::erase_if(report.findings, [&](const Finding& finding) {
    std::size_t& left = spare[finding.shape + detectors::kSeverities[finding.severity]];
    if (left == 0) return false;
    --left;
    return true;
  });
}

}  // namespace solassay::audit
