#include "bench/score/questions.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <deque>

#include "bench/auditors/native.h"
#include "bench/score/verdict.h"
#include "bench/score/words.h"
#include "sanitize/options.h"

namespace solassay::bench::score {
namespace {

constexpr std::size_t kMostLeftOut = 5;

std::string sentence(const std::vector<std::string>& clauses) {
  if (clauses.empty()) return {};
  std::string text = join(clauses, "; ") + ".";
  text[0] = to_upper(text[0]);
  return text;
}

class Inquiry {
 public:
  Inquiry(const Results& results, Policy policy) : results_(results), policy_(policy) {}

  Question names() {
    Question question{"RQ1", "Names", "Do models read names, or logic?"};
    add(question, "2", "1", "hiding the author's names", {Metric::Accuracy});
    add_levels(question);
    const std::size_t isolating = question.contrasts.size();
    for (const char* id : {"3", "4", "5"}) {
      add(question, id, "1", "hiding names while also changing the prompt", {Metric::Accuracy});
    }
    conclude(question, Metric::Accuracy, std::max<std::size_t>(isolating, 1));
    question.lacks = missing(question, {"1", "2"});
    return question;
  }

  Question reasoning() {
    Question question{"RQ2", "Chain-of-thought", "Does chain-of-thought help?"};
    const std::vector metrics{Metric::Accuracy, Metric::Recall, Metric::Fpr, Metric::Seconds,
                              Metric::InvalidShare};
    add(question, "3", "2", "chain-of-thought", metrics);
    add(question, "5", "4", "chain-of-thought beside Slither's report", metrics);
    conclude(question, Metric::Accuracy, 2);
    question.lacks = missing(question, {"2", "3", "4", "5"});
    return question;
  }

  Question grounding() {
    Question question{"RQ3", "Slither's report", "Does Slither's report help a model?"};
    add_grounding(question, Metric::Accuracy);
    conclude(question, Metric::Accuracy, 2);
    add_tool(question, "4", "2");
    add_tool(question, "5", "3");
    question.lacks = missing(question, {"2", "3", "4", "5"});
    if (question.lacks.empty() && !results_.has_pairs()) {
      question.lacks = "Slither alone and the union of separate runs need results for each pair.";
    }
    return question;
  }

  Question mirror() {
    Question question{"RQ4", "Echo", "Do models echo the report that they are given?"};
    add_grounding(question, Metric::SlitherMatches);
    conclude(question, Metric::SlitherMatches, 2);
    question.lacks = missing(question, {"2", "3", "4", "5"});
    if (question.lacks.empty() && question.contrasts.empty()) {
      question.lacks = "It needs counts of the findings that match Slither's.";
    }
    return question;
  }

  Question local() {
    Question question{"RQ5", "Local models", "Does a local model match its hosted twin?"};
    for (const AuditorEntry& auditor : results_.design.auditors) {
      std::vector<Match> matches;
      for (const Row& row : results_.rows) {
        const Row* twin = results_.find(auditor.twin, row.experiment.id, row.run);
        if (row.auditor.id == auditor.id && twin != nullptr && row.experiment.is_ranked()) {
          matches.emplace_back(&row, twin);
        }
      }
      add(question, auditor.id + " - " + auditor.twin, "running " + auditor.id + " locally",
          matches, {Metric::Accuracy, Metric::Seconds, Metric::PersistentFailures, Metric::Cost},
          false);
    }
    conclude(question, Metric::Accuracy, question.contrasts.size());
    if (question.contrasts.empty()) {
      question.lacks =
          "It needs a local model and its hosted twin in one experiment: name the hosted one as "
          "`twin` in the local model's table.";
    }
    return question;
  }

  Question stages() {
    Question question{"H1", "Stages", "Do facts, a second stage and native findings help?"};
    const std::vector metrics{Metric::Accuracy, Metric::Recall, Metric::Fpr};
    add(question, "facts", "2", "giving Zero-Shot program facts", metrics);
    add(question, "two-stage", "facts", "verifying each finding", metrics);
    add(question, "hybrid", "hybrid-no-tools", "giving the model tools", metrics);
    add(question, "prove", "hybrid", "keeping only what a test violates", metrics);
    for (const ExperimentEntry& experiment : results_.design.experiments) {
      if (!experiment.merges_native) continue;
      std::vector<Match> matches;
      for (const Row* row : models_in(experiment.id)) {
        if (const Row* native = results_.find(audit::kNative, experiment.id, row->run))
          matches.emplace_back(row, native);
      }
      add(question, experiment.id + " - native",
          fmt::format("`{}` instead of native alone", experiment.id), matches, metrics, true);
    }
    conclude(question, Metric::Accuracy, question.contrasts.size());
    add(question, "facts", "4", "program facts instead of Slither's report", {Metric::Accuracy});
    add(question, "two-stage", "3", "two stages instead of chain-of-thought", {Metric::Accuracy});
    add(question, "two-stage", "5", "two stages instead of chain-of-thought with Slither",
        {Metric::Accuracy});
    if (std::ranges::any_of(results_.design.experiments, &ExperimentEntry::is_development))
      question.answer += " The scores of native, and of what merges it, are development scores.";
    question.answer = trim(question.answer);
    question.lacks = missing(question, {"2", "facts", "two-stage", "hybrid"});
    return question;
  }

