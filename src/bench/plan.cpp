#include "bench/plan.h"

#include <algorithm>

#include "bench/auditors/plants.h"
#include "bench/prepared_case.h"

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

// A source with one version of Slither's report.
struct Material {
  const review::Experiment& experiment;
  const Source& source;
  const std::string& contract;
  Review grounding;
  // Models that are told the schema in the same way share a prompt.
  std::map<std::pair<bool, std::string_view>, Rendered> prompts;
};

class Planner {
 public:
  Planner(store::Store& store, const Study& study, const Sources& sources, jobs::Retry retry)
      : store_(store),
        study_(study),
        sources_(sources),
        queue_(store, study.models, retry),
        checks_(read_check_map(study.slither_map(), Taxonomy(study.taxonomy), true)) {}

  void add(const Source& source) {
    store::Cell cell{.experiment = source.experiment,
                     .pair = source.pair,
                     .positive = source.positive,
                     .source = source.text,
                     .slither_job = source.slither_job};
    if (!study_.models.empty()) {
      if (study_.experiments[source.experiment].is_staged()) {
        add_staged(source, cell);
      } else {
        add_plain(source, cell);
      }
    }
    cell.auditor = static_cast<std::uint32_t>(study_.models.size());
    for (const std::string& tool : study_.tools) {
      cell.job = tool == kSlither ? source.slither_job : source.native_job;
      cells_.push_back(cell);
      ++cell.auditor;
    }
  }

  Plan take() { return {std::move(cells_), std::move(queue_.todo)}; }

 private:
  template <class Fill>
  void add_each(store::Cell cell, const Fill& fill) {
    for (cell.auditor = 0; cell.auditor < study_.models.size(); ++cell.auditor) {
      for (cell.repeat = 0; cell.repeat < study_.repeats; ++cell.repeat)
        fill(cells_.emplace_back(cell));
    }
  }

  void add_staged(const Source& source, const store::Cell& first) {
    if (!case_ || !case_->is_of(source)) case_.emplace(store_, study_, sources_, source);
    add_each(first, [&](store::Cell& cell) { cell.job = case_.value().examine(queue_, cell); });
  }

  void add_plain(const Source& source, store::Cell first) {
    const review::Experiment& experiment = study_.experiments[source.experiment];
    const std::string contract = store_.get_text(source.text);
    Material real{experiment, source, contract, {.outcome = Outcome::Answered}};
    if (experiment.is_grounded())
      real.grounding = store::get_review(store_, source.slither_job.value());
    if (experiment.plants == 0) {
      add_each(first, [&](store::Cell& cell) { cell.job = job_for(cell, real); });
      return;
    }
    Material planted = real;
    for (Claim& plant : false_findings(contract, experiment.plants, study_.seed)) {
      const auto ids = checks_.find(plant.name);
      if (ids == checks_.end()) continue;
      first.planted += join(ids->second, " ") + ";";
      planted.grounding.findings.push_back(std::move(plant));
    }
    add_each(first, [&](store::Cell& cell) {
      cell.job = job_for(cell, planted);
      cell.control_job = job_for(cell, real);
    });
  }

  const Rendered& render(const jobs::Call& call, Material& material) {
    const llm::SchemaMode mode = study_.models[call.model].model.provider.schema;
    const std::string& schema = queue_.schema(call);
    const auto [entry, is_new] =
        material.prompts.try_emplace({mode == llm::SchemaMode::Parameter, schema});
    Rendered& rendered = entry->second;
    if (!is_new) return rendered;
    const std::string report = slither_report(material.grounding.findings);
    const llm::Prompt prompt =
        material.experiment.prompt(material.experiment.user, mode, schema,
                                   {{"contract", material.contract}, {"slither", report}});
    rendered = {.hash = hash_of({prompt.system, prompt.user}),
                .user = material.source.text,
                .bytes = prompt.system.size() + prompt.user.size()};
    if (material.grounding.outcome != Outcome::Answered) {
      // A tool that failed is not an empty report, and must not share that prompt's job.
      rendered.hash = hash_of({"no grounding", rendered.hash});
      rendered.bytes += kTypicalReportBytes;
      return rendered;
    }
    if (!prompt.system.empty()) rendered.system = store_.put_text(prompt.system);
    rendered.user = store_.put_text(prompt.user);
    return rendered;
  }

  std::optional<store::JobId> job_for(const store::Cell& cell, Material& material) {
    jobs::Call call{cell.auditor, cell.repeat};
    const Rendered& prompt = render(call, material);
    const Digest key = queue_.key(call, prompt.hash);
    const Review& grounding = material.grounding;
    if (grounding.outcome == Outcome::Pending) {
      queue_.expect(call, key, prompt.bytes);
      return std::nullopt;
    }
    const store::Job job = store::put_job(store_, key, prompt.system, prompt.user);
    call.job = job.id;
    if (is_failure(grounding.outcome)) {
      store::put_review(store_, job.id, {.outcome = Outcome::Error, .problem = grounding.problem});
    } else {
      queue_.post(call, job.outcome, prompt.bytes);
    }
    return job.id;
  }

  store::Store& store_;
  const Study& study_;
  const Sources& sources_;
  jobs::JobQueue queue_;
  CheckMap checks_;
  std::optional<PreparedCase> case_;
  std::vector<store::Cell> cells_;
};

}  // namespace

Plan make_plan(store::Store& store, const Study& study, const Sources& sources, jobs::Retry retry) {
  Planner planner(store, study, sources, retry);
  for (const Source& source : sources.all) planner.add(source);
  return planner.take();
}

}  // namespace solassay::bench
