#include "llm/budget.h"

#include <algorithm>

namespace solassay::llm {
namespace {

// A token is at least a byte. This covers the chat template and what a service adds for a schema.
constexpr double kAddedTokens = 1024;

}  // namespace

double Budget::worst_case(const Model& model, const Input& input, std::size_t request_bytes) const {
  if (!model.price || std::holds_alternative<Preload>(input)) return 0;
  const std::int64_t output = std::holds_alternative<Prompt>(input)
                                  ? model.max_tokens + model.provider.uncapped_reasoning
                                  : 0;
  const auto markup = markup_.find(model.id);
  return model.price->of(static_cast<double>(request_bytes) + kAddedTokens,
                         static_cast<double>(output)) *
         (markup == markup_.end() ? 1 : markup->second);
}

bool Budget::reserve(double dollars) {
  if (cap_ && dollars > 0 && spent_ + reserved_ + dollars > *cap_) return false;
  reserved_ += dollars;
  return true;
}

Charge Budget::settle(const Model& model, double reserved, const std::optional<Usage>& usage) {
  reserved_ -= reserved;
  Charge charge{.dollars = reserved, .confirmed = reserved == 0};
  if (usage) {
    const double listed = model.price.value_or(Price{}).of(
        static_cast<double>(usage->input_tokens), static_cast<double>(usage->output_tokens));
    charge = {.dollars = usage->cost.value_or(listed)};
    if (listed > 0 && charge.dollars > listed) {
      markup_[model.id] = std::max(markup_[model.id], charge.dollars / listed);
    }
    // A service that passes its own token limit once is expected to do so again.
    if (reserved > 0 && charge.dollars > reserved) {
      markup_[model.id] = std::max(markup_[model.id], 1.0) * charge.dollars / reserved;
    }
  }
  spent_ += charge.dollars;
  return charge;
}

}  // namespace solassay::llm
