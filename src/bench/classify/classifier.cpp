#include "bench/classify/classifier.h"

#include "bench/classify/linear.h"
#include "bench/classify/nearest.h"

namespace solassay::bench::classify {

std::unique_ptr<Classifier> make_classifier(const Taxonomy& taxonomy, const Settings& settings,
                                            Embedder embedder) {
  if (settings.method == Method::Linear)
    return std::make_unique<LinearClassifier>(read_references(taxonomy, settings),
                                              std::move(embedder));
  return std::make_unique<NearestClassifier>(taxonomy, settings, std::move(embedder));
}

}  // namespace solassay::bench::classify
