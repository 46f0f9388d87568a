#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "audit/report.h"
#include "audit/settings.h"
#include "jobs/estimate.h"
#include "jobs/observer.h"
#include "llm/work.h"
#include "review/context/changes.h"
#include "review/leads.h"
#include "review/proofs/prover.h"
#include "review/stages/pipeline.h"

namespace solassay::review {

struct Options {
  jobs::Candidate model;
  Experiment review;
  Experiment tests;  // Has a stage for tests only if they are wanted.
  std::optional<proofs::Prover> prover;
  llm::Policy policy;
  std::optional<double> max_cost;
  Classify classify;
  fs::path root;  // The project's, as an absolute path.
  std::optional<fs::path> cache;
  std::optional<std::string> since;
  std::vector<TextFile> documents;
  bool keeps_comments = true;
  fs::path proofs;
  bool retry_failed = false;
  bool is_dry_run = false;
};

// A model's part in an audit. Replies are cached, so a part is sent again only if it changes.
class Reviewer {
 public:
  Reviewer(const sema::Program& program, const Options& options, const jobs::Observer& observer);

  // What the next two would still have to do, given the native findings.
  jobs::Estimate estimate(const audit::Report& report);
  void add_findings(const audit::Settings& settings, audit::Report& report);
  // For the high and medium findings, if there is a prover.
  void add_proofs(audit::Report& report);

  std::vector<llm::Halt> halts;  // Why work is left.

 private:
  using Pass = std::function<void(ReviewPipeline&)>;

  [[nodiscard]] context::RootFilter filter() const;
  // For each finding, with a proof where one was sought.
  std::vector<Lead> test(ReviewPipeline& pipeline, const audit::Report& report) const;
  jobs::Todo plan(const Experiment& experiment, jobs::Retry retry, const Pass& pass);
  // Runs the pass until it has all its answers or can get no more, and reports what is missing.
  void drive(const Experiment& experiment, const Pass& pass, audit::Report& report);
  bool reach_server();

  const syntax::Ast& ast_;
  const Options& options_;
  const jobs::Observer& observer_;
  std::optional<sema::Program> stripped_;  // If the model is to get no comments.
  const sema::Program& copy_;              // What the model reads.
  std::optional<context::Changes> changes_;
  const std::optional<proofs::Prover>& prover_;
  context::ProgramFacts program_facts_;
  tools::Toolbox toolbox_{program_facts_};
  store::Store store_;
  llm::Budget budget_;
  std::optional<bool> is_reachable_;
  std::vector<Gap> gaps_;
};

}  // namespace solassay::review
