#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "findings/claim.h"
#include "store/store.h"

// Which defects each finding is about. `defects` are ids between spaces.
namespace solassay::store {

// Findings are in this order.
struct FindingId {
  JobId job{};
  std::size_t position = 0;
};

struct LabelledClaim {
  ClaimId id{};  // Shared by the findings with its name, definition and tool.
  Claim claim;   // With no place.
  std::string defects;
  std::string reason;
  bool is_overridden = false;
  std::int64_t count = 0;  // Of findings.
};

bool lacks_labels(Store& store);

// The first `most` findings past `after` that have no label.
std::vector<std::pair<FindingId, Claim>> unlabelled_findings(Store& store, FindingId after,
                                                             std::size_t most);
void put_label(Store& store, FindingId finding, const std::string& defects,
               const std::string& reason);
void drop_labels(Store& store);
// Until the store is closed, it has no labels but those put from now on. Its file does not change.
void hide_labels(Store& store);

bool has_claim(Store& store, ClaimId claim);
// None takes the override back.
void put_override(Store& store, ClaimId claim, const std::optional<std::string>& defects);

// Once for each label that its findings have, with the first of them. The commonest come first.
void each_claim(Store& store, const std::function<void(const LabelledClaim&)>& visit);
// In the order of the job's findings.
std::vector<LabelledClaim> claims_of(Store& store, JobId job);

// An embedder's vectors, as bytes.
std::optional<std::string> get_embedding(Store& store, std::string_view key);
void put_embedding(Store& store, std::string_view key, std::string_view vector);

}  // namespace solassay::store
