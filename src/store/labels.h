#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "findings/claim.h"
#include "store/store.h"

// Which defects each distinct claim is about. `defects` are ids between spaces.
namespace solassay::store {

struct LabelledClaim {
  ClaimId id{};
  Claim claim;  // Its name, definition and tool.
  std::string defects;
  std::string reason;
  bool is_overridden = false;
  std::int64_t count = 0;  // Of findings.
};

bool lacks_labels(Store& store);
// At most `most` claims that have no label, in the order of their ids.
std::vector<LabelledClaim> unlabelled_claims(Store& store, ClaimId after, std::size_t most);
void put_label(Store& store, ClaimId claim, const std::string& defects, const std::string& reason);
void drop_labels(Store& store);
// Until the store is closed, it has no labels but those put from now on. Its file does not change.
void hide_labels(Store& store);

bool has_claim(Store& store, ClaimId claim);
// None takes the override back.
void put_override(Store& store, ClaimId claim, const std::optional<std::string>& defects);

// Those that have a label, the commonest first.
void each_claim(Store& store, const std::function<void(const LabelledClaim&)>& visit);
// In the order of the job's findings.
std::vector<LabelledClaim> claims_of(Store& store, JobId job);

// An embedder's vectors, as bytes.
std::optional<std::string> get_embedding(Store& store, std::string_view key);
void put_embedding(Store& store, std::string_view key, std::string_view vector);

}  // namespace solassay::store
