#pragma once

#include <optional>
#include <vector>

#include "audit/report.h"
#include "bench/examination.h"
#include "review/context/program_facts.h"
#include "review/stages/stored_replies.h"

namespace solassay::bench {

// One sanitised case in Solidity, as the experiments that review it in parts read it.
class PreparedCase {
 public:
  explicit PreparedCase(const Case& code) : program_(code.parse()), program_facts_(program_) {}

  struct Request {
    const review::Experiment& experiment;
    const llm::Model& model;
    const jobs::Bounds& bounds;
    review::StoredReplies& replies;
    const std::vector<Claim>& slither;               // For an experiment that is grounded.
    const review::proofs::Prover* prover = nullptr;  // For one that proves.
    const Case* fix = nullptr;
  };
  Examination examine(const Request& request);

  [[nodiscard]] const review::context::ProgramFacts& facts() const { return program_facts_; }

 private:
  const audit::Report& native();

  sema::Program program_;
  review::context::ProgramFacts program_facts_;
  review::tools::Toolbox toolbox_{program_facts_};
  std::optional<audit::Report> native_;
};

}  // namespace solassay::bench
