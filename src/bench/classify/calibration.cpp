#include "bench/classify/calibration.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "bench/classify/linear.h"
#include "bench/classify/nearest.h"
#include "bench/classify/thresholds.h"

namespace solassay::bench::classify {
namespace {

constexpr std::size_t kFolds = 10;

using Indices = std::vector<std::size_t>;

// Projects stay whole, and the largest are placed first. Other examples are dealt out by label.
std::vector<Indices> folds_of(const std::vector<Example>& examples) {
  Indices order(examples.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return examples[i].accepted.front(); });
  const bool has_projects = std::ranges::count(examples, examples.front().project,
                                               &Example::project) < std::ssize(examples);
  std::vector<Indices> groups;
  std::map<std::string, std::size_t> places;
  for (const std::size_t i : order) {
    const std::string& project = examples[i].project;
    const std::size_t place = has_projects && !project.empty()
                                  ? places.try_emplace(project, groups.size()).first->second
                                  : groups.size();
    if (place == groups.size()) groups.emplace_back();
    groups[place].push_back(i);
  }
  std::ranges::stable_sort(groups, std::greater{}, &Indices::size);
  std::vector<Indices> folds(std::min(kFolds, groups.size()));
  for (const Indices& group : groups)
    std::ranges::copy(group,
                      std::back_inserter(*std::ranges::min_element(folds, {}, &Indices::size)));
  return folds;
}

Indices all_but(const std::vector<Indices>& folds, const Indices& tested) {
  Indices others;
  for (const Indices& fold : folds) {
    if (&fold != &tested) others.insert(others.end(), fold.begin(), fold.end());
  }
  return others;
}

template <class Item>
std::vector<Item> pick(const std::vector<Item>& items, const Indices& indices) {
  std::vector<Item> picked;
  picked.reserve(indices.size());
  for (const std::size_t i : indices) picked.push_back(items[i]);
  return picked;
}

}  // namespace

Calibration assess(const std::vector<Example>& examples, const std::vector<Label>& labels) {
  Calibration calibration{.samples = examples.size()};
  std::map<std::pair<std::string, std::string>, std::size_t> wrong;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const std::vector<std::string>& accepted = examples[i].accepted;
    ++(std::ranges::count(accepted, labels[i].defect) > 0
           ? calibration.right_now
           : wrong[{accepted.front(), labels[i].defect}]);
  }
  for (const auto& [pair, count] : wrong)
    calibration.confusions.push_back({pair.first, pair.second, count});
  std::ranges::stable_sort(calibration.confusions, std::greater{}, &Confusion::count);
  return calibration;
}

Calibration calibrate(const std::vector<Example>& examples, const Taxonomy& taxonomy,
                      const Settings& settings, const Embedder& embedder) {
  std::vector<Claim> claims;
  std::ranges::transform(examples, std::back_inserter(claims), &Example::claim);
  const std::vector<Indices> folds = folds_of(examples);
  std::vector<Label> across(examples.size());
  Calibration calibration;
  if (settings.method == Method::Linear) {
    const std::vector<Reference> references = read_references(taxonomy, settings);
    calibration = assess(examples, LinearClassifier(references, embedder).classify(claims));
    for (const Indices& fold : folds) {
      std::vector<Reference> more = references;
      for (const std::size_t i : all_but(folds, fold))
        more.push_back({claims[i], examples[i].accepted.front()});
      const std::vector<Label> labels =
          LinearClassifier(more, embedder).classify(pick(claims, fold));
      for (std::size_t i = 0; i < fold.size(); ++i) across[fold[i]] = labels[i];
    }
  } else {
    const NearestClassifier classifier(taxonomy, settings, embedder);
    std::vector<Sample> samples;
    for (const Evidence& evidence : classifier.weigh(claims))
      samples.push_back({evidence, examples[samples.size()].accepted});
    calibration = assess(examples, classifier.classify(claims));
    calibration.current = classifier.thresholds();
    calibration.fitted = fit_thresholds(samples, settings.method);
    for (const Indices& fold : folds) {
      const Thresholds thresholds =
          fit_thresholds(pick(samples, all_but(folds, fold)), settings.method);
      for (const std::size_t i : fold)
        across[i] = label_of(samples[i].evidence, settings.method, thresholds);
    }
  }
  Calibration tested = assess(examples, across);
  calibration.folds = folds.size();
  calibration.right_across_folds = tested.right_now;
  calibration.confusions = std::move(tested.confusions);
  return calibration;
}

}  // namespace solassay::bench::classify
