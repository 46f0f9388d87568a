#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bench/cases/cases.h"
#include "bench/study.h"
#include "jobs/tool_jobs.h"

// The cases that auditors see, and the tools' jobs on them.
namespace solassay::bench {

// One side of a pair in one experiment.
struct Source {
  std::uint32_t pair = 0;
  bool positive = false;
  std::uint32_t experiment = 0;
  const Side* side = nullptr;
  const Case* code = nullptr;
  const Case* fix = nullptr;  // Of a positive: its negative, at the same level.
  store::TextId subject{};    // The file that stands alone, or else a list of the files.
  store::TextId shown{};      // What the report shows of it.
  std::optional<store::JobId> slither_job;
  std::vector<std::optional<store::JobId>> tool_jobs;  // By tool. None if the run was stopped.

  // Whether it is reviewed in parts, by findings that have places.
  [[nodiscard]] bool needs_places() const {
    return side->place || !code->stands_alone || code->language != Language::Solidity;
  }
};

// The programs that a study needs. An error if one is missing.
struct Programs {
  explicit Programs(const Study& study);

  std::optional<Slither> slither;  // If it is a tool or a grounding.
  std::map<std::string, CommandAuditor> commands;
  std::optional<review::proofs::Compilers> compilers;
  std::optional<review::proofs::Prover> prover;
};

struct Sources {
  // All that share a case are together, so that it is analysed once and a server's prompt cache can
  // serve them.
  std::vector<Source> all;
  std::map<std::string, jobs::ToolJobs> to_run;  // By Slither's or a command's name.
};

// Stores the tools' jobs and what the report shows. The native auditor is run at once.
Sources prepare_sources(store::Store& store, const Study& study, const Suite& suite,
                        const Cases& cases, const Programs& programs, bool retry_failed,
                        const jobs::Observer& observer);

}  // namespace solassay::bench