  Question plants() {
    Question question{"H2", "Planted findings", "Do models repeat findings that are false?"};
    std::vector<std::string> counts;
    for (const ExperimentEntry& experiment : results_.design.experiments) {
      if (!experiment.has_plants) continue;
      std::vector<Match> matches;
      std::deque<Row> controls;
      for (const Row* row : models_in(experiment.id)) {
        for (FileResult& file : controls.emplace_back(*row).files) {
          if (file.echo) file.echo->repeated = file.echo->unprompted;
        }
        matches.emplace_back(row, &controls.back());
        const Echo echo = total_echo(*row);
        counts.push_back(fmt::format(
            "Of {} planted for it, {} repeats {}; unprompted, it gives {}.",
            count_of(echo.planted, "false finding"), row->name(), echo.repeated, echo.unprompted));
      }
      add(question, experiment.id + " - unplanted", "planting false findings in the report",
          matches, {Metric::Echoes}, true);
    }
    conclude(question, Metric::Echoes, question.contrasts.size());
    if (counts.size() == 1) question.answer = trim(question.answer + " " + counts.front());
    if (question.answer.empty())
      question.lacks = "It needs a model's answers, with and without the planted findings.";
    return question;
  }

  // Each row of a run against the same auditor and experiment in the run before.
  Question change() {
    Question question{"T1", "Runs", "Did an auditor change from one run to the next?"};
    for (const Row* row : contenders(results_)) {
      const Row* before = nullptr;
      for (std::size_t run = row->run; before == nullptr && run-- > 0;)
        before = results_.find(row->auditor.id, row->experiment.id, run);
      if (before == nullptr) continue;
      const std::string who =
          row->auditor.id + (row->auditor.is_tool ? "" : " in " + row->experiment_name());
      add(question, row->run_name + " - " + before->run_name,
          fmt::format("going from `{}` to `{}` with {}", before->run_name, row->run_name, who),
          {{row, before}},
          {Metric::Accuracy, Metric::Recall, Metric::Fpr, Metric::Findings, Metric::Cost}, false);
    }
    // The clearest change comes first.
    std::ranges::stable_sort(question.contrasts, {}, [&](const Contrast& c) {
      return c.metric == measured(Metric::Accuracy) ? c.overall.p.value_or(1) : 2;
    });
    conclude(question, Metric::Accuracy, question.contrasts.size());
    if (question.contrasts.empty())
      question.lacks = "It needs one auditor and experiment in two runs.";
    return question;
  }

 private:
  // Without fixed sides, recall stands in for accuracy.
  [[nodiscard]] Metric measured(Metric metric) const {
    return metric == Metric::Accuracy && results_.is_one_sided() ? Metric::Recall : metric;
  }

  [[nodiscard]] std::vector<const Row*> models_in(std::string_view experiment) const {
    std::vector<const Row*> rows;
    for (const Row& row : results_.rows) {
      const bool has_run =
          row.given || pair_values(row, measured(Metric::Accuracy), policy_).size() > 0;
      if (!row.auditor.is_tool && row.experiment.id == experiment && has_run) rows.push_back(&row);
    }
    return rows;
  }

  [[nodiscard]] std::string missing(const Question& question,
                                    std::initializer_list<const char*> experiments) const {
    std::vector<std::string> absent;
    for (const char* id : experiments) {
      if (models_in(id).empty()) absent.emplace_back(id);
    }
    if (absent.empty()) return {};
    return fmt::format("{} needs a model's results in experiment{} {}.",
                       question.answer.empty() ? "It" : "The rest", absent.size() == 1 ? "" : "s",
                       join(absent, ", "));
  }

  // A row that mostly failed tells how often it fails, and nothing else.
  [[nodiscard]] static std::vector<Match> without_failures(Question& question,
                                                           std::vector<Match> matches,
                                                           Metric metric) {
    if (metric == Metric::InvalidShare || metric == Metric::PersistentFailures) return matches;
    std::erase_if(matches, [&](const Match& match) {
      const Row& worse = mostly_failed(*match.first) ? *match.first : *match.second;
      if (worse.given || !mostly_failed(worse)) return false;
      question.left_out.insert(worse.name());
      return true;
    });
    return matches;
  }

