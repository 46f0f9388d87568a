#include "bench/classify/nearest.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/parallel.h"

namespace solassay::bench::classify {
namespace {

constexpr std::size_t kBlendNeighbours = 3;
constexpr float kGramShare = 0.6F;
// A clear name decides between defects that the definition fits about equally: "Reentrancy",
// defined by the order of call and write, is not a checks-effects-interactions finding.
constexpr double kClearName = 0.7;
constexpr double kNamedAdvantage = 1.4;

// For a taxonomy with too few phrasings to fit thresholds to.
constexpr std::size_t kFewestSamplesPerDefect = 3;
constexpr Thresholds kPlainThresholds{.name = 0.8, .definition = 0.2};

}  // namespace

NearestClassifier::NearestClassifier(const Taxonomy& taxonomy, const Settings& settings,
                                     Embedder embedder)
    : method_(settings.method),
      embedder_(std::move(embedder)),
      references_(read_references(taxonomy, settings)) {
  std::ranges::stable_sort(references_, {}, &Reference::defect);
  for (std::size_t i = 1; i <= references_.size(); ++i) {
    if (i == references_.size() || references_[i].defect != references_[i - 1].defect) {
      group_ends_.push_back(i);
    }
  }
  const bool blend = method_ == Method::Blend;
  const bool embeds = static_cast<bool>(embedder_);
  build(names_, blend || !embeds, embeds && !blend);
  build(definitions_, blend || !embeds, embeds);
  if (blend) definitions_.neighbours = kBlendNeighbours;

  thresholds_ = kPlainThresholds;
  if (!settings.name_threshold || !settings.definition_threshold) {
    const std::vector<Sample> samples = own_samples();
    if (samples.size() >= kFewestSamplesPerDefect * group_ends_.size()) {
      thresholds_ = fit_thresholds(samples, method_);
    }
  }
  thresholds_ = {settings.name_threshold.value_or(thresholds_.name),
                 settings.definition_threshold.value_or(thresholds_.definition)};
}

void NearestClassifier::build(Stage& stage, bool with_grams, bool with_vectors) {
  std::vector<std::string> texts;
  texts.reserve(references_.size());
  for (const Reference& reference : references_) texts.push_back(stage.text_of(reference.claim));
  if (with_grams) stage.grams.emplace(texts);
  if (with_vectors) stage.vectors.emplace(embedder_(texts), method_ == Method::Blend);
}

Match NearestClassifier::best(const Similarities& similarities, std::size_t neighbours,
                              const Hint& hint) const {
  Match best;
  double best_rank = 0;
  std::size_t begin = 0;
  for (const std::size_t end : group_ends_) {
    std::array<float, kBlendNeighbours> top{};  // Highest first.
    std::size_t nearest = begin;
    for (std::size_t i = begin; i < end; ++i) {
      float similarity = similarities[i];
      if (similarity <= top.back() || i == hint.without) continue;
      if (similarity > top.front()) nearest = i;
      for (float& kept : top) {
        if (similarity > kept) std::swap(similarity, kept);
      }
    }
    const auto count = static_cast<std::ptrdiff_t>(std::min(neighbours, end - begin));
    const double mean =
        std::accumulate(top.begin(), top.begin() + count, 0.0) / static_cast<double>(count);
    const bool named = hint.named != nullptr && hint.named->defect == references_[begin].defect;
    if (const double rank = mean * (named ? kNamedAdvantage : 1); rank > best_rank) {
      best = {&references_[nearest], mean};
      best_rank = rank;
    }
    begin = end;
  }
  return best;
}

std::vector<Match> NearestClassifier::match(const Stage& stage, const std::vector<Claim>& claims,
                                            const std::vector<Hint>& hints) const {
  std::vector<std::string> texts;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    std::string text = stage.text_of(claims[i]);
    if (text.empty()) continue;  // Services refuse to embed it.
    texts.push_back(std::move(text));
    places.push_back(i);
  }
  const std::vector<llm::Vector> vectors =
      stage.vectors ? embedder_(texts) : std::vector<llm::Vector>();

  std::vector<Match> matches(claims.size());
  parallel_for(texts.size(), [&](std::size_t i) {
    Similarities near = stage.grams ? stage.grams->compare(texts[i]) : Similarities();
    if (stage.vectors) {
      Similarities dense = stage.vectors->compare(vectors[i]);
      for (std::size_t j = 0; j < near.size(); ++j) dense[j] += kGramShare * (near[j] - dense[j]);
      near = std::move(dense);
    }
    matches[places[i]] = best(near, stage.neighbours, hints[places[i]]);
  });
  return matches;
}

std::vector<Sample> NearestClassifier::own_samples() const {
  std::vector<Claim> claims;
  std::vector<Hint> hints;
  std::vector<Sample> samples;
  for (std::size_t i = 0; i < references_.size(); ++i) {
    if (references_[i].claim.definition.empty()) continue;
    claims.push_back(references_[i].claim);
    hints.push_back({.without = i});
    samples.push_back({.accepted = {references_[i].defect}});
  }
  const std::vector<Evidence> evidence = weigh(claims, std::move(hints));
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i].evidence = evidence[i];
  return samples;
}

std::vector<Evidence> NearestClassifier::weigh(const std::vector<Claim>& claims) const {
  return weigh(claims, std::vector<Hint>(claims.size()));
}

std::vector<Evidence> NearestClassifier::weigh(const std::vector<Claim>& claims,
                                               std::vector<Hint> hints) const {
  const std::vector<Match> names = match(names_, claims, hints);
  for (std::size_t i = 0; i < claims.size() && method_ == Method::Blend; ++i) {
    if (names[i].similarity >= kClearName) hints[i].named = names[i].nearest;
  }
  const std::vector<Match> definitions = match(definitions_, claims, hints);
  std::vector<Evidence> evidence;
  evidence.reserve(claims.size());
  for (std::size_t i = 0; i < claims.size(); ++i) evidence.push_back({names[i], definitions[i]});
  return evidence;
}

std::vector<Label> NearestClassifier::classify(const std::vector<Claim>& claims) const {
  std::vector<Label> labels;
  labels.reserve(claims.size());
  for (const Evidence& evidence : weigh(claims)) {
    labels.push_back(label_of(evidence, method_, thresholds_));
  }
  return labels;
}

}  // namespace solassay::bench::classify
