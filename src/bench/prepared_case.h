#pragma once

#include <optional>
#include <string>

#include "audit/report.h"
#include "bench/design.h"
#include "bench/sources.h"
#include "jobs/job_queue.h"
#include "review/context/program_facts.h"

namespace solassay::bench {

// One sanitised text, as the experiments with stages read it.
class PreparedCase {
 public:
  PreparedCase(store::Store& store, const Study& study, const Sources& sources,
               const Source& source);

  [[nodiscard]] bool is_of(const Source& source) const {
    return source.text == source_.text && source.fix == source_.fix;
  }

  // The job that sums up the cell's stages. None while one of them is still to run.
  std::optional<store::JobId> examine(jobs::JobQueue& queue, const store::Cell& cell);

 private:
  store::Store& store_;
  const Study& study_;
  const Sources& sources_;
  const Source& source_;
  sema::Program program_;
  audit::Report native_;
  review::context::ProgramFacts program_facts_;
};

}  // namespace solassay::bench
