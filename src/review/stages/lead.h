#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/names.h"
#include "findings/claim.h"
#include "findings/finding.h"
#include "review/context/claims.h"
#include "review/proofs/proof.h"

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
  std::string test;             // As the model wrote it.
  std::vector<Claim> variants;  // The same cause, as other parts or findings put it.
  std::size_t part = 0;         // In which it was first found.

  [[nodiscard]] bool stands() const { return status > Status::Refuted; }
  // A property can show a loss, and not a matter of style.
  [[nodiscard]] bool is_worth_a_test() const {
    return stands() && status != Status::Unverified && site && severity <= Severity::Medium;
  }
};

// Adds a lead, or makes it a variant of one that has its cause, so that a cause is verified once.
void add_lead(std::vector<Lead>& leads, Lead lead);

}  // namespace solassay::review
