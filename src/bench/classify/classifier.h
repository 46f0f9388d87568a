#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/file.h"
#include "base/names.h"
#include "findings/claim.h"
#include "findings/taxonomy.h"
#include "llm/message.h"
#include "llm/model.h"

namespace solassay::bench::classify {

enum class Method : std::uint8_t {
  // A linear model of the whole finding's words, trained on the references.
  Linear,
  // Name with definition against the three nearest references of each defect, then the name alone.
  Blend,
  // The study's: the nearest name, then the nearest name with definition.
  TwoStage,
};

inline constexpr Names<Method, 3> kMethods{"classifier", {"linear", "blend", "two-stage"}};

// The least similarity that each stage of `Blend` and `TwoStage` accepts.
struct Thresholds {
  double name = 0;
  double definition = 0;
};

struct Settings {
  Method method = Method::Linear;
  std::optional<llm::Model> embedder;
  // Each is fitted to the references unless it is given.
  std::optional<double> name_threshold;
  std::optional<double> definition_threshold;
  std::vector<TextFile> phrasings;  // The user's, beside the bundled ones.

  [[nodiscard]] std::string embedder_id() const { return embedder ? embedder->id : "built-in"; }
};

// One vector for each text, all of one length.
using Embedder = std::function<std::vector<llm::Vector>(const std::vector<std::string>&)>;

struct Label {
  std::string defect;  // Empty if it is unassigned.
  std::string reason;
};

// Says which defect a finding is about, from its words alone.
class Classifier {
 public:
  Classifier() = default;
  Classifier(const Classifier&) = delete;
  Classifier& operator=(const Classifier&) = delete;
  virtual ~Classifier() = default;

  [[nodiscard]] virtual std::vector<Label> classify(const std::vector<Claim>& claims) const = 0;
  [[nodiscard]] virtual std::optional<Thresholds> thresholds() const { return std::nullopt; }
};

// `embedder` is empty for none.
std::unique_ptr<Classifier> make_classifier(const Taxonomy& taxonomy, const Settings& settings,
                                            Embedder embedder);

}  // namespace solassay::bench::classify
