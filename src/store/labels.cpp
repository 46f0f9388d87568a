#include "store/labels.h"

#include "store/sql.h"

namespace solassay::store {
namespace {

// Its first columns must be those that this reads.
LabelledClaim claim_in(const Row& row) {
  return {.id = row.as<ClaimId>(0),
          .claim = {.name = row.text(1), .definition = row.text(2), .tool = row.text(3)}};
}

LabelledClaim labelled_claim_in(const Row& row) {
  LabelledClaim claim = claim_in(row);
  claim.defects = row.text(4);
  claim.reason = row.text(5);
  claim.is_overridden = row.as<bool>(6);
  claim.count = row.integer(7);
  return claim;
}

}  // namespace

bool lacks_labels(Store& store) {
  return store.integer("SELECT (SELECT count(*) FROM claims) - (SELECT count(*) FROM labels)",
                       {}) != 0;
}

std::vector<LabelledClaim> unlabelled_claims(Store& store, ClaimId after, std::size_t most) {
  std::vector<LabelledClaim> claims;
  store.each(
      "SELECT id, name, definition, tool FROM claims WHERE id > ?  "
      "AND id NOT IN (SELECT claim FROM labels) ORDER BY id LIMIT ?",
      {after, most}, [&](const Row& row) { claims.push_back(claim_in(row)); });
  return claims;
}

void put_label(Store& store, ClaimId claim, const std::string& defects, const std::string& reason) {
  store.execute("INSERT INTO labels VALUES (?, ?, ?)", {claim, defects, reason});
}

void drop_labels(Store& store) { store.execute("DELETE FROM labels", {}); }

void hide_labels(Store& store) {
  store.execute("CREATE TEMP TABLE labels (claim INTEGER PRIMARY KEY, defects TEXT, reason TEXT)",
                {});
}

bool has_claim(Store& store, ClaimId claim) {
  return store.integer("SELECT id FROM claims WHERE id = ?", {claim}).has_value();
}

void put_override(Store& store, ClaimId claim, const std::optional<std::string>& defects) {
  if (defects) {
    store.execute("INSERT OR REPLACE INTO overrides VALUES (?, ?)", {claim, *defects});
  } else {
    store.execute("DELETE FROM overrides WHERE claim = ?", {claim});
  }
}

void each_claim(Store& store, const std::function<void(const LabelledClaim&)>& visit) {
  store.each(
      "SELECT id, name, definition, tool, coalesce(overrides.defects, labels.defects), reason, "
      "overrides.claim IS NOT NULL, count(*) FROM findings "
      "JOIN claims ON id = findings.claim JOIN labels USING (claim) "
      "LEFT JOIN overrides USING (claim) GROUP BY id ORDER BY count(*) DESC, id",
      {}, [&](const Row& row) { visit(labelled_claim_in(row)); });
}

std::vector<LabelledClaim> claims_of(Store& store, JobId job) {
  std::vector<LabelledClaim> claims;
  store.each(
      "SELECT id, name, definition, tool, coalesce(overrides.defects, labels.defects, ''), reason, "
      "overrides.claim IS NOT NULL, 1 FROM findings "
      "JOIN claims ON id = findings.claim LEFT JOIN labels USING (claim) "
      "LEFT JOIN overrides USING (claim) WHERE job = ? ORDER BY position",
      {job}, [&](const Row& row) { claims.push_back(labelled_claim_in(row)); });
  return claims;
}

std::optional<std::string> get_embedding(Store& store, std::string_view key) {
  return store.text("SELECT vector FROM embeddings WHERE hash = ?", {Blob{key}});
}

void put_embedding(Store& store, std::string_view key, std::string_view vector) {
  store.execute("INSERT OR REPLACE INTO embeddings VALUES (?, ?)", {Blob{key}, Blob{vector}});
}

}  // namespace solassay::store
