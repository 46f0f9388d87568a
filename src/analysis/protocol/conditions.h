#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>

#include <utility>
#include <vector>

#include "analysis/protocol/entry.h"

namespace solassay::analysis {

// What is known at a point of an entry point, from the paths that reach it and go on to succeed. A
// check after the point counts, since failing it undoes what the point did. A condition on another
// branch says nothing.
class Conditions {
 public:
  Conditions(const Terms& terms, Dependencies& dependencies, sema::Steps& steps)
      : terms_(terms), dependencies_(dependencies), steps_(steps) {}

  // Those that hold on every such path. None is an `&&`.
  const TermList& certain(const Entry& entry, GuardId at);

  // The comparisons and flags that those are made of. One side of an `||` is there too, since it is
  // not known which side holds; but none is if the caller can simply pick a side, as in
  // `if (strict) require(amount <= credit)`.
  const TermList& checks(const Entry& entry, GuardId at);

 private:
  struct Known {
    TermList certain;
    TermList holds;
    std::optional<TermList> checks;
  };

  // The last searches that took a term to hold, and that came to it.
  struct Marks {
    std::uint32_t holds_in = 0;
    std::uint32_t seen_in = 0;
  };

  Known& known_at(const Entry& entry, GuardId at);
  void add(TermId condition, Known& known);
  // `operands_of`, worked out once.
  std::span<const TermId> operands(const TermId& id, TermKind kind);
  // Starts a search in which these conditions hold.
  void assume(const TermList& conditions);
  [[nodiscard]] bool holds(TermId condition) const {
    return condition && marks_[condition.index].holds_in == searches_;
  }
  bool is_ruled_out(TermId condition);
  // The sides of an `||` that can hold.
  TermList sides_of(TermId condition);
  bool can_be_picked(TermId side, const TermList& sides);
  bool has_way_round(const TermList& sides);

  const Terms& terms_;
  Dependencies& dependencies_;
  sema::Steps& steps_;
  std::map<std::pair<std::size_t, GuardId>, Known> known_;
  std::unordered_map<TermId, TermList> operands_;
  std::map<TermList, bool> ways_round_;
  std::vector<Marks> marks_;  // By term.
  std::uint32_t searches_ = 0;
};

// The operands of nested terms of one kind, such as `a`, `b` and `c` of `a && (b && c)`.
TermList operands_of(const Terms& terms, TermId id, TermKind kind);

}  // namespace solassay::analysis
