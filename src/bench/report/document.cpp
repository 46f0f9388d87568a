#include "bench/report/document.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/hash.h"
#include "bench/report/groups.h"
#include "bench/report/tables.h"
#include "bench/score/words.h"

namespace solassay::bench::report {
namespace {

std::string fact(const store::Facts& facts, const std::string& key) {
  const auto found = facts.find(key);
  return found == facts.end() ? "" : found->second;
}

std::vector<std::string> method_notes(const Report& report) {
  const score::Results& results = report.results;
  const Design& design = results.design;
  std::vector<std::string> notes = run_notes(report);
  if (!results.has_pairs()) return notes;
  if (const std::string method = fact(results.classifier, "method"); !method.empty()) {
    const std::string embedder = fact(results.classifier, "embedder");
    const std::string model = fact(results.classifier, "model");
    notes.push_back(fmt::format("Findings were classified by the {} method{}{}.", method,
                                embedder == "built-in" ? "" : ", with the embedder " + embedder,
                                model.empty() ? "" : ", with " + model));
  }
  if (!design.judge.empty())
    notes.push_back(fmt::format(
        "On pairs with a description, {} judged whether a finding is that bug.", design.judge));
  if (const std::vector<std::size_t>& clusters = results.rows.front().clusters; !clusters.empty()) {
    notes.push_back(
        fmt::format("The pairs fall into {}, and tests and intervals take each as one unit.",
                    count_of(std::set(clusters.begin(), clusters.end()).size(), "cluster")));
  }
  const auto mislabelled = static_cast<std::size_t>(
      std::ranges::count_if(design.pairs, [](const Pair& pair) { return !pair.erratum.empty(); }));
  if (mislabelled > 0) {
    notes.push_back(
        fmt::format("The suite's errata call {} mislabelled. `solassay report "
                    "--without-mislabelled` leaves them out.",
                    count_of(mislabelled, "pair")));
  }
  if (results.spent > 0)
    notes.push_back(fmt::format("All calls in this store cost ${:.4f}.", results.spent));
  if (results.spent_unconfirmed > 0) {
    notes.back() +=
        fmt::format(" Of that, ${:.4f} is the worst case of calls whose usage is unknown.",
                    results.spent_unconfirmed);
  }
  return notes;
}

Table experiment_table(const Design& design) {
  Table table{.title = "Experiments",
              .columns = {"Id", "Title", "Sanitising", "Grounding", "Prompt hash"},
              .text_columns = 5};
  for (const ExperimentEntry& e : design.experiments) {
    table.rows.push_back({{e.id},
                          {e.title},
                          {e.level},
                          {e.grounded ? "Slither" : (e.has_facts ? "facts" : "none")},
                          {e.prompt_hash.substr(0, 12)}});
  }
  return table;
}

Table auditor_table(const score::Results& results) {
  Table table{
      .title = "Auditors",
      .note = fmt::format("solassay {}; suite hash {:.12}; taxonomy hash {:.12}.",
                          results.design.version, results.design.suite_hash,
                          hash_of({results.design.taxonomy})),
      .columns = {"Auditor", "Answered as", "Version", "Digest", "Quantisation", "Price", "Date"},
      .text_columns = 7};
  for (const AuditorEntry& auditor : results.design.auditors) {
    std::string date;
    std::set<std::string> names;
    for (const score::Row& row : results.rows) {
      if (row.auditor.id != auditor.id) continue;
      names.insert(row.served_by.begin(), row.served_by.end());
      date = std::max(date, row.date);
    }
    const store::Facts& facts = auditor.facts;
    table.rows.push_back({{auditor.id},
                          {shorten(join({names.begin(), names.end()}, ", "), 200)},
                          {fact(facts, auditor.is_tool ? "version" : "server_version")},
                          {fact(facts, "digest").substr(0, 12)},
                          {fact(facts, "quantisation")},
                          {fact(facts, "price") + " " + fact(facts, "priced")},
                          {date}});
  }
  return table;
}

Section question_section(const score::Question& question, Depth depth) {
  Section section{.id = lower(question.id),
                  .title = fmt::format("{} ({})", question.title, question.id),
                  .topic = question.topic};
  section.paragraphs = {question.answer, question.lacks};
  section.tables.push_back(contrast_table(question));
  if (depth == Depth::Full) section.tables.push_back(model_contrast_table(question));
  return section;
}

}  // namespace

std::vector<std::string> run_notes(const Report& report) {
  const score::Results& results = report.results;
  const Design& design = results.design;
  if (!results.has_pairs()) return {fmt::format("From the counts in {}.", design.suite)};
  std::vector<std::string> runs;
  runs.reserve(results.runs.size());
  for (const score::Run& run : results.runs)
    runs.push_back(fmt::format("{} ({}{}{})", run.name, run.date, run.date.empty() ? "" : ", ",
                               count_of(run.pairs, "pair")));
  const std::string& date = results.runs.front().date;
  const std::string pairs = count_of(design.pairs.size(), "pair");
  std::vector<std::string> notes{
      runs.size() > 1
          ? fmt::format("The runs {} are scored on the {} that they share, under the {} policy.",
                        score::list_of(runs, runs.size()), pairs, score::kPolicies[report.policy])
          : fmt::format("Suite {}: {}, {}, under the {} policy{}.", design.suite, pairs,
                        count_of(design.repeats, "repeat"), score::kPolicies[report.policy],
                        date.empty() ? "" : ", run on " + date)};
  if (results.overrides > 0)
    notes.push_back(fmt::format("The user overrode {}.", count_of(results.overrides, "label")));
  if (results.left_out > 0)
    notes.push_back(
        fmt::format("Left out as mislabelled: {}.", count_of(results.left_out, "pair")));
  if (const std::string note = fact(results.classifier, "note"); !note.empty())
    notes.push_back(note);
  notes.insert(notes.end(), results.notes.begin(), results.notes.end());
  return notes;
}

Document compose(const Report& report, Depth depth) {
  const bool full = depth == Depth::Full;
  const bool has_pairs = report.results.has_pairs();
  Section verdict{.id = "verdict",
                  .title = "Verdict",
                  .lead = report.verdict.headline,
                  .paragraphs = report.verdict.remarks};
  verdict.tables.push_back(leaderboard_table(report));

  Section scores{.id = "scores", .title = "Scores"};
  for (const score::Policy policy : report.policies()) {
    scores.tables.push_back(score_table(report, policy, depth));
  }
  scores.tables.push_back(reliability_table(report));
  scores.tables.push_back(failure_table(report));
  for (const StageCount::Kind kind :
       {StageCount::Kind::Verification, StageCount::Kind::Test, StageCount::Kind::Plant})
    scores.tables.push_back(stage_table(report, kind));
  if (has_pairs && full && !report.results.is_one_sided())
    scores.tables.push_back(pair_table(report));

  Document document{std::move(verdict), std::move(scores)};
  if (full && !categories(report.results).empty()) {
    document.push_back({.id = "categories",
                        .title = "Categories",
                        .tables = {heat_table(report), subcategory_table(report)}});
  }
  for (const score::Question& question : report.questions) {
    document.push_back(question_section(question, depth));
  }

  Section& method = document.emplace_back("method", "Method", "", method_notes(report));
  if (has_pairs && full) {
    method.paragraphs.emplace_back(
        "The pair is the unit, and repeats are averaged within it. Differences have a sign-flip "
        "test and a bootstrap interval; recall and FPR of one model on one repeat have McNemar's "
        "exact test and Wilson intervals. The questions' p-values are not adjusted, but a model is "
        "named as showing an effect only after Holm's adjustment over the models.");
    method.tables = {experiment_table(report.results.design), auditor_table(report.results)};
  }
  for (Section& section : document) {
    std::erase(section.paragraphs, "");
    std::erase_if(section.tables, [](const Table& table) { return table.rows.empty(); });
  }
  return document;
}

}  // namespace solassay::bench::report
