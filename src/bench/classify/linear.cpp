#include "bench/classify/linear.h"

#include <fmt/core.h>
#include <algorithm>
#include <numeric>
#include <set>

#include "base/parallel.h"
#include "base/text.h"
#include "bench/classify/features.h"
#include "bench/classify/similarity.h"
#include "bench/classify/svm.h"

namespace solassay::bench::classify {
namespace {

// A reference's words move its class's score by about 2, from -1 to 1. Under this, the best class
// wins by its bias alone.
constexpr float kLeastEvidence = 0.3F;
// The length of an embedding, beside words of length 1.
constexpr float kEmbeddingWeight = 0.5F;
constexpr std::size_t kWordsInReason = 3;

// Many findings are little more than a title, so the model also learns each title by itself.
std::vector<Reference> with_titles(std::vector<Reference> references) {
  for (std::size_t i = references.size(); i-- > 0;) {
    const Claim& claim = references[i].claim;
    if (!claim.manifestation.empty() && has_title(claim))
      references.push_back({{claim.name}, references[i].defect});
  }
  return references;
}

}  // namespace

class LinearClassifier::Model {
 public:
  Model(const std::vector<Reference>& references, Embedder embedder,
        std::vector<Features> examples = {})
      : embedder_(std::move(embedder)), vocabulary_(references, examples) {
    std::vector<std::size_t> classes;
    std::vector<std::string> texts;
    for (const Reference& reference : references) {
      classes.push_back(static_cast<std::size_t>(std::ranges::find(defects_, reference.defect) -
                                                 defects_.begin()));
      if (classes.back() == defects_.size()) defects_.push_back(reference.defect);
      if (embedder_) texts.push_back(text_of(reference.claim));
    }
    std::size_t dimensions = vocabulary_.size();
    if (embedder_) {
      const std::vector<llm::Vector> vectors = embedder_(texts);
      centre_.emplace(vectors);
      for (std::size_t i = 0; i < examples.size(); ++i) append(examples[i], vectors[i]);
      dimensions += vectors.front().size();
    }
    svm_ = Svm(examples, classes, dimensions);
  }

  [[nodiscard]] std::vector<Label> classify(const std::vector<Claim>& claims) const {
    std::vector<std::string> texts;
    if (embedder_) std::ranges::transform(claims, std::back_inserter(texts), text_of);
    const std::vector<llm::Vector> vectors =
        texts.empty() ? std::vector<llm::Vector>() : embedder_(texts);
    std::vector<Label> labels(claims.size());
    parallel_for(claims.size(), [&](std::size_t i) {
      Features features = vocabulary_.features_of(claims[i]);
      if (embedder_ && !whole_text(claims[i]).empty()) append(features, vectors[i]);
      labels[i] = label_of(claims[i], svm_.evidence(features));
    });
    return labels;
  }

 private:
  // Services refuse to embed an empty text.
  static std::string text_of(const Claim& claim) {
    const std::string text = whole_text(claim);
    return text.empty() ? "none" : text;
  }

  void append(Features& features, llm::Vector vector) const {
    centre_.value().normalise(vector);
    auto index = static_cast<std::uint32_t>(vocabulary_.size());
    for (const float value : vector) features.push_back({index++, value * kEmbeddingWeight});
  }

  [[nodiscard]] Label label_of(const Claim& claim, const std::vector<float>& evidence) const {
    std::vector<std::size_t> order(evidence.size());
    std::iota(order.begin(), order.end(), 0);
    const auto score = [&](std::size_t k) { return evidence[k] + svm_.bias(k); };
    std::ranges::stable_sort(order, std::greater{}, score);
    const std::size_t best = order.front();
    if (evidence[best] < kLeastEvidence) return {.reason = "its words speak for no subcategory"};
    const auto name = [&](std::size_t k) { return defects_[k].empty() ? "none" : defects_[k]; };
    std::string reason = fmt::format("it scores {:.2f} for {}", score(best), name(best));
    if (const std::string words = telling_words(claim, best); !words.empty())
      reason += ", most by " + words;
    if (order.size() > 1)
      reason += fmt::format("; next is {} at {:.2f}", name(order[1]), score(order[1]));
    return {defects_[best], std::move(reason)};
  }

  // Those that speak most for the class, each taken alone.
  [[nodiscard]] std::string telling_words(const Claim& claim, std::size_t of_class) const {
    std::set<std::string> distinct;
    for (Word& word : words_of(whole_text(claim))) {
      if (!word.is_of_identifier) distinct.insert(std::move(word.text));
    }
    std::vector<std::pair<float, std::string>> ranked;
    for (const std::string& word : distinct) {
      const float evidence = svm_.evidence(vocabulary_.features_of({word}))[of_class];
      if (evidence >= kLeastEvidence) ranked.emplace_back(evidence, '"' + word + '"');
    }
    std::ranges::sort(ranked, std::greater{});
    std::vector<std::string> words;
    for (std::size_t i = 0; i < ranked.size() && i < kWordsInReason; ++i)
      words.push_back(ranked[i].second);
    return join(words, ", ");
  }

  Embedder embedder_;
  Vocabulary vocabulary_;
  std::vector<std::string> defects_;  // By class.
  std::optional<Centre> centre_;
  Svm svm_;
};

LinearClassifier::LinearClassifier(const std::vector<Reference>& references, Embedder embedder)
    : model_(std::make_unique<Model>(with_titles(references), std::move(embedder))) {}

LinearClassifier::~LinearClassifier() = default;

std::vector<Label> LinearClassifier::classify(const std::vector<Claim>& claims) const {
  return model_->classify(claims);
}

}  // namespace solassay::bench::classify
