#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/auditors/slither.h"
#include "bench/study.h"
#include "bench/suite/suite.h"
#include "jobs/observer.h"
#include "store/jobs.h"

// The texts that auditors see, and Slither's runs on them.
namespace solassay::bench {

struct Source {
  std::uint32_t pair = 0;
  bool positive = false;
  std::uint32_t experiment = 0;
  store::TextId text{};
  std::optional<store::JobId> slither_job;
  std::optional<store::JobId> native_job;
  std::optional<store::TextId> fix;  // Of a positive: its negative, at the same level.
};

struct Sources {
  // Each file's experiments are together, so that a server's prompt cache can serve them.
  std::vector<Source> all;
  std::string suite_hash;
  std::optional<Slither> slither;  // If it is a tool or a grounding.
  std::map<store::JobId, review::proofs::Compiler> to_run;
  std::optional<review::proofs::Prover> prover;
};

// Sanitises every file at every level in use, and stores the texts and the tools' jobs. The native
// auditor is run at once.
Sources prepare_sources(store::Store& store, const Study& study, const Suite& suite,
                        bool retry_failed);

// Runs Slither on every core, storing each result as it comes.
void run_slither(store::Store& store, Sources& sources, const jobs::Observer& observer);

}  // namespace solassay::bench
