#include "store/judgements.h"

#include "store/sql.h"

namespace solassay::store {
namespace {

// Its first columns must be those that this reads.
Judgement judgement_in(const Row& row) {
  return {row.as<JudgementId>(0), row.maybe<bool>(1), row.as<bool>(2), row.text(3)};
}

}  // namespace

JudgementId put_judgement(Store& store, const std::string& description,
                          const std::string& finding) {
  const TextId bug = store.put_text(description);
  const TextId said = store.put_text(finding);
  const auto known =
      store.integer("SELECT id FROM judgements WHERE description = ? AND finding = ?", {bug, said});
  return JudgementId{
      known ? *known
            : store.insert("INSERT INTO judgements (description, finding) VALUES (?, ?)",
                           {bug, said})};
}

void put_judged(Store& store, JudgementId judgement, JobId job, std::size_t position) {
  store.execute(
      "INSERT OR REPLACE INTO judged SELECT ?, ?, description, id FROM judgements WHERE id = ?",
      {job, position, judgement});
}

void put_ruling(Store& store, JudgementId judgement, JobId job, std::optional<bool> same,
                const std::string& reason) {
  store.execute("UPDATE judgements SET job = ?, same = ?, reason = ? WHERE id = ?",
                {job, same, reason, judgement});
}

void drop_rulings(Store& store) {
  store.execute("UPDATE judgements SET job = NULL, same = NULL, reason = ''", {});
}

bool override_judgement(Store& store, JudgementId judgement, std::optional<bool> same) {
  return store
      .integer("UPDATE judgements SET override = ? WHERE id = ? RETURNING id", {same, judgement})
      .has_value();
}

bool is_overridden(Store& store, JudgementId judgement) {
  return store.integer("SELECT override FROM judgements WHERE id = ?", {judgement}).has_value();
}

void each_judgement(
    Store& store,
    const std::function<void(const Judgement&, const std::string&, const std::string&)>& visit) {
  store.each(
      "SELECT judgements.id, coalesce(override, same), override IS NOT NULL, reason, d.body, "
      "f.body "
      "FROM judgements JOIN texts d ON d.id = description JOIN texts f ON f.id = finding ORDER BY "
      "1",
      {}, [&](const Row& row) { visit(judgement_in(row), row.text(4), row.text(5)); });
}

Judged get_judged(Store& store) {
  Judged judged;
  store.each(
      "SELECT judgement, coalesce(override, same), override IS NOT NULL, reason, body, judged.job, "
      "position "
      "FROM judged JOIN judgements ON judgements.id = judgement JOIN texts ON texts.id = "
      "judged.description",
      {}, [&](const Row& row) {
        judged[row.text(4)][{row.as<JobId>(5), row.as<std::size_t>(6)}] = judgement_in(row);
      });
  return judged;
}

}  // namespace solassay::store
