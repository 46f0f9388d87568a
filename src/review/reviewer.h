#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "audit/report.h"
#include "audit/settings.h"
#include "auditors/examiner.h"
#include "bench/estimate.h"
#include "bench/observer.h"
#include "grounding/changes.h"
#include "llm/work.h"

namespace solassay::review {

struct Options {
  bench::Study study;  // With one model. Its experiment reviews, and a second one, if any, tests.
  fs::path root;       // The project's, as an absolute path.
  std::optional<fs::path> cache;
  std::optional<std::string> since;
  fs::path proofs;
  bool retry_failed = false;
  bool is_dry_run = false;
};

// A model's part in an audit. Replies are cached, so a part is sent again only if it changes.
class Reviewer {
 public:
  Reviewer(const sema::Program& program, const Options& options, const bench::Observer& observer);

  // What the next two would still have to do, given the native findings.
  bench::Estimate estimate(const audit::Report& report);
  void add_findings(const audit::Settings& settings, audit::Report& report);
  // For the high and medium findings, if the study has an experiment for it.
  void add_proofs(audit::Report& report);

  std::vector<llm::Halt> halts;  // Why work is left.

 private:
  using Pass = std::function<void(auditors::Examiner&)>;

  [[nodiscard]] grounding::RootFilter filter() const;
  // For each finding, with a proof where one was sought.
  std::vector<auditors::Lead> test(auditors::Examiner& examiner, const audit::Report& report) const;
  bench::Todo plan(const auditors::Experiment& experiment, bench::Retry retry, const Pass& pass);
  // Runs the pass until it has all its answers or can get no more, and reports what is missing.
  void drive(const auditors::Experiment& experiment, const Pass& pass, audit::Report& report);
  bool reach_server();

  const syntax::Ast& ast_;
  const Options& options_;
  const bench::Observer& observer_;
  sema::Program copy_;  // Without comments.
  std::optional<grounding::Changes> changes_;
  std::optional<bench::Prover> prover_;
  grounding::Dossier dossier_;
  store::Store store_;
  llm::Budget budget_;
  std::optional<bool> is_reachable_;
  std::vector<auditors::Gap> gaps_;
};

}  // namespace solassay::review
