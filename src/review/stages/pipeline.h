#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "review/context/claims.h"
#include "review/context/parts.h"
#include "review/proofs/compilers.h"
#include "review/proofs/prover.h"
#include "review/stages/experiment.h"
#include "review/stages/lead.h"
#include "review/stages/reply_source.h"
#include "review/tools/toolbox.h"

namespace solassay::review {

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
    tools::Toolbox& toolbox;
    std::span<const TextFile> documents;  // Of what the code is meant to do.
    // The `{{slither}}` of a part, in at most so many bytes.
    std::function<std::string(const context::PromptContext&, std::size_t)> grounding;
  };

  explicit ReviewPipeline(const Setup& setup);

  // Discovery on each part, and then verification of each cause.
  std::vector<Lead> examine(const context::RootFilter& is_wanted);

  // Has a test written, run and repaired. `root` is the project's.
  void prove(Lead& lead, const proofs::Prover& prover, const fs::path& root);
  // The same test on another version of the program.
  std::optional<proofs::Proof> retest(const Lead& lead, const syntax::Ast& other,
                                      const proofs::Compilers& compilers);

  std::vector<Gap> gaps;
  std::vector<context::Omission> omissions;
  std::size_t parts = 0;
  std::size_t parts_without_slices = 0;
  std::vector<context::Spot>
      comments_for_reviewer;  // Their parts were also reviewed without comments.
  std::size_t tool_calls = 0;
  bool has_tools = false;  // Whether it was offered them in every stage that it answered.

 private:
  struct Stage {
    const Template& text;
    jobs::Form form;
    std::string title;
    Template::Bindings bindings;  // Apart from the code and the claim.
  };

  // The bytes that are left for code and facts, and what of those to keep for tools' results.
  [[nodiscard]] std::size_t room(const Stage& stage) const;
  [[nodiscard]] std::size_t spare(std::size_t room) const;
  [[nodiscard]] std::size_t context_bytes() const;
  Answer ask(const Stage& stage, const context::PromptContext& shown, const Lead* lead);
  [[nodiscard]] Stage discovery() const;
  // Returns whether its answer is still to come.
  bool discover(const context::PromptContext& part, std::size_t index, std::vector<Lead>& leads);
  void verify_all(std::vector<Lead>& leads, const std::vector<context::PromptContext>& shown,
                  bool is_waiting);

  // pipeline_verdicts.cpp
  void verify(Lead& lead, const context::PromptContext& part);
  [[nodiscard]] std::optional<context::PromptContext> context_for_verdict(
      const Lead& lead, const context::PromptContext& part, std::size_t bytes) const;
  // Returns whether it read a comment or a document.
  bool judge(Lead& lead, const Stage& stage, const context::PromptContext& shown);

  // pipeline_proofs.cpp
  [[nodiscard]] std::optional<context::PromptContext> context_for_test(const context::Site& site,
                                                                       std::size_t bytes) const;
  [[nodiscard]] NodeId contract_of(const context::Site& site) const;
  std::optional<proofs::Proof> run(proofs::Trial trial);

  Setup setup_;
  std::size_t grounding_bytes_ = 0;
  std::string documents_;
  bool offers_tools_ = false;
};

}  // namespace solassay::review
