#include "bench/study.h"

#include <algorithm>

#include "base/embedded.h"
#include "base/limits.h"

#include "bench/auditors/slither.h"
#include "bench/study_files.h"

namespace solassay::bench {
namespace {

void read_classifier(const StudyFile& file, const Config& table, classify::Settings& settings) {
  table.allow_keys({"method", "name_threshold", "definition_threshold", "phrasings"});
  // A method with a slash is a chat model, which `read_models` takes.
  if (const Config* v = table.find("method"); v != nullptr && !contains(v->string(), "/"))
    settings.method = classify::kMethods.parse(v->string(), v->where());
  if (const Config* v = table.find("name_threshold")) settings.name_threshold = v->number(0, 2);
  if (const Config* v = table.find("definition_threshold")) {
    settings.definition_threshold = v->number(0, 2);
  }
  for (const Config& path : table.list("phrasings")) settings.phrasings.push_back(file.read(path));
}

// A bare name is looked up on PATH.
std::string program_in(const StudyFile& file, const Config& value) {
  return contains(value.string(), "/") ? file.path(value).string() : value.string();
}

void apply(const StudyFile& file, Study& study) {
  const Config& config = file.config;
  const auto count = [](const Config& v, std::int64_t most) {
    return static_cast<std::size_t>(v.integer(1, most));
  };
  if (const Config* v = config.find("suite")) study.suite = file.path(*v);
  if (const Config* v = config.find("out")) study.out = file.path(*v);
  if (const Config* v = config.find("limit")) study.limit = count(*v, limits::kJobs);
  if (const Config* v = config.find("repeats")) study.repeats = count(*v, limits::kRepeats);
  if (const Config* v = config.find("seed")) {
    study.seed = static_cast<std::uint64_t>(v->integer(0, INT64_MAX));
  }
  if (const Config* v = config.find("concurrency")) {
    study.policy.concurrency = count(*v, limits::kConcurrency);
  }
  if (const Config* v = config.find("tries")) {
    study.policy.tries = static_cast<int>(v->integer(1, limits::kTries));
  }
  if (const Config* v = config.find("max_cost")) study.max_cost = v->number(0, 1e9);
  if (const Config* v = config.find("slither")) study.slither = program_in(file, *v);
  if (const Config* v = config.find("forge")) study.forge = program_in(file, *v);
  if (const Config* v = config.find("halmos")) study.halmos = program_in(file, *v);
  if (const Config* v = config.find("prover"))
    study.engine = review::proofs::kEngines.parse(v->string(), v->where());
  if (const Config* v = config.find("test_timeout"))
    study.test_deadline = llm::Seconds(v->number(0.001, limits::kDeadlineSeconds));
  if (const Config* v = config.find("slither_map")) study.own_slither_map = file.read(*v);
  if (const Config* v = config.find("taxonomy")) study.taxonomy = file.read(*v);
  if (const Config* v = config.find("classifier")) read_classifier(file, *v, study.classifier);
  for (const Config& solc : config.list("solc")) study.solc.push_back(program_in(file, solc));

  study.all_pairs = config.boolean_or("all_pairs", study.all_pairs);
}

template <class Setting, class Value>
void take(Setting& setting, const std::optional<Value>& flag) {
  if (flag) setting = *flag;
}

template <class Value>
void take(std::optional<Value>& setting, const std::optional<Value>& flag) {
  if (flag) setting = flag;
}

void apply(const Flags& flags, Study& study) {
  take(study.suite, flags.suite);
  take(study.out, flags.out);
  take(study.limit, flags.limit);
  take(study.repeats, flags.repeats);
  take(study.seed, flags.seed);
  take(study.policy.concurrency, flags.concurrency);
  take(study.policy.tries, flags.tries);
  take(study.max_cost, flags.max_cost);
  take(study.slither, flags.slither);
  take(study.forge, flags.forge);
  take(study.halmos, flags.halmos);
  if (flags.prover) study.engine = review::proofs::kEngines.parse(*flags.prover);
  if (flags.test_timeout) study.test_deadline = llm::Seconds(*flags.test_timeout);
  take(study.classifier.name_threshold, flags.name_threshold);
  take(study.classifier.definition_threshold, flags.definition_threshold);
  if (flags.classifier && !contains(*flags.classifier, "/"))
    study.classifier.method = classify::kMethods.parse(*flags.classifier);
  if (flags.taxonomy) study.taxonomy = read_lines(*flags.taxonomy);
  if (!flags.solc.empty()) study.solc = flags.solc;

  study.all_pairs = study.all_pairs || flags.all_pairs;
}

// Only the methods that go by nearness have thresholds, so to give one is to ask for them.
void settle_method(const std::vector<StudyFile>& files, const Flags& flags, Study& study) {
  classify::Settings& settings = study.classifier;
  if (study.chat_classifier) settings.embedder.reset();
  if ((!settings.name_threshold && !settings.definition_threshold) ||
      (settings.method != classify::Method::Linear && !study.chat_classifier))
    return;
  const auto names_method = [](const StudyFile& file) {
    const Config* table = file.config.find("classifier");
    return table != nullptr && table->find("method") != nullptr;
  };
  if (!flags.classifier && std::ranges::none_of(files, names_method)) {
    settings.method = classify::Method::Blend;
  } else if (!flags.classifier || flags.name_threshold || flags.definition_threshold) {
    throw Error("this classifier has no thresholds",
                "leave them out, or use the method `blend` or `two-stage`");
  }
}

}  // namespace

TextFile Study::slither_map() const {
  return own_slither_map ? *own_slither_map : embedded("slither.toml");
}

bool Study::has_tool(std::string_view name) const {
  return std::ranges::find(tools, name, &Tool::name) != tools.end();
}

bool Study::needs_slither() const {
  return has_tool(kSlither) ||
         (!models.empty() && std::ranges::any_of(experiments, &review::Experiment::is_grounded));
}

bool Study::needs_forge() const {
  return !models.empty() && std::ranges::any_of(experiments, &review::Experiment::proves);
}

review::proofs::Prover Study::prover() const {
  return {{forge, std::chrono::duration_cast<std::chrono::milliseconds>(test_deadline)},
          review::proofs::Compilers::for_tests(solc),
          engine == review::proofs::Engine::Halmos ? std::optional<review::proofs::Halmos>(halmos)
                                                   : std::nullopt};
}

Study read_study(const Flags& flags) {
  const std::vector<StudyFile> files = read_study_files(flags);
  Study study{.taxonomy = embedded("taxonomy.toml")};
  for (const StudyFile& file : files) apply(file, study);
  apply(flags, study);
  study.experiments = read_experiments(files, flags);
  read_models(files, flags, study);
  read_tools(files, flags, study);
  settle_method(files, flags, study);
  if (flags.prover && std::ranges::none_of(study.experiments, &review::Experiment::proves))
    throw Error("`--prover` has nothing to prove", "add `--prove`");
  return study;
}

}  // namespace solassay::bench
