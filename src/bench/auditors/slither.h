#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/process.h"
#include "bench/auditors/builds.h"
#include "findings/claim.h"
#include "findings/taxonomy.h"

namespace solassay::bench {

inline constexpr std::string_view kSlither = "slither";

struct ToolRun {
  Review review;  // A finding's name is its check, and its definition the impact and confidence.
  std::string output;
  int exit_code = 0;
};

class Slither {
 public:
  explicit Slither(const std::string& program);

  [[nodiscard]] const fs::path& program() const { return program_; }
  [[nodiscard]] const std::string& version() const { return version_; }

  // Sees a copy of the case. May be called from many threads.
  [[nodiscard]] ToolRun review(const Case& code, const std::vector<Build>& builds) const;

 private:
  [[nodiscard]] Finished run_on(const Build& build, const fs::path& folder) const;

  fs::path program_;
  std::string version_;
};

// Slither's findings as a model is shown them, in at most so many bytes.
std::string slither_report(std::vector<Claim> findings,
                           std::size_t bytes = limits::kToolOutputBytes);

// The defect ids of each check.
using CheckMap = std::map<std::string, std::vector<std::string>, std::less<>>;
CheckMap read_check_map(const TextFile& file, const Taxonomy& taxonomy, bool skip_unknown_ids);

}  // namespace solassay::bench
