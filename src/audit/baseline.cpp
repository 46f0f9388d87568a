#include "audit/baseline.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>
#include <unordered_set>

#include "audit/findings.h"
#include "base/json.h"
#include "base/paths.h"

namespace solassay::audit {
namespace {

constexpr int kVersion = 1;

const syntax::SourceFile& file_of(const syntax::Ast& ast, const Finding& finding) {
  return ast.files()[ast.position(finding.span.begin).file];
}

std::unordered_set<std::string_view> requested_paths(const syntax::Ast& ast, const Report& report) {
  if (report.only_file) return {ast.files()[report.only_file].path};
  std::unordered_set<std::string_view> paths;
  for (const syntax::SourceFile& file : ast.files()) {
    if (file.requested) paths.insert(file.path);
  }
  return paths;
}

// Release 1.0.0 wrote only `file`, which starts from the folder that it ran in.
std::string path_in(const Json& entry, const fs::path& baseline, const fs::path& top) {
  std::string path = string_of(member(entry, "path"));
  if (!path.empty()) return path;
  std::string file = string_of(member(entry, "file"));
  for (const fs::path& folder : {fs::current_path(), fs::absolute(baseline).parent_path(), top}) {
    std::error_code fault;
    const fs::path real = fs::canonical(folder / file, fault);
    if (!fault) return real.lexically_proximate(top);
  }
  return file;
}

// The first of the finding's operations that is one more than the entry has.
const Operation* new_operation(const Finding& finding, std::vector<std::string> known) {
  if (known.empty()) return nullptr;
  for (const Operation& operation : finding.operations) {
    const auto same = std::ranges::find(known, operation.shape);
    if (same == known.end()) return &operation;
    known.erase(same);
  }
  return nullptr;
}

std::string line_of(const syntax::Ast& ast, const Finding& finding) {
  const syntax::SourceFile& file = file_of(ast, finding);
  Json entry = {{"file", file.name},
                {"contract", finding.contract},
                {"function", finding.function},
                {"rule", finding.rule->id},
                {"severity", kSeverities[finding.severity]},
                {"fingerprint", finding.fingerprint},
                {"shape", finding.shape},
                {"path", file.path}};
  std::vector<std::string> operations;
  operations.reserve(finding.operations.size());
  for (const Operation& operation : finding.operations) operations.push_back(operation.shape);
  std::ranges::sort(operations);
  if (!operations.empty()) entry["operations"] = operations;
  return to_ascii(entry);
}

}  // namespace

Baseline::Baseline(const TextFile& file, fs::path top) : top_(std::move(top)) {
  const Json baseline = parse_json(file.text);
  const auto fail = [&](const std::string& problem) {
    return Error({file.name}, problem,
                 "name another file, or delete it and run `solassay audit --write-baseline`");
  };
  const std::optional<double> version = number_of(member(baseline, "version"));
  if (version > kVersion)
    throw Error({file.name}, "the baseline is from a newer solassay", "upgrade solassay");
  if (version != kVersion || !member(baseline, "findings").is_array())
    throw fail(baseline.is_null() ? "the baseline is not valid JSON" : "this is no baseline");
  for (Json written : baseline["findings"]) {
    const auto text = [&](std::string_view key) { return string_of(member(written, key)); };
    if (text("shape").empty())
      throw fail(fmt::format("entry {} of the baseline has no `shape`", entries_.size() + 1));
    Entry entry{path_in(written, file.name, top_), text("contract"), text("rule"), text("shape"),
                kSeverities.find(text("severity")).value_or(Severity::High)};
    for (const Json& operation : member(written, "operations"))
      entry.operations.push_back(string_of(operation));
    written["path"] = entry.path;
    entry.line = to_ascii(written);
    entries_.push_back(std::move(entry));
  }
}

Baseline::Baseline(const syntax::Ast& ast, const Report& report, fs::path top,
                   const std::function<std::string(const syntax::SourceFile&)>& path_of)
    : top_(std::move(top)) {
  for (const Finding& finding : report.findings) {
    Entry& entry = entries_.emplace_back(Entry{path_of(file_of(ast, finding)), finding.contract,
                                               std::string(finding.rule->id), finding.shape,
                                               finding.severity});
    for (const Operation& operation : finding.operations)
      entry.operations.push_back(operation.shape);
  }
}

bool Baseline::is_gone(const Entry& entry) const {
  std::error_code fault;
  return !fs::exists(top_ / entry.path, fault) && !fault;
}

std::vector<const Baseline::Entry*> Baseline::match(const syntax::Ast& ast,
                                                    const Report& report) const {
  // A finding that is now suppressed has not left its place, so it takes its entry too.
  std::vector<const Finding*> findings;
  for (const auto* all : {&report.findings, &report.suppressed}) {
    for (const Finding& finding : *all) findings.push_back(&finding);
  }
  std::unordered_map<std::string_view, std::vector<const Entry*>> spare;
  for (const Entry& entry : entries_) spare[entry.shape].push_back(&entry);
  std::vector<const Entry*> matches(findings.size());
  const auto pair_up = [&](const auto& fits) {
    for (std::size_t i = 0; i < findings.size(); ++i) {
      if (matches[i] != nullptr) continue;
      std::vector<const Entry*>& entries = spare[findings[i]->shape];
      const auto entry =
          std::ranges::find_if(entries, [&](const Entry* one) { return fits(*one, *findings[i]); });
      if (entry == entries.end()) continue;
      matches[i] = *entry;
      entries.erase(entry);
    }
  };
  const auto is_in_place = [&](const Entry& entry, const Finding& finding) {
    return entry.contract == finding.contract && entry.path == file_of(ast, finding).path;
  };
  const auto is_same = [](const Entry& entry, const Finding& finding) {
    return entry.severity == finding.severity && !new_operation(finding, entry.operations);
  };
  pair_up([&](const Entry& e, const Finding& f) { return is_in_place(e, f) && is_same(e, f); });
  pair_up(is_in_place);
  const std::unordered_set<std::string_view> requested = requested_paths(ast, report);
  pair_up([&](const Entry& entry, const Finding& finding) {
    return entry.severity == finding.severity && (requested.contains(entry.path) || is_gone(entry));
  });
  return matches;
}

void Baseline::apply(const syntax::Ast& ast, Report& report) const {
  const std::vector<const Entry*> matches = match(ast, report);
  std::vector<Finding> fresh;
  for (std::size_t i = 0; i < report.findings.size(); ++i) {
    Finding& finding = report.findings[i];
    // A finding that has become worse is new.
    if (matches[i] != nullptr && finding.severity >= matches[i]->severity) {
      const Operation* added = new_operation(finding, matches[i]->operations);
      if (added == nullptr) continue;
      finding.severity = added->severity;
      finding.message = added->message;
      finding.path = added->path;
      finding.notes = added->notes;
    }
    fresh.push_back(std::move(finding));
  }
  report.in_baseline = report.findings.size() - fresh.size();
  report.findings = std::move(fresh);
  put_in_order(report.findings);
}

std::vector<const Baseline::Entry*> Baseline::unmatched(const syntax::Ast& ast,
                                                        const Report& report,
                                                        const Settings& settings,
                                                        const std::vector<fs::path>& paths,
                                                        bool looked_for) const {
  const std::vector<const Entry*> matches = match(ast, report);
  const std::unordered_set<const Entry*> matched(matches.begin(), matches.end());
  const std::unordered_set<std::string_view> requested = requested_paths(ast, report);
  const auto was_sought = [&](const Entry& entry) {
    if (entry.rule == kModelRule.id) return report.review && !report.review->since;
    return std::ranges::all_of(find_rules(entry.rule),
                               [&](const Rule* rule) { return settings.runs(*rule); });
  };
  const auto was_searched = [&](const Entry& entry) {
    return requested.contains(entry.path) ||
           (is_gone(entry) && std::ranges::any_of(paths, [&](const fs::path& path) {
              return is_within((top_ / entry.path).lexically_normal(), fs::canonical(path));
            }));
  };
  std::vector<const Entry*> found;
  for (const Entry& entry : entries_) {
    if (!matched.contains(&entry) && (was_sought(entry) && was_searched(entry)) == looked_for)
      found.push_back(&entry);
  }
  return found;
}

std::vector<StaleEntry> Baseline::stale(const syntax::Ast& ast, const Report& report,
                                        const Settings& settings,
                                        const std::vector<fs::path>& paths) const {
  std::vector<StaleEntry> found;
  if (!report.is_complete()) return found;
  for (const Entry* entry : unmatched(ast, report, settings, paths, true))
    found.push_back({entry->path, entry->contract,
                     string_of(member(parse_json(entry->line), "function")), entry->rule});
  return found;
}

std::string Baseline::updated(const syntax::Ast& ast, const Report& report,
                              const Settings& settings, const std::vector<fs::path>& paths) const {
  std::vector<std::string> lines;
  for (const Entry* entry : unmatched(ast, report, settings, paths, false))
    lines.push_back(entry->line);
  for (const Finding& finding : report.findings) lines.push_back(line_of(ast, finding));
  std::ranges::sort(lines);
  return fmt::format("{{\"version\":{},\"findings\":[\n{}\n]}}\n", kVersion, join(lines, ",\n"));
}

bool is_baseline(std::string_view text) {
  const Json value = parse_json(text);
  // A report in JSON has both of these too, and more.
  return value.size() == 2 && member(value, "version").is_number() &&
         member(value, "findings").is_array();
}

}  // namespace solassay::audit
