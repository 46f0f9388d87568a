#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bench/classify/classifier.h"
#include "bench/classify/references.h"

namespace solassay::bench::classify {

// Trained when it is made, so that a user's phrasings and taxonomy count as the bundled ones do.
// "None" is a class like the others.
class LinearClassifier final : public Classifier {
 public:
  LinearClassifier(const std::vector<Reference>& references, Embedder embedder);
  ~LinearClassifier() override;
  LinearClassifier(const LinearClassifier&) = delete;
  LinearClassifier& operator=(const LinearClassifier&) = delete;

  [[nodiscard]] std::vector<Label> classify(const std::vector<Claim>& claims) const override;

 private:
  class Model;
  std::unique_ptr<const Model> model_;
};

}  // namespace solassay::bench::classify
