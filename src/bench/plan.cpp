#include "bench/plan.h"

#include <set>
#include <unordered_set>

#include "llm/exchange.h"

namespace solassay::bench {
namespace {

// Slither's report on a typical contract, for estimates made before it has run.
constexpr std::size_t kTypicalReportBytes = 1500;

struct Rendered {
  std::string hash;
  std::optional<store::TextId> system;
  store::TextId user{};
  std::size_t bytes = 0;
};

class Planner {
 public:
  Planner(store::Store& store, const Study& study, bool retry_failed)
      : store_(store), study_(study), retry_failed_(retry_failed) {
    plan_.workloads.resize(study.models.size());
    for (const Candidate& candidate : study.models) {
      schemas_.push_back(auditors::reply_schema(candidate.model, candidate.bounds));
      const llm::Model& model = candidate.model;
      // Not the URL: a server may move, or gain replicas, while a run goes on.
      auto& by_repeat = settings_.emplace_back();
      for (std::size_t repeat = 0; repeat < study.repeats; ++repeat) {
        const llm::Prompt outline{.schema = schemas_.back(),
                                  .repeat = static_cast<std::int64_t>(repeat)};
        by_repeat.push_back(
            hash_of({model.provider.name, candidate.labelled ? model.id : "",
                     llm::request_outline(model, outline), std::to_string(repeat)}));
      }
    }
  }

  void add(const Source& source) {
    Cell cell{.experiment = source.experiment,
              .pair = source.pair,
              .positive = source.positive,
              .source = source.text,
              .slither_job = source.slither_job};
    if (!study_.models.empty()) add_models(source, cell);
    cell.auditor = static_cast<std::uint32_t>(study_.models.size());
    for (const std::string& tool : study_.tools) {
      cell.job = tool == auditors::kSlither ? source.slither_job : source.native_job;
      plan_.cells.push_back(cell);
      ++cell.auditor;
    }
  }

  Plan take() { return std::move(plan_); }

 private:
  void add_models(const Source& source, Cell cell) {
    const auditors::Experiment& experiment = study_.experiments[source.experiment];
    const std::string contract = store_.get_text(source.text);
    Review grounding{.outcome = Outcome::Answered};
    if (experiment.is_grounded()) grounding = store::get_review(store_, source.slither_job.value());
    const std::string report = auditors::slither_report(grounding.findings);

    // Models that are told the schema in the same way share a prompt.
    std::map<std::pair<bool, std::string_view>, Rendered> prompts;
    for (cell.auditor = 0; cell.auditor < study_.models.size(); ++cell.auditor) {
      const llm::SchemaMode mode = study_.models[cell.auditor].model.provider.schema;
      const std::string& schema = schemas_[cell.auditor];
      const auto [prompt, is_new] =
          prompts.try_emplace({mode == llm::SchemaMode::Parameter, schema});
      if (is_new) {
        prompt->second = keep(experiment.prompt(mode, schema, contract, report), source, grounding);
      }
      for (cell.repeat = 0; cell.repeat < study_.repeats; ++cell.repeat) {
        cell.job = job_for(cell, prompt->second, grounding);
        plan_.cells.push_back(cell);
      }
    }
  }

  Rendered keep(const llm::Prompt& prompt, const Source& source, const Review& grounding) {
    Rendered rendered{.hash = hash_of({prompt.system, prompt.user}),
                      .user = source.text,
                      .bytes = prompt.system.size() + prompt.user.size()};
    if (grounding.outcome != Outcome::Answered) {
      // A tool that failed is not an empty report, and must not share that prompt's job.
      rendered.hash = hash_of({"no grounding", rendered.hash});
      rendered.bytes += kTypicalReportBytes;
      return rendered;
    }
    if (!prompt.system.empty()) rendered.system = store_.put_text(prompt.system);
    rendered.user = store_.put_text(prompt.user);
    return rendered;
  }

  std::optional<store::JobId> job_for(const Cell& cell, const Rendered& prompt,
                                      const Review& grounding) {
    const Digest key = digest_of({settings_[cell.auditor][cell.repeat], prompt.hash});
    const auto count = [&] {
      ++plan_.workloads[cell.auditor].calls;
      plan_.workloads[cell.auditor].prompt_bytes += prompt.bytes;
    };
    if (grounding.outcome == Outcome::Pending) {
      if (awaiting_.insert(key).second) count();
      return std::nullopt;
    }
    const store::Job job = store::put_job(store_, key, prompt.system, prompt.user);
    if (is_failure(grounding.outcome)) {
      store::put_review(store_, job.id, "",
                        {.outcome = Outcome::Error, .problem = grounding.problem});
      return job.id;
    }
    const bool retry = retry_failed_ && is_failure(job.outcome);
    if (retry) store::put_review(store_, job.id, "", {});
    if ((retry || job.outcome == Outcome::Pending) && queued_.insert(job.id).second) {
      plan_.calls.push_back({cell.auditor, cell.repeat, job.id});
      count();
    }
    return job.id;
  }

  store::Store& store_;
  const Study& study_;
  bool retry_failed_;
  std::vector<std::string> schemas_;                // By model.
  std::vector<std::vector<std::string>> settings_;  // A hash, by model and repeat.
  std::unordered_set<store::JobId> queued_;
  std::set<Digest> awaiting_;
  Plan plan_;
};

}  // namespace

Plan make_plan(store::Store& store, const Study& study, const Sources& sources, bool retry_failed) {
  Planner planner(store, study, retry_failed);
  for (const Source& source : sources.all) planner.add(source);
  return planner.take();
}

}  // namespace solassay::bench
