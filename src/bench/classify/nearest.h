#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bench/classify/classifier.h"
#include "bench/classify/decision.h"
#include "bench/classify/similarity.h"
#include "bench/classify/thresholds.h"
#include "llm/model.h"

namespace solassay::bench::classify {

// The methods that go by the references nearest to a finding's name and definition.
class NearestClassifier final : public Classifier {
 public:
  NearestClassifier(const Taxonomy& taxonomy, const Settings& settings, Embedder embedder);

  [[nodiscard]] std::optional<Thresholds> thresholds() const override { return thresholds_; }

  // What it returns points into this object.
  [[nodiscard]] std::vector<Evidence> weigh(const std::vector<Claim>& claims) const;
  [[nodiscard]] std::vector<Label> classify(const std::vector<Claim>& claims) const override;

 private:
  // The references' names or their full texts, with how similarity to them is measured.
  struct Stage {
    std::string (*text_of)(const Claim&) = nullptr;
    std::size_t neighbours = 1;
    std::optional<GramIndex> grams;
    std::optional<VectorIndex> vectors;
  };

  // What bears on one claim's match, apart from its text.
  struct Hint {
    std::optional<std::size_t> without;  // A reference that it must not match.
    const Reference* named = nullptr;    // One whose name it clearly has.
  };

  void build(Stage& stage, bool with_grams, bool with_vectors);
  [[nodiscard]] std::vector<Evidence> weigh(const std::vector<Claim>& claims,
                                            std::vector<Hint> hints) const;
  [[nodiscard]] std::vector<Match> match(const Stage& stage, const std::vector<Claim>& claims,
                                         const std::vector<Hint>& hints) const;
  [[nodiscard]] Match best(const Similarities& similarities, std::size_t neighbours,
                           const Hint& hint) const;
  // Each reference with a definition, weighed as if it were not among them.
  [[nodiscard]] std::vector<Sample> own_samples() const;

  Method method_;
  Embedder embedder_;
  std::vector<Reference> references_;  // Each defect's are together.
  std::vector<std::size_t> group_ends_;
  Stage names_{name_text};
  Stage definitions_{full_text};
  Thresholds thresholds_;
};

}  // namespace solassay::bench::classify
