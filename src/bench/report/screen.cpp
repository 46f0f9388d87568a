#include "bench/report/screen.h"

#include <fmt/core.h>
#include <algorithm>
#include <set>

#include <map>
#include "base/text.h"
#include "bench/report/document.h"
#include "bench/report/groups.h"
#include "bench/report/plain.h"
#include "bench/report/tables.h"

namespace solassay::bench::report {
namespace {

using score::Row;

constexpr std::size_t kMostRows = 10;
constexpr std::size_t kMostFailures = 3;
constexpr std::size_t kBriefCauseBytes = 110;

// The leaderboard's order, and then the rows that it cannot place.
std::vector<const Row*> ranked_rows(const Report& report) {
  std::vector<const Row*> rows;
  rows.reserve(report.results.rows.size());
  for (const score::Standing& standing : report.verdict.leaderboard) rows.push_back(standing.row);
  for (const Row* row : shown_rows(report.results)) {
    const auto stands_for_it = [&](const Row* other) {
      return other == row || (row->auditor.is_tool && other->label() == row->label());
    };
    if (std::ranges::none_of(rows, stands_for_it)) rows.push_back(row);
  }
  if (report.results.is_one_sided())
    std::ranges::stable_sort(rows, std::greater{}, [&](const Row* row) {
      return score::recall(score::count(*row, report.policy));
    });
  std::ranges::stable_partition(rows,
                                [&](const Row* row) { return row == report.verdict.recommended; });
  return rows;
}

std::string table_of(const Report& report) {
  std::vector<const Row*> rows = ranked_rows(report);
  const std::size_t all = rows.size();
  if (all > kMostRows) {
    std::set<std::string> seen;
    std::erase_if(rows, [&](const Row* row) { return !seen.insert(row->label()).second; });
    rows.resize(std::min(rows.size(), kMostRows));
  }
  std::string out = to_terminal(summary_table(report, rows));
  if (rows.size() < all)
    out += fmt::format("  Each auditor's best row. `--full` shows all {}.\n", all);
  if (const std::string note = strict_note(report.policy, rows); !note.empty())
    out += wrapped(note);
  return out;
}

std::string failures_of(const Report& report) {
  // Each auditor's cases, from all its experiments.
  std::map<std::string, Row> auditors;
  for (const Row* row : shown_rows(report.results))
    std::ranges::copy(row->files, std::back_inserter(auditors[row->label()].files));
  std::vector<std::pair<std::size_t, std::string>> lines;
  for (const auto& [name, row] : auditors) {
    const auto failed = static_cast<std::size_t>(
        std::ranges::count_if(row.files, is_failure, &score::FileResult::outcome));
    const auto waiting = static_cast<std::size_t>(
        std::ranges::count(row.files, Outcome::Pending, &score::FileResult::outcome));
    const score::Cause cause = score::commonest_failure(row);
    if (failed == 0) continue;
    lines.emplace_back(failed,
                       fmt::format("{} failed on {} of {}; {} with {}", name, failed,
                                   count_of(row.files.size() - waiting, "case"),
                                   cause.count == failed ? "all" : std::to_string(cause.count),
                                   shorten(cause.text, kBriefCauseBytes)));
  }
  std::ranges::stable_sort(lines, std::greater{}, &decltype(lines)::value_type::first);
  std::string out;
  for (std::size_t i = 0; i < lines.size() && i < kMostFailures; ++i)
    out += wrapped(lines[i].second);
  if (lines.size() > kMostFailures)
    out += fmt::format("`--full` has the failures of {}.\n",
                       count_of(lines.size() - kMostFailures, "more auditor"));
  return out;
}

}  // namespace

std::string to_screen(const Report& report) {
  std::string verdict = wrapped("Verdict: " + report.verdict.headline);
  for (const std::string& remark : report.verdict.remarks) verdict += wrapped("- " + remark, 2);
  std::string answers;
  for (const score::Question& question : report.questions) {
    if (!question.summary.empty()) answers += wrapped(question.summary);
  }
  std::vector<std::string> blocks{verdict, table_of(report), failures_of(report), answers,
                                  wrapped(join(run_notes(report), " "))};
  std::erase(blocks, "");
  return join(blocks, "\n");
}

}  // namespace solassay::bench::report
