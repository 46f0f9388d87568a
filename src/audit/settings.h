#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "findings/rule.h"
#include "project/patterns.h"

namespace solassay::audit {

// What `solassay.toml` says.
struct Settings {
  std::optional<Severity> fail_on = Severity::Medium;  // None never fails.
  bool fail_on_model = false;
  std::optional<fs::path> baseline;
  // For each rule that is named, the severity of all its findings, or none if it is off.
  std::map<const Rule*, std::optional<Severity>> severities;
  project::PathRules paths;
  std::vector<std::string> trusted;
  std::vector<const Rule*> only;  // From `--rule`. If there are any, they run and no other does.

  [[nodiscard]] bool runs(const Rule& rule) const;
};

// The nearest `solassay.toml` at or above the folder, within its repository.
std::optional<fs::path> find_settings(const fs::path& folder);
// A baseline that the user names stands in place of the file's.
Settings read_settings(const fs::path& path, std::optional<fs::path> baseline = {});

// A severity, or `none`.
std::optional<Severity> parse_threshold(std::string_view text, const Location& where = {});

// The rule with that id, or those of that subcategory, in any letter case. Empty if there is none.
std::vector<const Rule*> find_rules(std::string_view name);
// The same, but none is an error.
std::vector<const Rule*> rules_named(std::string_view name, const Location& where = {});

}  // namespace solassay::audit
