#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "review/context/claims.h"
#include "review/context/parts.h"
#include "review/proofs/compilers.h"
#include "review/stages/experiment.h"
#include "review/stages/reply_source.h"

namespace solassay::review {

// What became of a finding. The first three do not stand.
enum class Status : std::uint8_t {
  Dropped,       // Its function or line does not exist.
  Contradicted,  // By the facts.
  Refuted,
  Confirmed,
  Unsure,
  Unverified,  // The second stage failed, or has not run.
  Unchecked,   // There is no second stage.
  Native,
};
inline constexpr Names<Status, 8> kStatuses{"status",
                                            {"dropped", "contradicted", "refuted", "confirmed",
                                             "unsure", "unverified", "unchecked", "native"}};

// A claim, and what the stages made of it.
struct Lead {
  Claim claim;
  Status status = Status::Unchecked;
  std::string reason;
  Severity severity = Severity::Medium;
  std::optional<context::Site> site;
  std::vector<context::Spot> cited;  // By the second stage.
  std::optional<proofs::Proof> proof;

  [[nodiscard]] bool stands() const { return status > Status::Refuted; }
  // A property can show a loss, and not a matter of style.
  [[nodiscard]] bool is_worth_a_test() const {
    return stands() && status != Status::Unverified && site && severity <= Severity::Medium;
  }
};

// Work that was not done, and so makes a result incomplete.
struct Gap {
  context::Spot spot;
  Outcome outcome = Outcome::Pending;
  std::string what;  // Such as "`take` was not reviewed".
  std::string problem;
  std::vector<LineRange> lines;  // Where a finding may have been lost, or wrongly kept.
};

// A model's review of a program in parts, in `bench` and in `audit` alike.
class ReviewPipeline {
 public:
  struct Setup {
    const context::ProgramFacts& program_facts;
    const Experiment& experiment;
    const llm::Model& model;  // Its `context` is what prompts are fitted to.
    const jobs::Bounds& bounds;
    ReplySource& replies;
    // The `{{slither}}` of a part, in at most so many bytes.
    std::function<std::string(const context::PromptContext&, std::size_t)> grounding;
  };

  explicit ReviewPipeline(const Setup& setup) : setup_(setup) {}

  // Discovery on each part, and verification of each finding.
  std::vector<Lead> examine(const context::RootFilter& is_wanted);

  // Has a test written, run and repaired. `root` is the project's.
  void prove(Lead& lead, const proofs::Compilers& compilers, const fs::path& root);
  // The same test on another version of the program.
  std::optional<proofs::Proof> retest(const Lead& lead, const syntax::Ast& other,
                                      const proofs::Compilers& compilers);

  std::vector<Gap> gaps;
  std::vector<context::Omission> omissions;
  std::size_t parts = 0;
  std::size_t parts_without_slices = 0;

 private:
  struct Stage {
    const Template& text;
    jobs::Form form;
    std::string title;
    Template::Bindings bindings;  // Apart from the code and the claim.
  };

  // The bytes that are left for code and facts.
  [[nodiscard]] std::size_t room(const Stage& stage) const;
  Answer ask(const Stage& stage, const context::PromptContext& shown, const Lead* lead);
  void discover(const context::PromptContext& part, std::vector<Lead>& leads);
  void verify(Lead& lead, const context::PromptContext& part);
  [[nodiscard]] std::optional<context::PromptContext> context_for_test(const context::Site& site,
                                                                       std::size_t bytes) const;
  [[nodiscard]] NodeId contract_of(const context::Site& site) const;
  std::optional<proofs::Proof> run(proofs::Trial trial);

  Setup setup_;
  std::size_t grounding_bytes_ = 0;
};

}  // namespace solassay::review
