#include "bench/classify/decision.h"

#include <fmt/core.h>

namespace solassay::bench::classify {

const Match* deciding_match(const Evidence& evidence, Method method, Thresholds thresholds) {
  const auto accepted = [](const Match& match, double threshold) {
    return match.nearest != nullptr && match.similarity >= threshold ? &match : nullptr;
  };
  const Match* name = accepted(evidence.name, thresholds.name);
  const Match* definition = accepted(evidence.definition, thresholds.definition);
  if (name == nullptr || definition == nullptr) return name == nullptr ? definition : name;
  return method == Method::TwoStage ? name : definition;
}

Label label_of(const Evidence& evidence, Method method, Thresholds thresholds) {
  const Match* match = deciding_match(evidence, method, thresholds);
  if (match == nullptr) {
    return {.reason = fmt::format("nothing is near enough: name {:.2f} against a threshold of "
                                  "{:.2f}, with definition {:.2f} against {:.2f}",
                                  evidence.name.similarity, thresholds.name,
                                  evidence.definition.similarity, thresholds.definition)};
  }
  const bool by_name = match == &evidence.name;
  const Reference& nearest = *match->nearest;
  return {.defect = nearest.defect,
          .reason = fmt::format(
              "{} nearest to \"{}\"{}: {:.2f} against a threshold of {:.2f}",
              by_name ? "its name is" : "its name and definition are", nearest.claim.name,
              nearest.defect.empty() ? ", which is outside the taxonomy" : "", match->similarity,
              by_name ? thresholds.name : thresholds.definition)};
}

}  // namespace solassay::bench::classify
