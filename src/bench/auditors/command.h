#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/names.h"
#include "bench/auditors/slither.h"
#include "llm/http.h"

namespace solassay::bench {

enum class OutputFormat : std::uint8_t { Report, Rustc };
inline constexpr Names<OutputFormat, 2> kOutputFormats{"format", {"sarif", "rustc"}};

// The subcategories of a tool's rules, each between spaces.
using RuleTable = std::map<std::string, std::string>;

// An auditor that is no model.
struct Tool {
  std::string name;
  std::string command;          // For `sh`. Empty for the native rules and for Slither.
  std::string version_command;  // What it prints is part of each job's key.
  OutputFormat format = OutputFormat::Report;
  RuleTable rules;
  bool is_solidity_only = false;
  std::optional<std::size_t> concurrency;
  llm::Seconds deadline{300};
};

// A tool's shell command, ready to run.
class CommandAuditor {
 public:
  // An error if its version cannot be had.
  explicit CommandAuditor(const Tool& tool);

  [[nodiscard]] const std::string& version() const { return version_; }
  // Equal for tools that must answer alike. It does not show the command, which may hold a key.
  [[nodiscard]] std::string identity() const;

  // Runs in a copy of the case. Forge is set up there to use `solc`, unless that is empty. May be
  // called from many threads.
  [[nodiscard]] ToolRun review(const Case& code, const fs::path& solc) const;

 private:
  [[nodiscard]] Finished run_in(const std::string& line, const fs::path& folder) const;
  [[nodiscard]] Review outcome_of(const Finished& finished, const Case& code) const;

  const Tool& tool_;
  std::string version_;
};

}  // namespace solassay::bench
