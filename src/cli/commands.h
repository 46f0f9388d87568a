#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/study.h"
#include "cli/console.h"

// Each command's options, and the function that runs it.
namespace solassay::cli {

enum class Exit : std::uint8_t { Done = 0, Findings = 1, BadInput = 2, Incomplete = 3 };

struct BenchOptions {
  bench::Flags flags;
  bool dry_run = false;
  bool retry_failed = false;
  std::string format = "table";
  bool full = false;
};
Exit run_bench(const BenchOptions& options, Console& console);

struct PairsOptions {
  std::string out;
  std::vector<std::string> commits;
  std::vector<std::string> paths = {"."};
  std::size_t count = 0;
  std::uint64_t seed = 0;
  std::optional<std::string> check;
  double timeout = 600;
};
Exit run_mutate(const PairsOptions& options, Console& console);
Exit run_commits(const PairsOptions& options, Console& console);

struct ReportOptions {
  std::vector<std::string> sources;
  bool full = false;
  bool cases = false;
  std::optional<std::string> format;
  std::string policy = "strict";
  bool without_mislabelled = false;
  std::optional<std::string> out;
};
Exit run_report(const ReportOptions& options, Console& console);

struct ClassifyOptions {
  std::string findings;
  bench::Flags flags;
  std::string format = "table";  // Of `calibrate`.
};
Exit run_classify(const ClassifyOptions& options, Console& console);
Exit run_calibrate(const ClassifyOptions& options, Console& console);

Exit run_judge_calibration(ClassifyOptions options, Console& console);

struct LabelOptions {
  std::string folder;
  std::vector<std::string> changes;  // Such as `17=1A`, `J5=same` or `17=auto`.
  bool judged = false;
};
Exit run_findings(const LabelOptions& options);
Exit run_label(const LabelOptions& options, Console& console);

struct SanitizeOptions {
  std::string path;
  std::string level;
  std::string out;
  std::uint64_t seed = 0;
};
Exit run_sanitize(const SanitizeOptions& options, Console& console);

struct InspectOptions {
  std::vector<std::string> paths = {"."};
  std::string show = "errors";
  std::string format = "text";
  std::string contract;
  std::string function;
  std::optional<std::size_t> threads;
};
Exit run_inspect(const InspectOptions& options, Console& console);

struct AuditOptions {
  std::vector<std::string> paths = {"."};
  bool all = false;
  bool write_baseline = false;
  std::optional<std::string> format;
  std::optional<std::string> out;
  std::optional<std::string> fail_on;
  std::optional<std::string> baseline;
  std::optional<std::string> config;
  std::optional<std::size_t> threads;
  std::optional<std::string> bench_run;
  std::optional<std::string> since;
  std::vector<std::string> rules;
  std::vector<std::string> exclude;

  // The rest is for a model's review.
  std::optional<std::string> model;
  bench::Flags flags;
  std::vector<std::string> docs;
  bool no_comments = false;
  std::optional<std::string> cache;
  std::string proofs = "solassay-proofs";
  bool fail_on_model = false;
  bool dry_run = false;
  bool retry_failed = false;
};
Exit run_audit(const AuditOptions& options, Console& console);

struct ExplainOptions {
  std::optional<std::string> rule;
  std::string format = "text";
};
Exit run_explain(const ExplainOptions& options);

struct OverviewOptions {
  std::vector<std::string> paths = {"."};
  std::optional<std::string> format;
  std::optional<std::string> out;
  std::vector<std::string> exclude;
};
Exit run_overview(const OverviewOptions& options);

struct UpgradeOptions {
  std::string old;
  std::string now;
  std::string contract;
  std::string format = "text";
};
Exit run_upgrade(const UpgradeOptions& options);

Exit run_mcp();
Exit run_lsp();

Exit run_doctor(const bench::Flags& flags);

// Reads the arguments and runs the command that they name.
Exit dispatch(int argc, const char* const* argv, Console& console);

}  // namespace solassay::cli
