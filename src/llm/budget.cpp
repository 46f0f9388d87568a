#include "llm/budget.h"

#include <algorithm>

namespace solassay::llm {
namespace {

// A token is at least a byte. This covers the chat template and what a service adds for a schema.
constexpr double kAddedTokens = 1024;

}  // namespace

WorstCase Budget::worst_case(const Model& model, const Input& input,
                             std::size_t request_bytes) const {
  if (std::holds_alternative<Preload>(input)) return {};
  WorstCase worst{
      .input_tokens = static_cast<double>(request_bytes) + kAddedTokens,
      .output_tokens = std::holds_alternative<Prompt>(input) ? model.most_output_tokens() : 0};
  const auto known = excess_.find(model.id);
  const Excess excess = known == excess_.end() ? Excess{} : known->second;
  const double listed = model.price.value_or(Price{}).of(worst.input_tokens, worst.output_tokens);
  worst.dollars = std::max(listed * excess.markup, excess.dearest_unpriced);
  return worst;
}

bool Budget::reserve(double dollars) {
  if (cap_ && dollars > 0 && spent_ + reserved_ + dollars > *cap_) return false;
  reserved_ += dollars;
  return true;
}

Charge Budget::settle(const Model& model, const WorstCase& reserved, const Reply& reply) {
  reserved_ -= reserved.dollars;
  if (!reply.may_be_billed) return {};
  const Usage& usage = reply.usage;
  const Price price = model.price.value_or(Price{});
  const auto input = static_cast<double>(usage.input_tokens);
  const auto output = static_cast<double>(usage.output_tokens);
  const double known = price.of(input, output);
  const double unknown =
      price.of(input > 0 ? 0 : reserved.input_tokens, output > 0 ? 0 : reserved.output_tokens);
  const double listed = known + unknown;

  Excess& excess = excess_[model.id];
  Charge charge{.dollars = std::max(listed, usage.cost) + usage.fee, .confirmed = unknown == 0};
  if (unknown > 0 && usage.cost == 0) {
    charge.dollars = std::max(charge.dollars, listed * excess.markup);
  } else if (listed > 0) {
    excess.markup = std::max(excess.markup, charge.dollars / listed);
  } else if (input + output + charge.dollars == 0) {
    charge = {.dollars = reserved.dollars, .confirmed = reserved.dollars == 0};
  } else {
    excess.dearest_unpriced = std::max(excess.dearest_unpriced, charge.dollars);
  }
  // A service that passes its own token limit once is expected to do so again.
  if (const double worst = price.of(reserved.input_tokens, reserved.output_tokens); worst > 0) {
    excess.markup = std::max(excess.markup, charge.dollars / worst);
  }
  spent_ += charge.dollars;
  return charge;
}

}  // namespace solassay::llm
