#pragma once

#include <cstdint>

#include "analysis/symbolic/term.h"

namespace solassay::analysis {

enum class Alias : std::uint8_t { No, May, Must };

// Whether two places overlap, within one trace. A struct overlaps its fields. A slot that assembly
// works out is taken to overlap no declared variable.
Alias alias(const Terms& terms, TermId a, TermId b);

// The places that a place may be, where a storage pointer depends on the path taken.
TermList alternatives(Terms& terms, TermId place);

// Whether the place has no keys, and so is the same for every caller.
bool is_fixed_place(const Terms& terms, TermId place);

// A value for each shape of place. Reading one joins the values of all shapes that overlap it.
template <class Value, Value (*Join)(Value, Value)>
class ByShape {
 public:
  explicit ByShape(const Terms& terms) : terms_(terms) {}

  // Whether anything changed.
  bool add(TermId place, Value value) {
    const TermId shape = terms_.shape(place);
    Value& own = entries_[shape].own;
    if (Join(own, value) == own) return false;
    own = Join(own, value);
    for (TermId at = shape; at; at = above(at))
      entries_[at].within = Join(entries_[at].within, value);
    return true;
  }

  [[nodiscard]] Value at(TermId place) const {
    if (entries_.empty()) return {};
    const TermId shape = terms_.shape(place);
    Value value{};
    for (TermId at = shape; at; at = above(at)) {
      const auto found = entries_.find(at);
      if (found != entries_.end())
        value = Join(value, at == shape ? found->second.within : found->second.own);
    }
    return value;
  }

 private:
  struct Entry {
    Value own{};
    Value within{};
  };
  [[nodiscard]] TermId above(TermId shape) const {
    return terms_[shape].is_step() ? terms_[shape].a : TermId{};
  }

  const Terms& terms_;
  FlatMap<TermId, Entry> entries_;
};

template <class Value>
Value greater_of(Value a, Value b) {
  return a < b ? b : a;
}

}  // namespace solassay::analysis
