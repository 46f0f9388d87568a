#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "auditors/compilers.h"
#include "auditors/desk.h"
#include "auditors/experiment.h"
#include "grounding/claims.h"
#include "grounding/parts.h"

namespace solassay::auditors {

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

// A finding with its trail.
struct Lead {
  Finding finding;
  Status status = Status::Unchecked;
  std::string reason;
  detectors::Severity severity = detectors::Severity::Medium;
  std::optional<grounding::Site> site;
  std::vector<grounding::Spot> cited;  // By the second stage.
  std::optional<prove::Proof> proof;

  [[nodiscard]] bool stands() const { return status > Status::Refuted; }
  // A property can show a loss, and not a matter of style.
  [[nodiscard]] bool is_worth_a_test() const {
    return stands() && status != Status::Unverified && site &&
           severity <= detectors::Severity::Medium;
  }
};

// Work that was not done, and so makes a result incomplete.
struct Gap {
  grounding::Spot spot;
  Outcome outcome = Outcome::Pending;
  std::string what;  // Such as "`take` was not reviewed".
  std::string problem;
};

// The auditor of the experiments with facts, in `bench` and in `audit` alike.
class Examiner {
 public:
  struct Setup {
    const grounding::Dossier& dossier;
    const Experiment& experiment;
    const llm::Model& model;  // Its `context` is what prompts are fitted to.
    const Bounds& bounds;
    Desk& desk;
  };

  explicit Examiner(const Setup& setup) : setup_(setup) {}

  // Discovery on each part, and verification of each finding.
  std::vector<Lead> examine(const grounding::RootFilter& is_wanted);

  // Has a test written, run and repaired. `root` is the project's.
  void prove(Lead& lead, const Compilers& compilers, const fs::path& root);
  // The same test on another version of a file that stands alone.
  std::optional<prove::Proof> retest(const Lead& lead, const std::string& source,
                                     const Compilers& compilers);

  std::vector<Gap> gaps;
  std::vector<grounding::Omission> omissions;
  std::size_t parts = 0;
  std::size_t parts_without_slices = 0;

 private:
  struct Stage {
    const Template& text;
    Form form;
    std::string title;
    Template::Bindings bindings;  // Apart from the code and the claim.
  };

  // The bytes that are left for code and facts.
  [[nodiscard]] std::size_t room(const Stage& stage) const;
  Answer ask(const Stage& stage, const grounding::Brief& brief, const Lead* lead);
  void discover(const grounding::Brief& part, std::vector<Lead>& leads);
  void verify(Lead& lead, const grounding::Brief& part);
  [[nodiscard]] std::optional<grounding::Brief> brief_for_test(const grounding::Site& site,
                                                               std::size_t bytes) const;
  [[nodiscard]] syntax::NodeId contract_of(const grounding::Site& site) const;
  std::optional<prove::Proof> run(prove::Trial trial);

  Setup setup_;
};

}  // namespace solassay::auditors
