#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "detectors/rule.h"
#include "solidity/syntax/ast.h"

namespace solassay::audit {

using detectors::Rule;
using detectors::Severity;

// What `solassay.toml` says.
struct Settings {
  std::optional<Severity> fail_on = Severity::Medium;  // None never fails.
  bool fail_on_model = false;
  std::optional<fs::path> baseline;
  // For each rule that is named, the severity of all its findings, or none if it is off.
  std::map<const Rule*, std::optional<Severity>> severities;
  fs::path folder;  // That of the file, from which its paths start.
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  std::vector<std::string> trusted;

  [[nodiscard]] bool runs(const Rule& rule) const;
  // Whether to report on a file, given its canonical path and what the project's layout says.
  [[nodiscard]] std::function<bool(const fs::path&, syntax::Role)> selector() const;
};

// The nearest `solassay.toml` at or above the folder, within its repository.
std::optional<fs::path> find_settings(const fs::path& folder);
Settings read_settings(const fs::path& path);

// A severity, or `none`.
std::optional<Severity> parse_threshold(std::string_view text, const Location& where = {});

// The rule with that id, or those of that subcategory, in any letter case. Empty if there is none.
std::vector<const Rule*> find_rules(std::string_view name);
// The same, but none is an error.
std::vector<const Rule*> rules_named(std::string_view name, const Location& where = {});

}  // namespace solassay::audit
