#include "bench/runner.h"

#include <fmt/core.h>
#include <algorithm>
#include <unordered_set>

#include "base/embedded.h"
#include "base/limits.h"
#include "base/version.h"
#include "bench/auditors/native.h"
#include "bench/classify/references.h"
#include "bench/judge.h"
#include "bench/labels.h"
#include "bench/plan.h"
#include "jobs/preflight.h"
#include "jobs/worker.h"
#include "llm/exchange.h"

namespace solassay::bench {
namespace {

AuditorEntry entry_of(store::Store& store, const jobs::Candidate& candidate) {
  const llm::Model& model = candidate.model;
  store::Facts facts = jobs::served_facts(store, model);
  facts["provider"] = model.provider.name;
  facts["request"] =
      llm::request_outline(model, {.schema = jobs::reply_schema(model, candidate.bounds)});
  if (model.price) {
    facts["price"] = fmt::format("{}/{}", model.price->input, model.price->output);
    if (!candidate.priced.empty()) facts["priced"] = candidate.priced;
  }
  if (!candidate.retired.empty()) facts["retired"] = candidate.retired;
  return {.id = model.id,
          .is_local = model.is_local(),
          .cost_known = model.billed_at().has_value(),
          .twin = candidate.twin,
          .facts = std::move(facts)};
}

// Whether the user's own phrasings or map of checks need category 11.
bool names_protocol_defect(const Study& study) {
  const auto has_one = [](const TextFile& file) {
    return contains(file.text, "[11") || contains(file.text, "\"11");
  };
  return std::ranges::any_of(study.classifier.phrasings, has_one) ||
         (study.own_slither_map && has_one(*study.own_slither_map));
}

// Whether the rules were developed on it: the study's suite, a bundled one, or mutants, which the
// same analyses choose.
bool is_known(const Suite& suite) {
  const std::string study = embedded("study-pairs.csv").text;
  const std::string bundled =
      embedded("suite/pairs.csv").text + embedded("protocol-suite/pairs.csv").text;
  return std::ranges::any_of(suite.pairs, [&](const Pair& pair) {
    return pair.columns.contains(std::string(kMutationColumn)) ||
           contains(study, "," + pair.id + ",") || contains(bundled, "," + pair.positive + ",");
  });
}

Design design_of(store::Store& store, const Study& study, const ReadSuite& read,
                 const Programs& programs) {
  const Suite& suite = read.suite;
  Design design{.version = std::string(program_version()),
                .suite = suite.name(),
                .suite_hash = read.cases.suite_hash,
                .taxonomy = study.taxonomy.text,
                .slither_map = study.slither_map().text,
                .repeats = study.repeats,
                .seed = study.seed,
                .pairs = suite.pairs,
                .judge = study.judge ? study.judge->model.id : "",
                .excluded = study.excluded};
  for (std::size_t i = 0; i < design.pairs.size(); ++i)
    design.pairs[i].hash = read.cases.pair_hashes[i];
  for (const jobs::Candidate& candidate : study.models) {
    design.auditors.push_back(entry_of(store, candidate));
  }
  for (const Tool& tool : study.tools) {
    AuditorEntry& entry = design.auditors.emplace_back(
        AuditorEntry{.id = tool.name, .is_tool = true, .rules = tool.rules});
    if (tool.name == audit::kNative) {
      entry.facts["version"] = design.version;
      if (suite.is_known) entry.facts["scores"] = "development";
    } else if (tool.name == kSlither) {
      entry.facts["version"] = programs.slither.value().version();
    } else {
      const std::string& version = programs.commands.at(tool.name).version();
      entry.facts["version"] = shorten(version.substr(0, version.find('\n')), 100);
      // A command may call a paid service.
      entry.cost_known = tool.is_solidity_only;
    }
  }
  for (const review::Experiment& experiment : study.experiments) {
    design.experiments.push_back(
        {experiment.id, experiment.title, sanitize::kLevels[experiment.level],
         experiment.prompt_hash(), experiment.is_grounded(), experiment.uses("facts"),
         experiment.verifies(), experiment.merges_native, experiment.proves(),
         experiment.plants > 0, experiment.merges_native && suite.is_known});
  }
  return design;
}

// Without a judge, a pair that has no subcategory counts any finding at its place. Only a fixed
// side shows what such a hit is worth.
void check_labels(const Study& study, const Suite& suite) {
  if (study.judge && std::ranges::all_of(suite.pairs, &std::string::empty, &Pair::description))
    throw Error("no pair has a description for the judge to go by",
                "add the column `description`, or leave out `--judge`");
  for (const Pair& pair : suite.pairs) {
    if (study.judge || !pair.defect.empty() || (pair.has_place() && !pair.negative.empty()))
      continue;
    throw Error(pair.where,
                fmt::format("only a judge can tell whether a finding is the bug of `{}`", pair.id),
                "add `--judge PROVIDER/NAME`, or fill in its `defect`");
  }
}

void check_language(const Study& study, const Pair& pair, Language language) {
  const auto refuse = [&](const std::string& who, const char* remedy) {
    throw Error(
        pair.where,
        fmt::format("`{}` is in {}, and {} reads only Solidity", pair.id, name_of(language), who),
        remedy);
  };
  for (const Tool& tool : study.tools) {
    if (tool.is_solidity_only)
      refuse("the tool `" + tool.name + "`", "use models, or `--tool NAME=COMMAND`");
  }
  for (const review::Experiment& experiment : study.experiments) {
    if (!study.models.empty() && (experiment.is_staged() || experiment.is_grounded()))
      refuse("experiment `" + experiment.id + "`",
             "use one without Slither, facts or stages, such as `1`");
  }
}

// Makes the models' calls, and keeps the store's cells those of the latest plan. Slither runs
// beside the calls that do not need it.
class Rounds {
 public:
  Rounds(store::Store& store, const Study& study, const Sources& sources, const Programs& programs,
         jobs::Retry retry)
      : plan(make_plan(store, study, sources, programs, retry)),
        store_(store),
        study_(study),
        sources_(sources),
        programs_(programs) {}

