#include "store/summaries.h"

#include <algorithm>
#include <map>

#include "store/sql.h"

namespace solassay::store {

JobSummaries::JobSummaries(Store& store, const Taxonomy& taxonomy)
    : jobs_(static_cast<std::size_t>(store.integer("SELECT max(id) FROM jobs", {}).value_or(0)) +
            1) {
  store.each("SELECT id, outcome, repaired, problem FROM jobs", {}, [&](const Row& row) {
    at(row).outcome = kOutcomes.parse(row.text(1));
    at(row).repaired = row.as<bool>(2);
    at(row).problem = row.text(3);
  });
  // A reply that came without its usage was billed all the same. One that was lost may not be.
  store.each(
      "SELECT job, seconds, "
      "cost * (cost_confirmed OR fault NOT IN ('transient', 'timeout', 'interrupted')), "
      "input_tokens, output_tokens, served_by, date(ended), "
      "coalesce(json_array_length(tool_use, '$.calls'), 0), lacked_tools "
      "FROM attempts WHERE job IS NOT NULL ORDER BY id",
      {}, [&](const Row& row) {
        JobSummary& job = at(row);
        job.seconds = row.real(1);
        job.cost += row.real(2);
        job.input_tokens += row.integer(3);
        job.output_tokens += row.integer(4);
        job.served_by = &*names_.insert(row.text(5)).first;
        job.date = &*names_.insert(row.text(6)).first;
        job.tool_calls = row.as<std::size_t>(7);
        job.lacked_tools = row.as<bool>(8);
      });
  add_steps(store);

  store.each(
      "SELECT job, coalesce(overrides.defects, labels.defects), places FROM findings "
      "LEFT JOIN labels USING (job, position) LEFT JOIN overrides USING (claim) ORDER BY job, "
      "position",
      {}, [&](const Row& row) {
        const auto [defects, is_new] = labels_.try_emplace(row.text(1));
        for (const std::string& id : split(is_new ? defects->first : "", " ")) {
          if (const Defect* defect = taxonomy.find(id)) defects->second.push_back(defect);
        }
        at(row).findings.push_back({&defects->second, read_ranges(row.text(2))});
        std::ranges::copy(defects->second, std::back_inserter(at(row).defects));
      });
}

void JobSummaries::add_steps(Store& store) {
  store.each("SELECT job, step FROM steps", {}, [&](const Row& row) {
    JobSummary& job = at(row);
    const JobSummary& step = jobs_.at(row.as<std::size_t>(1));
    job.repaired = job.repaired || step.repaired;
    job.steps.push_back(row.as<JobId>(1));
    job.seconds = job.seconds.value_or(0) + step.seconds.value_or(0);
    job.cost += step.cost;
    job.input_tokens += step.input_tokens;
    job.output_tokens += step.output_tokens;
    if (job.served_by == nullptr) job.served_by = step.served_by;
    if (step.date != nullptr && (job.date == nullptr || *job.date < *step.date))
      job.date = step.date;
  });
  store.each(
      "SELECT job, status FROM leads "
      "UNION ALL SELECT job, 'tests ' || proof FROM leads WHERE proof != '' "
      "UNION ALL SELECT job, 'fix ' || proof_on_fix FROM leads WHERE proof_on_fix != ''",
      {},
      [&](const Row& row) { at(row).stage_results.push_back(&*names_.insert(row.text(1)).first); });
}

JobSummary& JobSummaries::at(const Row& row) { return jobs_.at(row.as<std::size_t>(0)); }

Totals totals_of(Store& store) {
  Totals totals;
  store.each(
      "SELECT total(cost), total(cost * (1 - cost_confirmed)), "
      "(SELECT count(*) FROM overrides) + (SELECT count(override) FROM judgements) "
      "FROM attempts",
      {}, [&](const Row& row) {
        totals.spent = row.real(0);
        totals.spent_unconfirmed = row.real(1);
        totals.overrides = row.as<std::size_t>(2);
      });
  return totals;
}

CallHistory history_of(Store& store, const std::set<JobId>& jobs) {
  CallHistory history;
  for (const JobId job : jobs) {
    store.each(
        "SELECT seconds, input_tokens, output_tokens, (SELECT total(length(CAST(body AS BLOB))) "
        "FROM jobs JOIN texts ON texts.id IN (system, user) WHERE jobs.id = job) + "
        "(SELECT total(length(conversations.body) + length(texts.body)) FROM conversations "
        "JOIN texts ON texts.id = json_extract(conversations.body, '$.tools') WHERE "
        "conversations.job = attempts.job) "
        "FROM attempts WHERE job = ? AND input_tokens > 0",
        {job}, [&](const Row& row) {
          ++history.calls;
          history.seconds += row.real(0);
          history.input_tokens += row.real(1);
          history.output_tokens += row.real(2);
          history.prompt_bytes += row.real(3);
        });
  }
  return history;
}

}  // namespace solassay::store
