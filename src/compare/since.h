#pragma once

#include <string>
#include <vector>

#include "audit/report.h"
#include "audit/settings.h"
#include "compare/version.h"

namespace solassay::compare {

// What an audit of `paths` owes to the changes after a commit.
class Changes {
 public:
  Changes(const sema::Program& program, const std::string& ref, const std::vector<fs::path>& paths,
          const audit::Settings& settings);

  // The entry points and guards that differ.
  [[nodiscard]] audit::Since entry_points() const;
  // Those of the report's findings that an audit of the commit does not give, or gives as less
  // severe. `top` is the folder from which the paths of sources start.
  [[nodiscard]] std::vector<Finding> new_findings(audit::Report report, const fs::path& top) const;

 private:
  // Whether a contract of the commit lay under the paths.
  [[nodiscard]] bool was_named(NodeId contract) const;

  const sema::Program& program_;
  const audit::Settings& settings_;
  std::string ref_;
  std::vector<fs::path> paths_;
  Version earlier_;
};

}  // namespace solassay::compare
