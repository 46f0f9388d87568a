#include <fmt/core.h>
#include <algorithm>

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
void with_classifier(const bench::Study& study, const Taxonomy& taxonomy, Console& console,
                     const std::function<void(const bench::classify::Classifier&)>& use) {
  if (!study.classifier.embedder) {
    use({taxonomy, study.classifier, nullptr});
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
    use({taxonomy, study.classifier, std::bind_front(&bench::Embeddings::get, &embeddings)});
  } catch (const bench::EmbeddingStopped& stop) {
    throw stop.as_error();
  }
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
  std::string out;
  with_classifier(
      study, Taxonomy(study.taxonomy), console, [&](const bench::classify::Classifier& classifier) {
        const std::vector<bench::classify::Label> labels = classifier.classify(input.claims);
        for (std::size_t i = 0; i < labels.size(); ++i) {
          input.objects[i]["defect"] = labels[i].defect.empty() ? Json() : Json(labels[i].defect);
          input.objects[i]["defect_reason"] = labels[i].reason;
          out += to_ascii(input.objects[i]) + '\n';
        }
      });
  console.note(fmt::format(
      "Classified {} by the {} method, with {}.", count_of(input.claims.size(), "finding"),
      bench::classify::kMethods[study.classifier.method],
      study.classifier.embedder ? study.classifier.embedder->id : "built-in character n-grams"));
  print(out);
  return Exit::Done;
}

Exit run_calibrate(const ClassifyOptions& options, Console& console) {
  const bench::report::Format format = bench::report::kFormats.parse(options.format);
  const bench::Study study = bench::read_study(options.flags);
  Taxonomy taxonomy(study.taxonomy);
  const FindingLines input(options.findings);
  std::vector<bench::classify::Sample> samples;
  samples.reserve(input.objects.size());
  for (std::size_t i = 0; i < input.objects.size(); ++i) {
    samples.push_back({.accepted = accepted_in(input.objects[i], taxonomy, input.places[i])});
  }
  // Labels that never use category 11 were given without it.
  const auto needs_it = [](const bench::classify::Sample& sample) {
    return std::ranges::any_of(sample.accepted, is_protocol_defect);
  };
  if (std::ranges::none_of(samples, needs_it))
    taxonomy = Taxonomy(without_protocol_defects(study.taxonomy));
  if (samples.size() < kFewestSamples) {
    throw Error({options.findings},
                count_of(samples.size(), "finding") + " cannot calibrate two thresholds",
                fmt::format("label at least {}, and better a few hundred", kFewestSamples));
  }
  with_classifier(study, taxonomy, console, [&](const bench::classify::Classifier& classifier) {
    const std::vector<bench::classify::Evidence> evidence = classifier.weigh(input.claims);
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i].evidence = evidence[i];
    console.clear_progress();
    print(bench::report::render(
        bench::classify::calibrate(samples, study.classifier.method, classifier.thresholds()),
        study.classifier, taxonomy, format));
  });
  return Exit::Done;
}

}  // namespace solassay::cli
