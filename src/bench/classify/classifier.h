#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bench/classify/calibration.h"
#include "bench/classify/decision.h"
#include "bench/classify/similarity.h"
#include "llm/model.h"

namespace solassay::bench::classify {

struct Settings {
  Method method = Method::Blend;
  std::optional<llm::Model> embedder;  // Else character n-grams serve alone.
  // Each is fitted to the references unless it is given.
  std::optional<double> name_threshold;
  std::optional<double> definition_threshold;
  std::vector<TextFile> phrasings;  // The user's, beside the bundled ones.

  [[nodiscard]] std::string embedder_id() const { return embedder ? embedder->id : "built-in"; }
};

// One vector for each text, all of one length.
using Embedder = std::function<std::vector<llm::Vector>(const std::vector<std::string>&)>;

// Says which defect a finding is about, from its name and definition alone.
class Classifier {
 public:
  // `embedder` is empty for none.
  Classifier(const Taxonomy& taxonomy, const Settings& settings, Embedder embedder);
  Classifier(const Classifier&) = delete;
  Classifier& operator=(const Classifier&) = delete;

  [[nodiscard]] Thresholds thresholds() const { return thresholds_; }

  // What it returns points into this object.
  [[nodiscard]] std::vector<Evidence> weigh(const std::vector<Claim>& claims) const;
  [[nodiscard]] std::vector<Label> classify(const std::vector<Claim>& claims) const;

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