  void plan_again(jobs::Retry retry) {
    plan = make_plan(store_, study_, sources_, programs_, retry);
    store::put_cells(store_, plan.cells);
    store_.commit();
  }

  std::vector<llm::Halt> run(const llm::Scheduler& scheduler, const jobs::Observer& observer) {
    const auto runs = sources_.to_run.find(std::string(kSlither));
    jobs::ToolPool slither(store_, "Slither",
                           runs == sources_.to_run.end() ? jobs::ToolJobs() : runs->second,
                           observer);
    const bool changes = plan.has_stages || (!slither.is_finished() && !study_.models.empty());
    const auto next = [&] {
      if (changes) plan_again(jobs::Retry::None);
      if (!changes) plan.todo = {};
      if (!has_new_work() && !slither.is_finished()) {
        slither.finish();
        if (changes) plan_again(jobs::Retry::None);
        has_new_work();
      }
      return std::move(plan.todo);
    };
    const jobs::Observer collecting{observer.stop, observer.note,
                                    [&](const jobs::Progress& progress) {
                                      slither.collect();
                                      observer.progress(progress);
                                    }};
    const bool waits = !has_new_work() && !slither.is_finished();
    std::vector<llm::Halt> halts = jobs::Worker{store_, study_.models, scheduler, collecting}.run(
        waits ? next() : std::move(plan.todo), next);
    slither.finish();
    return halts;
  }

  Plan plan;

 private:
  // A call that is asked for again belongs to a model that has stopped.
  bool has_new_work() {
    const std::size_t before = asked_.size();
    for (const jobs::Call& call : plan.todo.calls) asked_.insert(call.job);
    return asked_.size() > before || !plan.todo.trials.empty();
  }

