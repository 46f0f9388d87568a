#include "bench/runner.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/embedded.h"
#include "base/limits.h"
#include "base/version.h"
#include "bench/auditors/native.h"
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

// Whether it is the study's suite or a bundled one, on which the rules were developed.
bool is_known(const Suite& suite) {
  const std::string study = embedded("study-pairs.csv").text;
  const std::string bundled =
      embedded("suite/pairs.csv").text + embedded("protocol-suite/pairs.csv").text;
  return std::ranges::any_of(suite.pairs, [&](const Pair& pair) {
    return contains(study, "," + pair.id + ",") || contains(bundled, "," + pair.positive + ",");
  });
}

Design design_of(store::Store& store, const Study& study, Suite suite, const Sources& sources) {
  Design design{.version = std::string(program_version()),
                .suite = suite.name(),
                .suite_hash = sources.suite_hash,
                .taxonomy = study.taxonomy.text,
                .slither_map = study.slither_map().text,
                .repeats = study.repeats,
                .seed = study.seed,
                .pairs = std::move(suite.pairs)};
  for (const jobs::Candidate& candidate : study.models) {
    design.auditors.push_back(entry_of(store, candidate));
  }
  for (const std::string& tool : study.tools) {
    const bool is_native = tool == audit::kNative;
    AuditorEntry& entry = design.auditors.emplace_back(AuditorEntry{
        .id = tool,
        .is_tool = true,
        .facts = {{"version", is_native ? design.version : sources.slither.value().version()}}});
    if (is_native && suite.is_known) entry.facts["scores"] = "development";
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

}  // namespace

Suite check_study(Study& study) {
  if (study.models.empty() && study.tools.empty()) {
    throw Error("the study has no model and no tool",
                "add `--model PROVIDER/NAME` or `--tool native`, or name a study file");
  }
  for (const jobs::Candidate& candidate : study.models)
    jobs::check_price(study.max_cost, candidate.model);
  if (study.classifier.embedder) jobs::check_price(study.max_cost, *study.classifier.embedder);
  const Taxonomy taxonomy(study.taxonomy);
  if (study.own_slither_map) read_check_map(*study.own_slither_map, taxonomy, false);
  if (!study.classifier.phrasings.empty()) {
    classify::read_references(taxonomy, study.classifier.phrasings);
  }

  Suite suite = load_suite(study.suite, taxonomy, study.all_pairs);
  suite.is_known = is_known(suite);
  if (std::ranges::none_of(suite.pairs, is_protocol_defect, &Pair::defect) &&
      !names_protocol_defect(study))
    study.taxonomy = without_protocol_defects(study.taxonomy);
  if (study.limit && *study.limit < suite.pairs.size()) suite.pairs.resize(*study.limit);
  const std::size_t jobs = suite.pairs.size() * 2 * study.experiments.size() *
                           ((study.models.size() * study.repeats) + study.tools.size());
  if (jobs > limits::kJobs) {
    throw Error(fmt::format("the study has {} jobs, and the limit is {}", jobs, limits::kJobs),
                "use fewer repeats or pairs, or split the study");
  }
  return suite;
}

std::vector<llm::Halt> run_study(store::Store& store, const Study& study, Suite suite,
                                 bool retry_failed, const jobs::Observer& observer) {
  Sources sources = prepare_sources(store, study, suite, retry_failed);
  const jobs::Retry retry = retry_failed ? jobs::Retry::All : jobs::Retry::None;
  const bool has_stages = std::ranges::any_of(study.experiments, &review::Experiment::is_staged);
  Plan plan = make_plan(store, study, sources, retry);
  bool will_call = false;
  for (std::size_t i = 0; i < study.models.size(); ++i) {
    const bool has_work = plan.todo.workloads[i].calls > 0 || !plan.todo.trials.empty();
    if (has_work || jobs::has_unchecked_weights(store, study.models[i].model))
      jobs::check_model(store, study.models[i], observer, jobs::NewWeights::Refuse);
    will_call = will_call || has_work;
  }

  llm::Budget budget(study.max_cost, store::settle_spending(store));
  const auto transport = llm::make_transport();
  const llm::Scheduler scheduler{*transport, budget, study.policy, observer.stop};
  Labeller labeller(store, study, scheduler, observer);
  labeller.prepare(will_call);
  put_design(store, design_of(store, study, std::move(suite), sources));
  store::put_cells(store, plan.cells);
  store.commit();

  const auto plan_again = [&](jobs::Retry again) {
    plan = make_plan(store, study, sources, again);
    store::put_cells(store, plan.cells);
    store.commit();
    return std::move(plan.todo);
  };
  // Prompts have Slither's report, and are fitted to the context that the server was found to have.
  const bool is_outdated = !sources.to_run.empty() || (has_stages && will_call);
  run_slither(store, sources, observer);
  const jobs::Worker worker{store, study.models, scheduler, observer};
  std::vector<llm::Halt> halts =
      worker.run(is_outdated ? plan_again(retry) : std::move(plan.todo),
                 [&] { return has_stages ? plan_again(jobs::Retry::None) : jobs::Todo(); });
  if (auto halt = labeller.finish()) halts.push_back(std::move(*halt));
  return halts;
}

jobs::Estimate dry_run(const Study& study, const Suite& suite, bool retry_failed) {
  store::Store store(study.out, store::Store::Mode::Scratch);
  const Sources sources = prepare_sources(store, study, suite, retry_failed);
  return jobs::estimate(
      store,
      make_plan(store, study, sources, retry_failed ? jobs::Retry::All : jobs::Retry::None).todo,
      {study.models, study.policy,
       std::ranges::any_of(study.experiments, &review::Experiment::is_staged),
       sources.slither ? std::optional(sources.to_run.size()) : std::nullopt});
}

}  // namespace solassay::bench