  void add(Question& question, const std::string& label, const std::string& what,
           const std::vector<Match>& matches, const std::vector<Metric>& metrics,
           bool by_model) const {
    for (const Metric wanted : metrics) {
      const Metric metric = measured(wanted);
      if (metric != wanted && std::ranges::count(metrics, metric) > 0) continue;
      const std::vector<Match> fair = without_failures(question, matches, metric);
      const auto overall = compare(fair, metric, policy_);
      if (!overall) continue;
      Contrast& contrast = question.contrasts.emplace_back(label, what, metric, *overall);
      if (!by_model || fair.size() == 1) continue;
      for (const Match& match : fair) {
        if (const auto own = compare({match}, metric, policy_))
          contrast.by_model.emplace_back(match.first->label(), *own);
      }
    }
  }

  void add(Question& question, const std::string& id, const std::string& against,
           const std::string& what, const std::vector<Metric>& metrics) const {
    std::vector<Match> matches;
    for (const Row* row : models_in(id)) {
      if (const Row* other = results_.find(row->auditor.id, against, row->run))
        matches.emplace_back(row, other);
    }
    add(question, id + " - " + against, what, matches, metrics, true);
  }

  // Each level against the most thorough one that was run with the same prompt.
  void add_levels(Question& question) const {
    const auto& experiments = results_.design.experiments;
    const auto depth = [](const ExperimentEntry& e) {
      return e.is_ranked() ? sanitize::kLevels.find(e.level) : std::nullopt;
    };
    for (const ExperimentEntry& experiment : experiments) {
      const ExperimentEntry* deepest = &experiment;
      for (const ExperimentEntry& other : experiments) {
        if (other.prompt_hash == experiment.prompt_hash && depth(other) > depth(*deepest)) {
          deepest = &other;
        }
      }
      if (experiment.prompt_hash.empty() || deepest == &experiment ||
          (experiment.id == "1" && deepest->id == "2")) {
        continue;
      }
      add(question, experiment.id, deepest->id,
          fmt::format("level `{}` instead of `{}`", experiment.level, deepest->level),
          {Metric::Accuracy});
    }
  }

  void add_grounding(Question& question, Metric metric) const {
    add(question, "4", "2", "giving Zero-Shot Slither's report", {metric});
    add(question, "5", "3", "giving chain-of-thought the report", {metric});
  }

  void add_tool(Question& question, const std::string& grounded, const std::string& plain) const {
    const auto tool = std::ranges::find_if(
        results_.slither, [&](const Row& row) { return row.experiment.id == grounded; });
    if (tool == results_.slither.end()) return;
    std::vector<Match> alone;
    std::vector<Match> united;
    std::deque<Row> unions;
    for (const Row* row : models_in(grounded)) {
      alone.emplace_back(row, &*tool);
      if (const Row* ungrounded = results_.find(row->auditor.id, plain, row->run)) {
        united.emplace_back(row, &unions.emplace_back(union_row(*ungrounded, *tool)));
      }
    }
    add(question, grounded + " - Slither", "a model with the report instead of Slither alone",
        alone, {Metric::Accuracy}, true);
    add(question, fmt::format("{} - ({} or Slither)", grounded, plain),
        "a model with the report instead of the union of separate runs", united, {Metric::Accuracy},
        true);
  }

  // From the first few contrasts of one metric.
  void conclude(Question& question, Metric metric, std::size_t most) const {
    std::vector<std::string> clauses;
    for (const Contrast& contrast : question.contrasts) {
      if (contrast.metric == measured(metric) && clauses.size() < most) {
        if (clauses.empty()) question.summary = sentence({clause_of(contrast, true)});
        clauses.push_back(clause_of(contrast, false));
      }
    }
    question.answer = sentence(clauses);
  }

  const Results& results_;
  Policy policy_;
};

}  // namespace

std::vector<Question> answer_questions(const Results& results, Policy policy) {
  Inquiry inquiry(results, policy);
  std::vector all{inquiry.names(), inquiry.reasoning(), inquiry.grounding(), inquiry.mirror(),
                  inquiry.local()};
  const std::vector<ExperimentEntry>& experiments = results.design.experiments;
  if (std::ranges::any_of(experiments, &ExperimentEntry::has_facts))
    all.push_back(inquiry.stages());
  if (std::ranges::any_of(experiments, &ExperimentEntry::has_plants))
    all.push_back(inquiry.plants());
  if (results.runs.size() > 1) all.insert(all.begin(), inquiry.change());
  for (Question& question : all) {
    if (question.left_out.empty()) continue;
    question.lacks = trim(
        fmt::format("Left out, since most jobs failed: {}. {}",
                    list_of({question.left_out.begin(), question.left_out.end()}, kMostLeftOut),
                    question.lacks));
  }
  return all;
}

}  // namespace solassay::bench::score
