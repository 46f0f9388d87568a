#include "bench/report/data.h"

#include <nlohmann/json.hpp>

#include "base/csv.h"
#include "base/hash.h"
#include "base/json.h"
#include "bench/report/groups.h"
#include "bench/report/stage_counts.h"

namespace solassay::bench::report {
namespace {

using score::Counts;
using score::Metric;
using score::Policy;
using score::Row;
using solassay::or_null;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

void add_interval(Json& object, const std::string& name, std::optional<score::Interval> interval) {
  object[name + "low"] = interval ? Json(interval->low) : Json();
  object[name + "high"] = interval ? Json(interval->high) : Json();
}

Json bar_json(std::optional<score::Bar> bar) { return bar ? Json(score::kBars[*bar]) : Json(); }

Json scores(const Counts& counts) {
  return {{"tp", counts.tp},
          {"fp", counts.fp},
          {"tn", counts.tn},
          {"fn", counts.fn},
          {"failed", counts.failed},
          {"pending", counts.pending},
          {"recall", or_null(score::recall(counts))},
          {"fpr", or_null(score::fpr(counts))},
          {"balanced_accuracy", or_null(score::balanced_accuracy(counts))},
          {"precision", or_null(score::precision(counts))},
          {"f0_5", or_null(score::f_score(counts, 0.5))},
          {"f1", or_null(score::f_score(counts, 1))},
          {"f2", or_null(score::f_score(counts, 2))}};
}

Json reliability(const score::Reliability& sum) {
  return {{"timeouts", or_null(sum.timeouts)},
          {"truncated", or_null(sum.truncated)},
          {"invalid", or_null(sum.invalid)},
          {"refused", or_null(sum.refused)},
          {"errors", or_null(sum.errors)},
          {"repaired", or_null(sum.repaired)},
          {"detections", or_null(sum.detections)},
          {"findings_per_case", or_null(sum.findings_per_case)},
          {"slither_matches", or_null(sum.slither_matches)},
          {"mean_ms", or_null(sum.mean_ms)},
          {"cost", or_null(sum.cost)},
          {"input_tokens", or_null(sum.input_tokens)},
          {"output_tokens", or_null(sum.output_tokens)}};
}

Json row_json(const Report& report, const Row& row, Policy policy) {
  Json out = {{"model", row.auditor.id},
              {"experiment", row.experiment.id},
              {"policy", score::kPolicies[policy]}};
  out.update(scores(score::count(row, policy)));
  out.update(reliability(row.reliability));
  out["findings_per_true_bug"] = or_null(score::findings_per_true_bug(row));
  out["cost_per_true_bug"] = or_null(score::cost_per_true_bug(row));
  for (const Metric metric : {Metric::Accuracy, Metric::Recall, Metric::Fpr}) {
    add_interval(out, score::kMetrics[metric] + "_", score::interval(row, metric, policy));
  }
  out["kind"] = row.auditor.is_tool ? "tool" : "model";
  out["level"] = or_null(row.experiment.level);
  out["ranked"] = row.experiment.is_ranked();
  out["development"] = row.has_development_scores();
  out["barred"] = bar_json(score::bar_of(row));
  if (row.given) return out;

  const score::PairCounts pairs = score::count_pairs(row, policy);
  out.update({{"both_right", pairs.both_right},
              {"both_flagged", pairs.both_flagged},
              {"both_cleared", pairs.both_cleared},
              {"reversed", pairs.reversed},
              {"pairs_failed", pairs.failed},
              {"unique", score::unique_finds(report.results, row).size()},
              {"repeats", row.repeats},
              {"flip_rate", or_null(score::flip_rate(row))},
              {"served_by", row.served_by},
              {"commonest_failure", or_null(score::commonest_failure(row).text)},
              {"tool_calls", row.reliability.tool_calls},
              {"lacked_tools", row.reliability.lacked_tools},
              {"date", or_null(row.date)},
              {"run", or_null(row.run_name)}});
  for (const StageCount& stage : stage_counts_of(row)) out[stage.key] = or_null(stage.count);
  return out;
}

Json rows_json(const Report& report, bool with_groups) {
  const std::vector<Group> by_category = categories(report.results);
  const std::vector<Group> by_defect = subcategories(report.results);
  Json rows = Json::array();
  for (const Row& row : report.results.rows) {
    for (const Policy policy : {Policy::Strict, Policy::Paper}) {
      if (row.given && policy == Policy::Strict) continue;
      Json out = row_json(report, row, policy);
      for (const auto& [key, groups] :
           {std::pair{"categories", &by_category}, {"subcategories", &by_defect}}) {
        if (!with_groups) break;
        for (const Group& group : *groups) {
          out[key][group.id] = scores(score::count(row, policy, group.pairs));
        }
      }
      rows.push_back(std::move(out));
    }
  }
  return rows;
}

Json baselines_json(const Report& report) {
  Json out = Json::array();
  for (const Row& row : baselines(report)) {
    Json entry = {{"model", row.auditor.id}, {"policy", score::kPolicies[report.policy]}};
    entry.update(scores(score::count(row, report.policy)));
    out.push_back(std::move(entry));
  }
  return out;
}

Json reference(const Row* row) {
  if (row == nullptr) return nullptr;
  Json out = {{"model", row->auditor.id}, {"experiment", row->experiment.id}};
  if (!row->run_name.empty()) out["run"] = row->run_name;
  return out;
}

Json verdict_json(const score::Verdict& verdict) {
  Json tied = Json::array();
  Json board = Json::array();
  for (const score::Standing& standing : verdict.leaderboard) {
    if (standing.tied_for_best) tied.push_back(reference(standing.row));
    Json entry = reference(standing.row);
    entry.update({{"balanced_accuracy", standing.accuracy},
                  {"p_against_best", or_null(standing.p_against_best)},
                  {"p_against_chance", or_null(standing.p_against_chance)},
                  {"beats_chance", standing.beats_chance},
                  {"beats_static", standing.beats_static},
                  {"noisier", standing.is_noisier},
                  {"barred", bar_json(standing.bar)}});
    add_interval(entry, "", standing.interval);
    board.push_back(std::move(entry));
  }
  return {{"headline", verdict.headline},
          {"remarks", verdict.remarks},
          {"recommended",
           verdict.recommended == nullptr ? Json() : Json(verdict.recommended->auditor.id)},
          {"recommended_row", reference(verdict.recommended)},
          {"pairs_needed", verdict.need ? Json(verdict.need->pairs) : Json()},
          {"for_gap", verdict.need ? Json(verdict.need->gap) : Json()},
          {"winner", reference(verdict.winner)},
          {"tied", std::move(tied)},
          {"cheapest", reference(verdict.cheapest)},
          {"fastest", reference(verdict.fastest)},
          {"static_baseline", reference(verdict.static_baseline)},
          {"detectable_gap", or_null(verdict.detectable_gap)},
          {"leaderboard", std::move(board)}};
}

Json difference_json(Json out, const score::Difference& difference) {
  out.update({{"value", difference.value},
              {"against", difference.against},
              {"delta", difference.delta()},
              {"p", or_null(difference.p)},
              {"pairs", difference.pairs}});
  add_interval(out, "", difference.interval);
  return out;
}

Json question_json(const score::Question& question) {
  Json contrasts = Json::array();
  for (const score::Contrast& contrast : question.contrasts) {
    Json entry =
        difference_json({{"label", contrast.label}, {"metric", score::kMetrics[contrast.metric]}},
                        contrast.overall);
    entry["by_model"] = Json::array();
    for (const auto& [model, difference] : contrast.by_model) {
      entry["by_model"].push_back(difference_json({{"model", model}}, difference));
    }
    contrasts.push_back(std::move(entry));
  }
  return {{"id", question.id},
          {"title", question.title},
          {"answer", or_null(question.answer)},
          {"lacks", or_null(question.lacks)},
          {"contrasts", std::move(contrasts)}};
}

Json study_json(const score::Results& results) {
  const Design& design = results.design;
  Json auditors = Json::array();
  for (const AuditorEntry& auditor : design.auditors) {
    auditors.push_back(
        {{"id", auditor.id}, {"local", auditor.is_local}, {"twin", or_null(auditor.twin)}});
    auditors.back().update(Json(auditor.facts));
  }
  Json experiments = Json::array();
  for (const ExperimentEntry& experiment : design.experiments) {
    experiments.push_back({{"id", experiment.id},
                           {"title", experiment.title},
                           {"level", experiment.level},
                           {"grounded", experiment.grounded},
                           {"facts", experiment.has_facts},
                           {"verifies", experiment.verifies},
                           {"native", experiment.merges_native},
                           {"proves", experiment.proves},
                           {"plants", experiment.has_plants},
                           {"prompt_hash", experiment.prompt_hash}});
  }
  return {{"solassay", design.version},
          {"suite", design.suite},
          {"suite_hash", design.suite_hash},
          {"taxonomy_hash", hash_of({design.taxonomy})},
          {"pairs", design.pairs.size()},
          {"mislabelled_left_out", results.left_out},
          {"repeats", design.repeats},
          {"seed", design.seed},
          {"judge", or_null(design.judge)},
          {"auditors", std::move(auditors)},
          {"experiments", std::move(experiments)}};
}

// The first row also gives the header.
void add_csv_row(std::string& out, const Json& row) {
  std::vector<std::string> names;
  std::vector<std::string> cells;
  for (const auto& field : row.items()) {
    const Json& value = field.value();
    if (value.is_structured()) continue;
    names.push_back(field.key());
    cells.push_back(value.is_string() || value.is_null() ? printable(string_of(value))
                                                         : to_text(value));
  }
  if (out.empty()) out = csv_line(names);
  out += csv_line(cells);
}

std::string result_of(const score::FileResult& file, bool positive, Policy policy) {
  if (file.outcome == Outcome::Pending) return "pending";
  if (is_failure(file.outcome) && policy == Policy::Strict) return "failed";
  return std::string(file.flagged == positive ? "t" : "f") + (file.flagged ? "p" : "n");
}

Json case_json(const score::Results& results, const Row& row, std::size_t index, Policy policy) {
  const score::FileResult& file = row.files[index];
  const Pair& pair = results.design.pairs[index / row.repeats / 2];
  const bool positive = index / row.repeats % 2 == 0;
  const bool answered = file.outcome == Outcome::Answered;
  return {
      {"run", results.runs.front().name},
      {"date", or_null(row.date)},
      {"model", row.auditor.id},
      {"kind", row.auditor.is_tool ? "tool" : "model"},
      {"experiment", row.experiment.id},
      {"level", row.experiment.level},
      {"pair", pair.id},
      {"defect", or_null(pair.defect)},
      {"cluster", or_null(pair.cluster)},
      {"side", positive ? "positive" : "negative"},
      {"repeat", (index % row.repeats) + 1},
      {"outcome", kOutcomes[file.outcome]},
      {"flagged", answered ? Json(file.flagged) : Json()},
      {"result", result_of(file, positive, policy)},
      {"findings", answered ? Json(file.detections) : Json()},
      {"seconds", or_null(file.seconds)},
      {"cost", row.reliability.cost && file.outcome != Outcome::Pending ? Json(file.cost) : Json()},
      {"problem", or_null(file.problem)}};
}

}  // namespace

std::string to_json(const Report& report) {
  const score::Results& results = report.results;
  Json out = {{"version", 1},
              {"complete", results.pending() == 0},
              {"policy", score::kPolicies[report.policy]},
              {"verdict", verdict_json(report.verdict)},
              {"questions", Json::array()}};
  for (const score::Question& question : report.questions) {
    out["questions"].push_back(question_json(question));
  }
  if (results.has_pairs()) {
    out["classifier"] = results.classifier;
    out["overrides"] = results.overrides;
    out["spent"] = results.spent;
    out["spent_unconfirmed"] = results.spent_unconfirmed;
    out["study"] = study_json(results);
    out["date"] = or_null(std::ranges::max(results.runs, {}, &score::Run::date).date);
    out["notes"] = results.notes;
    for (std::size_t i = 0; results.runs.size() > 1 && i < results.runs.size(); ++i) {
      const score::Run& run = results.runs[i];
      out["runs"].push_back(
          {{"name", run.name}, {"date", or_null(run.date)}, {"pairs", run.pairs}});
    }
  }
  out["baselines"] = baselines_json(report);
  out["rows"] = rows_json(report, true);
  return to_ascii(out, 1) + '\n';
}

std::string to_csv(const Report& report) {
  std::string out;
  for (const Json& row : rows_json(report, false)) add_csv_row(out, row);
  return out;
}

std::string to_cases(const std::vector<score::Results>& runs, Policy policy, bool as_csv) {
  std::string out;
  for (const score::Results& results : runs) {
    for (const Row* row : all_rows(results)) {
      for (std::size_t i = 0; i < row->files.size(); ++i) {
        if (!row->files[i].exists) continue;
        const Json line = case_json(results, *row, i, policy);
        if (as_csv) {
          add_csv_row(out, line);
        } else {
          out += to_ascii(line) + '\n';
        }
      }
    }
  }
  return out;
}

}  // namespace solassay::bench::report
