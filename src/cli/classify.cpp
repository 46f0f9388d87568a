#include <fmt/core.h>
#include <algorithm>

#include "bench/chat_classifier.h"
#include "bench/classify/calibration.h"
#include "bench/embeddings.h"
#include "bench/report/calibration.h"
#include "bench/suite/suite.h"
#include "cli/commands.h"
#include "cli/finding_lines.h"
#include "jobs/preflight.h"

namespace solassay::cli {
namespace {

constexpr std::size_t kFewestSamples = 20;

// Outside a run, embeddings are kept in the cache folder.
void with_embedder(const bench::Study& study, Console& console,
                   const std::function<void(const bench::classify::Embedder&)>& use) {
  if (!study.classifier.embedder) {
    use(nullptr);
    return;
  }
  jobs::check_price(study.max_cost, *study.classifier.embedder);
  store::Store cache(cache_folder() / "embeddings", store::Store::Mode::Shared);
  const jobs::Observer observer = console.observe();
  const auto transport = llm::make_transport();
  llm::Budget budget(study.max_cost);
  const llm::Scheduler scheduler{*transport, budget, study.policy, observer.stop};
  bench::Embeddings embeddings(cache, *study.classifier.embedder, scheduler, observer);
  try {
    use(std::bind_front(&bench::Embeddings::get, &embeddings));
  } catch (const bench::EmbeddingStopped& stop) {
    throw stop.as_error();
  }
}

// And so are a chat model's replies.
std::vector<bench::classify::Label> ask_model(const bench::Study& study, const Taxonomy& taxonomy,
                                              const std::vector<Claim>& claims, Console& console) {
  const jobs::Candidate& model = study.chat_classifier.value();
  jobs::check_price(study.max_cost, model.model);
  store::Store cache(cache_folder() / "labels", store::Store::Mode::Write);
  const jobs::Observer observer = console.observe();
  jobs::check_model(cache, model, observer, jobs::NewWeights::Accept);
  const auto transport = llm::make_transport();
  llm::Budget budget(study.max_cost);
  const llm::Scheduler scheduler{*transport, budget, study.policy, observer.stop};
  bench::ChatClassifier classifier(cache, study, taxonomy, scheduler, observer);
  const std::vector<std::optional<bench::classify::Label>> answers = classifier.classify(claims);
  console.clear_progress();
  if (const auto& halt = classifier.halt())
    throw Error(fmt::format("{}: {}", halt->who, halt->problem), halt->remedy);
  std::vector<bench::classify::Label> labels;
  labels.reserve(answers.size());
  for (const auto& answer : answers) labels.push_back(answer.value());
  return labels;
}

std::string method_of(const bench::Study& study) {
  return study.chat_classifier ? study.chat_classifier->model.id
                               : bench::classify::kMethods[study.classifier.method];
}

std::vector<std::string> ids_in(const Json& value, const Taxonomy& taxonomy,
                                const Location& where) {
  std::vector<std::string> ids;
  for (const Json& entry : value.is_array() ? value : Json::array({value})) {
    const std::string text = entry.is_string() ? string_of(entry) : to_text(entry);
    const std::string word = lower(trim(text));
    ids.push_back(word == "null" || word == "none" || word.empty() ? ""
                                                                   : taxonomy.at(text, where).id);
  }
  return ids;
}

std::vector<std::string> accepted_in(const Json& object, const Taxonomy& taxonomy,
                                     const Location& where) {
  const Json* label = field_of(object, "label");
  if (label == nullptr || label->is_structured()) {
    throw Error(where, "the finding has no single `label`",
                R"(add "label": "1A", or "label": null for one outside the taxonomy)");
  }
  std::vector<std::string> ids = ids_in(*label, taxonomy, where);
  if (const Json* also = field_of(object, "also");
      also != nullptr && !also->is_null() && *also != Json("")) {
    std::ranges::move(ids_in(*also, taxonomy, where), std::back_inserter(ids));
  }
  return ids;
}

}  // namespace

Exit run_classify(const ClassifyOptions& options, Console& console) {
  const bench::Study study = bench::read_study(options.flags);
  FindingLines input(options.findings);
  const Taxonomy taxonomy(study.taxonomy);
  std::vector<bench::classify::Label> labels;
  with_embedder(study, console, [&](const bench::classify::Embedder& embedder) {
    labels = study.chat_classifier
                 ? ask_model(study, taxonomy, input.claims, console)
                 : bench::classify::make_classifier(taxonomy, study.classifier, embedder)
                       ->classify(input.claims);
  });
  std::string out;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    input.objects[i]["defect"] = or_null(labels[i].defect);
    input.objects[i]["defect_reason"] = labels[i].reason;
    out += to_ascii(input.objects[i]) + '\n';
  }
  console.note(fmt::format(
      "Classified {} by {}{}.", count_of(input.claims.size(), "finding"), method_of(study),
      study.classifier.embedder ? ", with " + study.classifier.embedder->id : ""));
  print(out);
  return Exit::Done;
}

Exit run_calibrate(const ClassifyOptions& options, Console& console) {
  const bench::report::Format format = bench::report::kFormats.parse(options.format);
  const bench::Study study = bench::read_study(options.flags);
  Taxonomy taxonomy(study.taxonomy);
  const FindingLines input(options.findings);
  std::vector<bench::classify::Example> samples;
  samples.reserve(input.objects.size());
  for (std::size_t i = 0; i < input.objects.size(); ++i) {
    const Json* project = field_of(input.objects[i], "project");
    samples.push_back({input.claims[i], accepted_in(input.objects[i], taxonomy, input.places[i]),
                       project == nullptr || project->is_null() || *project == Json("")
                           ? ""
                           : to_text(*project)});
  }
  // Labels that never use category 11 were given without it.
  const auto needs_it = [](const bench::classify::Example& sample) {
    return std::ranges::any_of(sample.accepted, is_protocol_defect);
  };
  if (std::ranges::none_of(samples, needs_it))
    taxonomy = Taxonomy(without_protocol_defects(study.taxonomy));
  if (samples.size() < kFewestSamples) {
    throw Error({options.findings},
                count_of(samples.size(), "finding") + " cannot calibrate a classifier",
                fmt::format("label at least {}, and better a few hundred", kFewestSamples));
  }
  bench::report::require_table_or_json(format);
  with_embedder(study, console, [&](const bench::classify::Embedder& embedder) {
    const bench::classify::Calibration calibration =
        study.chat_classifier
            ? bench::classify::assess(samples, ask_model(study, taxonomy, input.claims, console))
            : bench::classify::calibrate(samples, taxonomy, study.classifier, embedder);
    console.clear_progress();
    print(bench::report::render(calibration, method_of(study), study.classifier.embedder_id(),
                                taxonomy, format));
  });
  return Exit::Done;
}

}  // namespace solassay::cli
