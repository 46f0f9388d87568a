#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "audit/report.h"
#include "audit/settings.h"
#include "base/file.h"

namespace solassay::audit {

// Findings that a team has accepted. Each entry covers one: that of its shape in its own file and
// contract, or else one of its shape elsewhere, if this run can tell that it has left its place.
class Baseline {
 public:
  // An empty one. `top` is the folder from which the paths of sources start.
  explicit Baseline(fs::path top) : top_(std::move(top)) {}
  Baseline(const TextFile& file, fs::path top);
  // The findings of another version of the code. `path_of` says where one of its files is now.
  Baseline(const syntax::Ast& ast, const Report& report, fs::path top,
           const std::function<std::string(const syntax::SourceFile&)>& path_of);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  // Drops and counts the findings that it covers.
  void apply(const syntax::Ast& ast, Report& report) const;

  // The entries that the run, on `paths`, would have matched if their findings were still there.
  // Ask before `apply`.
  [[nodiscard]] std::vector<StaleEntry> stale(const syntax::Ast& ast, const Report& report,
                                              const Settings& settings,
                                              const std::vector<fs::path>& paths) const;

  // The file with the report's findings in place of those that the run, on `paths`, would have
  // found again. It has one a line, in an order that edits do not disturb.
  [[nodiscard]] std::string updated(const syntax::Ast& ast, const Report& report,
                                    const Settings& settings,
                                    const std::vector<fs::path>& paths) const;

 private:
  struct Entry {
    std::string path;
    std::string contract;
    std::string rule;
    std::string shape;
    Severity severity = Severity::High;
    // Empty if they do not tell findings of its kind apart, or were not recorded.
    std::vector<std::string> operations;
    std::string line;  // As it is written back.
  };

  // For each finding, and then each suppressed one, its entry or null.
  [[nodiscard]] std::vector<const Entry*> match(const syntax::Ast& ast, const Report& report) const;
  // The entries that no finding matches: those that the run looked for, or else the others.
  [[nodiscard]] std::vector<const Entry*> unmatched(const syntax::Ast& ast, const Report& report,
                                                    const Settings& settings,
                                                    const std::vector<fs::path>& paths,
                                                    bool looked_for) const;
  [[nodiscard]] bool is_gone(const Entry& entry) const;

  fs::path top_;
  std::vector<Entry> entries_;
};

// Whether the text is a baseline, of any version.
bool is_baseline(std::string_view text);

}  // namespace solassay::audit
