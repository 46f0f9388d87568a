#include "store/labels.h"

#include "store/sql.h"

namespace solassay::store {
namespace {

// Its first columns must be those that this reads.
Claim claim_in(const Row& row) {
  return {.name = row.text(0),
          .definition = row.text(1),
          .manifestation = row.text(2),
          .tool = row.text(3)};
}

LabelledClaim labelled_claim_in(const Row& row) {
  return {row.as<ClaimId>(4), claim_in(row),   row.text(5),
          row.text(6),        row.as<bool>(7), row.integer(8)};
}

}  // namespace

bool lacks_labels(Store& store) {
  return store.integer("SELECT (SELECT count(*) FROM findings) - (SELECT count(*) FROM labels)",
                       {}) != 0;
}

std::vector<std::pair<FindingId, Claim>> unlabelled_findings(Store& store, FindingId after,
                                                             std::size_t most) {
  std::vector<std::pair<FindingId, Claim>> findings;
  store.each(
      "SELECT name, definition, manifestation, tool, job, position FROM findings "
      "JOIN claims ON id = claim LEFT JOIN labels USING (job, position) "
      "WHERE (job, position) > (?, ?) AND defects IS NULL ORDER BY job, position LIMIT ?",
      {after.job, after.position, most}, [&](const Row& row) {
        findings.emplace_back(FindingId{row.as<JobId>(4), row.as<std::size_t>(5)}, claim_in(row));
      });
  return findings;
}

void put_label(Store& store, FindingId finding, const std::string& defects,
               const std::string& reason) {
  store.execute("INSERT INTO labels VALUES (?, ?, ?, ?)",
                {finding.job, finding.position, defects, reason});
}

void drop_labels(Store& store) { store.execute("DELETE FROM labels", {}); }

void hide_labels(Store& store) {
  store.execute(
      "CREATE TEMP TABLE labels (job INTEGER, position INTEGER, defects TEXT, reason TEXT, PRIMARY "
      "KEY (job, position))",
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
      "SELECT name, definition, manifestation, tool, id, "
      "coalesce(overrides.defects, labels.defects) AS label, reason, overrides.claim IS NOT NULL, "
      "count(*), min(findings.rowid) AS first FROM findings "
      "JOIN claims ON id = findings.claim JOIN labels USING (job, position) "
      "LEFT JOIN overrides USING (claim) GROUP BY id, label ORDER BY count(*) DESC, id, first",
      {}, [&](const Row& row) { visit(labelled_claim_in(row)); });
}

std::vector<LabelledClaim> claims_of(Store& store, JobId job) {
  std::vector<LabelledClaim> claims;
  store.each(
      "SELECT name, definition, manifestation, tool, id, "
      "coalesce(overrides.defects, labels.defects, ''), reason, overrides.claim IS NOT NULL, 1 "
      "FROM findings JOIN claims ON id = findings.claim LEFT JOIN labels USING (job, position) "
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
