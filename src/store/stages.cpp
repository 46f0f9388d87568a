#include "store/stages.h"

#include <fmt/format.h>

#include "base/text.h"
#include "store/sql.h"

namespace solassay::store {

void put_steps(Store& store, JobId job, const std::vector<Step>& steps) {
  for (std::size_t i = 0; i < steps.size(); ++i)
    store.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", {job, i, steps[i].job, steps[i].title});
}

std::vector<Step> get_steps(Store& store, JobId job) {
  std::vector<Step> steps;
  store.each("SELECT step, title FROM steps WHERE job = ? ORDER BY position", {job},
             [&](const Row& row) { steps.push_back({row.as<JobId>(0), row.text(1)}); });
  return steps;
}

void put_leads(Store& store, JobId job, const std::vector<LeadRecord>& leads) {
  for (std::size_t i = 0; i < leads.size(); ++i) {
    const LeadRecord& lead = leads[i];
    store.execute("INSERT INTO leads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  {job, i, lead.name, lead.function, lead.line, lead.status, lead.reason,
                   lead.proof, lead.proof_detail, lead.proof_on_fix});
  }
}

std::vector<LeadRecord> get_leads(Store& store, JobId job) {
  std::vector<LeadRecord> leads;
  store.each(
      "SELECT name, function, line, status, reason, proof, proof_detail, proof_on_fix FROM leads "
      "WHERE job = ? ORDER BY position",
      {job}, [&](const Row& row) {
        leads.push_back({row.text(0), row.text(1), row.as<std::size_t>(2), row.text(3), row.text(4),
                         row.text(5), row.text(6), row.text(7)});
      });
  return leads;
}

void put_line_numbers(Store& store, JobId job, const std::vector<std::uint32_t>& numbers) {
  store.execute("INSERT OR REPLACE INTO numberings VALUES (?, ?)",
                {job, fmt::format("{}", fmt::join(numbers, " "))});
}

std::vector<std::uint32_t> get_line_numbers(Store& store, JobId job) {
  std::vector<std::uint32_t> numbers;
  const auto text = store.text("SELECT numbers FROM numberings WHERE job = ?", {job});
  for (const std::string& number : split(text.value_or(""), " "))
    numbers.push_back(static_cast<std::uint32_t>(parse_number(number).value_or(0)));
  return numbers;
}

std::size_t count_stage_calls(Store& store) {
  return static_cast<std::size_t>(
      store.integer("SELECT count(*) FROM attempts WHERE job IN (SELECT job FROM numberings)", {})
          .value_or(0));
}

}  // namespace solassay::store
