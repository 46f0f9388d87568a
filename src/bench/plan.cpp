#include "bench/plan.h"

#include <algorithm>
#include <tuple>
#include <utility>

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

  Review grounding;
  // Models that are told the schema in the same way share a prompt.
  std::map<std::pair<bool, std::string_view>, Rendered> prompts;
};

class Planner {
 public:
  Planner(store::Store& store, const Study& study, const Programs& programs, jobs::Retry retry)
      : store_(store),
        study_(study),
        programs_(programs),
        queue_(store, study.models, retry),
        checks_(read_check_map(study.slither_map(), Taxonomy(study.taxonomy), true)) {
    for (const review::Experiment& experiment : study.experiments)
      with_places_.push_back(experiment.with_places());
  }

  void add(const Source& source) {
    if (std::exchange(reading_, source.side->reading) != source.side->reading) {
      prepared_.clear();
      examined_.clear();
    }
    store::Cell cell{.experiment = source.experiment,
                     .pair = source.pair,
                     .positive = source.positive,
                     .source = source.shown,
                     .slither_job = source.slither_job,
                     .place = source.side->place};
    if (!study_.models.empty()) add_models(source, cell);
    cell.auditor = static_cast<std::uint32_t>(study_.models.size());
    for (const std::optional<store::JobId> job : source.tool_jobs) {
      cell.job = job;
      cells_.push_back(cell);
      ++cell.auditor;
    }
  }

  Plan take() { return {std::move(cells_), std::move(queue_.todo), has_stages_}; }

 private:
  void add_models(const Source& source, store::Cell cell) {
    const review::Experiment& experiment = study_.experiments[source.experiment];
    Material real{experiment, source, {.outcome = Outcome::Answered}};
    if (experiment.is_grounded())
      real.grounding = store::get_review(store_, source.slither_job.value());
    Material planted = real;
    for (Claim& plant : experiment.plants == 0 ? std::vector<Claim>()
                                               : false_findings(prepared(source).facts(),
                                                                experiment.plants, study_.seed)) {
      const auto ids = checks_.find(plant.name);
      if (ids == checks_.end()) continue;
      cell.planted += join(ids->second, " ") + ";";
      planted.grounding.findings.push_back(std::move(plant));
    }
    const bool in_parts = experiment.is_staged() || source.needs_places();
    has_stages_ = has_stages_ || in_parts;
    const auto job_of = [&](Material& material) {
      return in_parts ? summary_for(cell, material) : job_for(cell, material);
    };
    for (cell.auditor = 0; cell.auditor < study_.models.size(); ++cell.auditor) {
      for (cell.repeat = 0; cell.repeat < study_.repeats; ++cell.repeat) {
        cell.job = job_of(planted);
        if (experiment.plants > 0) cell.control_job = job_of(real);
        // A cell is not done until its control is.
        if (experiment.plants > 0 && !cell.control_job) cell.job.reset();
        cells_.push_back(cell);
      }
    }
  }

  PreparedCase& prepared(const Source& source) {
    return prepared_.try_emplace(source.code, *source.code).first->second;
  }

  Examination examine(const store::Cell& cell, const Material& material) {
    const Source& source = material.source;
    const review::Experiment& experiment = with_places_[cell.experiment];
    const review::proofs::Prover* prover =
        experiment.proves() ? &programs_.prover.value() : nullptr;
    review::StoredReplies replies(store_, queue_, {cell.auditor, cell.repeat}, prover);
    const llm::Model& model = queue_.model(cell.auditor);
    const jobs::Bounds& bounds = study_.models[cell.auditor].bounds;
    if (source.code->language == Language::Solidity)
      return prepared(source).examine(
          {experiment, model, bounds, replies, material.grounding.findings, prover, source.fix});
    Examination examination =
        examine_file_by_file(*source.code, experiment, model, bounds, replies);
    examination.steps = std::move(replies.steps);
    return examination;
  }

  // Until Slither has run, each file in scope is taken for one call.
  void expect_parts(const store::Cell& cell, const Material& material) {
    const jobs::Call call{cell.auditor, cell.repeat, jobs::Form::Located};
    for (const CaseFile& file : material.source.code->files) {
      if (!file.in_scope) continue;
      const std::string hash = hash_of({"no grounding", material.experiment.id, *file.text});
      queue_.expect(
          call, queue_.key(call, hash),
          material.experiment.user.text().size() + file.text->size() + kTypicalReportBytes);
    }
  }

  std::optional<store::JobId> summary_for(const store::Cell& cell, const Material& material) {
    const Review& grounding = material.grounding;
    if (grounding.outcome == Outcome::Pending) {
      expect_parts(cell, material);
      return std::nullopt;
    }
    const Source& source = material.source;
    if (is_failure(grounding.outcome))
      return put_summary(
          store_, {.gaps = {{.outcome = Outcome::Error, .problem = grounding.problem}}}, source);
    const auto [entry, is_new] = examined_.try_emplace(
        {cell.experiment, cell.auditor, cell.repeat, grounding.findings.size(),
         material.experiment.proves() ? source.fix : nullptr});
    if (is_new) entry->second = examine(cell, material);
    return put_summary(store_, entry->second, source);
  }

  const Rendered& render(const jobs::Call& call, Material& material) {
    const llm::SchemaMode mode = study_.models[call.model].model.provider.schema;
    const std::string& schema = queue_.schema(call);
    const auto [entry, is_new] =
        material.prompts.try_emplace({mode == llm::SchemaMode::Parameter, schema});
    Rendered& rendered = entry->second;
    if (!is_new) return rendered;
    const std::string report = slither_report(material.grounding.findings);
    const llm::Prompt prompt = material.experiment.prompt(
        material.experiment.user, mode, schema,
        {{"contract", *material.source.code->files.front().text}, {"slither", report}});
    rendered = {.hash = hash_of({prompt.system, prompt.user}),
                .user = material.source.subject,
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
  const Programs& programs_;
  jobs::JobQueue queue_;
  CheckMap checks_;
  std::vector<review::Experiment> with_places_;
  bool has_stages_ = false;
  // These are kept for as long as the sources share their cases.
  std::size_t reading_ = 0;
  std::map<const Case*, PreparedCase> prepared_;
  // By experiment, model, repeat, the length of Slither's report, and the fix that tests are run
  // on.
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::size_t, const Case*>,
           Examination>
      examined_;
  std::vector<store::Cell> cells_;
};

}  // namespace

Plan make_plan(store::Store& store, const Study& study, const Sources& sources,
               const Programs& programs, jobs::Retry retry) {
  Planner planner(store, study, programs, retry);
  for (const Source& source : sources.all) planner.add(source);
  return planner.take();
}

}  // namespace solassay::bench
