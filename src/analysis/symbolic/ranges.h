#pragma once

#include <optional>
#include <utility>

#include "analysis/symbolic/trace.h"

namespace solassay::analysis {

// Both ends included.
struct Range {
  Number least;
  Number most;
};

// What the nearest guards at one point say of values.
class Ranges {
 public:
  Ranges(const Terms& terms, const Guards& guards, GuardId at);

  Range of(TermId value);
  [[nodiscard]] Range of_type(TypeId type) const;
  // Whether `a <= b`, or `a < b` if strict, is certain.
  bool is_below(TermId a, TermId b, bool is_strict);
  // Whether an `Arithmetic` effect can neither leave its type's range nor divide by zero.
  bool is_safe(const Effect& arithmetic);

 private:
  void learn(TermId condition);

  [[nodiscard]] std::pair<TermId, TermId> order_in(const Term& choice, bool is_first) const;
  Range of_side(const Term& choice, bool is_first);
  Range by_shape(const Term& term);
  std::optional<Range> exact(TokenKind op, TermId a, TermId b);

  const Terms& terms_;
  SmallVector<const Term*, 32> comparisons_;
  FlatMap<TermId, Range> known_;
};

}  // namespace solassay::analysis
