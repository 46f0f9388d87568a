#include <fmt/core.h>
#include <algorithm>

#include "base/error.h"
#include "bench/score/results.h"

namespace solassay::bench::score {
namespace {

template <class Entry>
void add_new(std::vector<Entry>& entries, const std::vector<Entry>& more) {
  for (const Entry& entry : more) {
    if (std::ranges::count(entries, entry.id, &Entry::id) == 0) entries.push_back(entry);
  }
}

// A gap between two runs may come from how they were scored, and not from their auditors.
void note_differences(Results& all, const Results& run) {
  const auto note = [&](std::string_view what) {
    all.notes.push_back(fmt::format("{} and {} differ in their {}, which can move scores.",
                                    all.runs.front().name, run.runs.front().name, what));
  };
  const auto classifier = [](store::Facts facts) {
    return facts["method"] + " " + facts["embedder"] + " " + facts["model"];
  };
  if (classifier(all.classifier) != classifier(run.classifier)) note("classifier");
  if (all.design.judge != run.design.judge) note("judge");
  for (const ExperimentEntry& own : run.design.experiments) {
    const auto other = std::ranges::find(all.design.experiments, own.id, &ExperimentEntry::id);
    if (other != all.design.experiments.end() &&
        (other->prompt_hash != own.prompt_hash || other->level != own.level))
      note("experiment " + own.id);
  }
}

}  // namespace

std::vector<Pair> shared_pairs(const std::vector<Design>& designs) {
  std::vector<Pair> pairs = designs.front().pairs;
  for (const Design& design : designs) {
    const std::vector<std::optional<std::size_t>> found = find_pairs(pairs, design.pairs);
    std::vector<Pair> kept;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (found[i]) kept.push_back(std::move(pairs[i]));
    }
    pairs = std::move(kept);
  }
  if (pairs.empty()) {
    throw Error("the runs share no pair with the same name, defect and code",
                "report on each by itself, or run both on one suite with one `--seed`");
  }
  return pairs;
}

Results side_by_side(std::vector<Results> runs) {
  for (std::size_t i = 0; i < runs.size() && runs.size() > 1; ++i) {
    for (std::vector<Row>* rows : {&runs[i].rows, &runs[i].slither}) {
      for (Row& row : *rows) {
        row.run = i;
        row.run_name = runs[i].runs.front().name;
      }
    }
  }
  Results all = std::move(runs.front());
  for (std::size_t i = 1; i < runs.size(); ++i) {
    Results& run = runs[i];
    note_differences(all, run);
    add_new(all.design.auditors, run.design.auditors);
    add_new(all.design.experiments, run.design.experiments);
    std::ranges::move(run.rows, std::back_inserter(all.rows));
    std::ranges::move(run.slither, std::back_inserter(all.slither));
    std::ranges::move(run.notes, std::back_inserter(all.notes));
    all.runs.push_back(run.runs.front());
    all.overrides += run.overrides;
    all.spent += run.spent;
    all.spent_unconfirmed += run.spent_unconfirmed;
  }
  return all;
}

}  // namespace solassay::bench::score
