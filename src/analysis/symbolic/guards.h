#pragma once

#include <cstdint>

#include "analysis/symbolic/term.h"

namespace solassay::analysis {

using GuardId = Id<struct GuardTag>;
using GuardList = SmallVector<GuardId, 16>;
using EffectId = Id<struct EffectTag>;
using FrameId = Id<struct FrameTag>;

// A condition that holds on every path to some point, and the one before it. None is no condition.
struct Guard {
  TermId condition;
  GuardId previous;
  NodeId node;
  EffectId write;            // Set if it is no check, but says what this write stored.
  FrameId frame;             // Set for one side of a branch, and for a subtraction that reverts.
  bool is_required = false;  // Where it does not hold, the call can only revert.
};

// The guards of one trace form a tree, which mirrors dominance.
class Guards {
 public:
  const Guard& operator[](GuardId id) const { return guards_[id]; }
  [[nodiscard]] auto ids() const { return guards_.ids(); }
  [[nodiscard]] std::size_t size() const { return guards_.size(); }

  void reserve(std::size_t count) { guards_.reserve(count); }
  GuardId add(const Guard& guard) {
    return guard.condition == Terms::kTrue ? guard.previous : guards_.add(guard);
  }
  void require(GuardId id) { guards_[id].is_required = true; }
  // Call it once the trace is complete.
  void link();
  // The last of the checks that every path from there to success passes before its branch ends.
  [[nodiscard]] GuardId last_after(GuardId id) const {
    return id ? last_after_[id] : last_from_start_;
  }
  // What holds where two paths meet: all that they share, and that one of their own parts held.
  GuardId join(Terms& terms, GuardId a, GuardId b);
  // True or false where one of the nearest guards settles the condition, and else the condition.
  TermId settled(Terms& terms, GuardId last, TermId condition) const;
  // The last guard that both have.
  [[nodiscard]] GuardId shared(GuardId a, GuardId b) const;
  // The checks after `since` up to `last`, as one condition.
  TermId between(Terms& terms, GuardId since, GuardId last) const;
  // The nearest checks, at most that many, in the order in which they are made.
  [[nodiscard]] GuardList checks(GuardId last, std::size_t most) const;

 private:
  Table<GuardId, Guard> guards_;
  Table<GuardId, GuardId> last_after_;
  GuardId last_from_start_;
};

}  // namespace solassay::analysis
