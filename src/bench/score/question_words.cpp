#include <fmt/core.h>
#include <array>

#include "base/text.h"
#include "bench/score/questions.h"
#include "bench/score/words.h"

namespace solassay::bench::score {
namespace {

constexpr std::size_t kMostInBrief = 3;

std::string change(double value) { return fmt::format("{:+.3f}", without_negative_zero(value, 3)); }

std::string figures_of(const Difference& d, bool is_brief) {
  std::string text = change(d.delta());
  if (d.interval)
    text +=
        fmt::format(", 95% interval {} to {}", change(d.interval->low), change(d.interval->high));
  if (d.p && (!is_brief || d.support() == Support::Borderline))
    text += fmt::format(", p = {:.2g}", *d.p);
  return text;
}

std::string effect_of(const Difference& d, std::string_view metric, bool is_brief) {
  if (!d.p) return fmt::format("changes {} by {}", metric, change(d.delta()));
  const char* verb = d.delta() > 0 ? "raise" : "lower";
  switch (d.support()) {
    case Support::Clear:
      return fmt::format("{}s {} from {:.3f} to {:.3f} ({})", verb, metric, d.against, d.value,
                         figures_of(d, is_brief));
    case Support::Borderline:
      return fmt::format("may {} {}, but the evidence is borderline ({})", verb, metric,
                         figures_of(d, is_brief));
    case Support::None:
      break;
  }
  return fmt::format("has no effect on {} that these pairs can show ({})", metric,
                     figures_of(d, is_brief));
}

// A mean can hide one model's fall. Each is tested as one of many, by Holm's method.
std::string own_effects(const Contrast& contrast, bool is_brief) {
  std::vector<double> p_values;
  p_values.reserve(contrast.by_model.size());
  for (const auto& entry : contrast.by_model) p_values.push_back(entry.second.p.value_or(1));
  p_values = holm(p_values);
  std::array<std::vector<std::string>, 2> models;
  for (std::size_t i = 0; i < p_values.size(); ++i) {
    const auto& [model, d] = contrast.by_model[i];
    if (support_of(p_values[i], d.interval, 0) != Support::Clear) continue;
    models.at(d.delta() > 0 ? 1 : 0)
        .push_back(fmt::format("{} ({:.2f} to {:.2f}{})", model, d.against, d.value,
                               is_brief ? "" : fmt::format(", p = {:.2g}", d.p.value_or(1))));
  }
  std::vector<std::string> effects;
  for (const bool rises : {false, true}) {
    const std::vector<std::string>& names = models.at(rises ? 1 : 0);
    if (!names.empty())
      effects.push_back(fmt::format("it {} for {}", rises ? "rises" : "falls",
                                    list_of(names, is_brief ? kMostInBrief : names.size())));
  }
  return join(effects, ", and ");
}

}  // namespace

std::string clause_of(const Contrast& contrast, bool is_brief) {
  std::string text =
      contrast.what + " " + effect_of(contrast.overall, words_for(contrast.metric), is_brief);
  if (contrast.by_model.empty() || !contrast.overall.p) return text;
  text = fmt::format("on average over {}, {}", count_of(contrast.by_model.size(), "model"), text);
  const std::string own = own_effects(contrast, is_brief);
  if (own.empty()) return text;
  return fmt::format("{}, {} {}", text, contrast.overall.support() == Support::None ? "but" : "and",
                     own);
}

std::string_view words_for(Metric metric) {
  static constexpr std::array<std::string_view, kMetrics.spellings.size()> kWords{
      "balanced accuracy",
      "recall",
      "false positive rate",
      "seconds a case",
      "share of invalid or truncated replies",
      "share of errors and timeouts",
      "dollars a case",
      "Slither matches a case",
      "the share of those findings given",
      "findings a case"};
  return kWords.at(static_cast<std::size_t>(metric));
}

}  // namespace solassay::bench::score