  store::Store& store_;
  const Study& study_;
  const Sources& sources_;
  const Programs& programs_;
  std::unordered_set<store::JobId> asked_;
};

// Returns whether any has work to do.
bool check_models(store::Store& store, const Study& study, const jobs::Todo& todo,
                  const jobs::Observer& observer) {
  bool will_call = false;
  for (std::size_t i = 0; i < study.models.size(); ++i) {
    const bool has_work = todo.workloads[i].calls > 0 || !todo.trials.empty();
    if (has_work || jobs::has_unchecked_weights(store, study.models[i].model))
      jobs::check_model(store, study.models[i], observer, jobs::NewWeights::Refuse);
    will_call = will_call || has_work;
  }
  return will_call;
}

}  // namespace

ReadSuite check_study(Study& study, const jobs::Observer& observer) {
  if (study.models.empty() && study.tools.empty()) {
    throw Error("the study has no model and no tool",
                "add `--model PROVIDER/NAME` or `--tool native`, or name a study file");
  }
  for (const jobs::Candidate& candidate : study.models)
    jobs::check_price(study.max_cost, candidate.model);
  if (study.classifier.embedder) jobs::check_price(study.max_cost, *study.classifier.embedder);
  if (study.judge) jobs::check_price(study.max_cost, study.judge->model);
  if (study.chat_classifier) jobs::check_price(study.max_cost, study.chat_classifier->model);
  const Taxonomy taxonomy(study.taxonomy);
  if (study.own_slither_map) read_check_map(*study.own_slither_map, taxonomy, false);
  if (!study.classifier.phrasings.empty()) {
    classify::read_references(taxonomy, study.classifier);
  }

  Suite suite = load_suite(study.suite, taxonomy, study.all_pairs);
  suite.is_known = is_known(suite);
  const auto needs_category_11 = [](const Pair& pair) {
    return pair.defect.empty() || is_protocol_defect(pair.defect) ||
           std::ranges::any_of(pair.also, is_protocol_defect);
  };
  if (std::ranges::none_of(suite.pairs, needs_category_11) && !names_protocol_defect(study))
    study.taxonomy = without_protocol_defects(study.taxonomy);
  if (study.limit) keep_sample(suite, *study.limit, study.seed);
  check_labels(study, suite);
  const std::size_t jobs = suite.pairs.size() * 2 * study.experiments.size() *
                           ((study.models.size() * study.repeats) + study.tools.size());
  if (jobs > limits::kJobs) {
    throw Error(fmt::format("the study has {} jobs, and the limit is {}", jobs, limits::kJobs),
                "use fewer repeats or pairs, or split the study");
  }
  std::set<sanitize::Level> levels;
  for (const review::Experiment& experiment : study.experiments) levels.insert(experiment.level);
  Cases cases = read_cases(suite, levels, study.seed, observer);
  for (std::size_t i = 0; i < suite.pairs.size(); ++i) {
    for (const Side& side : cases.pairs[i]) {
      const Language language =
          side.levels.empty() ? Language::Solidity : side.levels.begin()->second->language;
      if (language != Language::Solidity) check_language(study, suite.pairs[i], language);
    }
  }
  return {std::move(suite), std::move(cases)};
}

std::vector<llm::Halt> run_study(store::Store& store, const Study& study, const ReadSuite& read,
                                 bool retry_failed, const jobs::Observer& observer) {
  const Programs programs(study);
  const Sources sources =
      prepare_sources(store, study, read.suite, read.cases, programs, retry_failed, observer);
  const jobs::Retry retry = retry_failed ? jobs::Retry::All : jobs::Retry::None;
  Rounds rounds(store, study, sources, programs, retry);
  const bool will_call = check_models(store, study, rounds.plan.todo, observer);
  const bool will_find = will_call || std::ranges::any_of(sources.to_run, [](const auto& runs) {
                           return !runs.second.empty();
                         });
  std::optional<Judge> judge;
  if (study.judge) {
    if (will_find || jobs::has_unchecked_weights(store, study.judge->model))
      jobs::check_model(store, *study.judge, observer, jobs::NewWeights::Refuse);
    judge.emplace(store, study).take_over();
  }

  llm::Budget budget(study.max_cost, store::settle_spending(store));
  const auto transport = llm::make_transport();
  const llm::Scheduler scheduler{*transport, budget, study.policy, observer.stop};
  Labeller labeller(store, study, scheduler, observer);
  labeller.prepare(will_call);
  put_design(store, design_of(store, study, read, programs));
  store::put_cells(store, rounds.plan.cells);
  store.commit();

  // Parts are fitted to the context that the server was found to have.
  if (rounds.plan.has_stages && will_call) rounds.plan_again(retry);
  std::vector<llm::Halt> halts = rounds.run(scheduler, observer);
  // A command may be an agent, which would compete with the models for their servers.
  for (const Tool& tool : study.tools) {
    if (!tool.command.empty())
      jobs::ToolPool(store, tool.name, sources.to_run.at(tool.name), observer, tool.concurrency)
          .finish();
  }
  if (auto halt = labeller.finish()) halts.push_back(std::move(*halt));
  if (judge) {
    judge->add_findings(rounds.plan.cells, sources, read.suite.pairs, read.cases);
    std::ranges::move(judge->rule(scheduler, observer), std::back_inserter(halts));
  }
  return halts;
}

jobs::Estimate dry_run(const Study& study, const ReadSuite& read, bool retry_failed,
                       const jobs::Observer& observer) {
  store::Store store(study.out, store::Store::Mode::Scratch);
  const Programs programs(study);
  const Sources sources =
      prepare_sources(store, study, read.suite, read.cases, programs, retry_failed, observer);
  jobs::Outlook outlook{study.models, study.policy,
                        std::ranges::any_of(study.experiments, &review::Experiment::is_staged)};
  for (const auto& [tool, runs] : sources.to_run) outlook.tool_runs[tool] = runs.size();
  return jobs::estimate(store,
                        make_plan(store, study, sources, programs,
                                  retry_failed ? jobs::Retry::All : jobs::Retry::None)
                            .todo,
                        outlook);
}

}  // namespace solassay::bench
