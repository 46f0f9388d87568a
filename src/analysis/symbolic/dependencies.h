#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/symbolic/tracer.h"

namespace solassay::analysis {

// A set of things that a term is made of.
enum class Part : std::uint32_t {
  None = 0,
  Input = 1U << 0U,  // An argument, or calldata.
  Sender = 1U << 1U,
  Origin = 1U << 2U,
  Signer = 1U << 3U,
  Value = 1U << 4U,
  Storage = 1U << 5U,
  OwnRecord = 1U << 6U,  // Storage under a key that has the caller or a signer in it.
  Timestamp = 1U << 7U,
  BlockNumber = 1U << 8U,
  Blockhash = 1U << 9U,
  Entropy = 1U << 10U,  // Any other value of the block that varies.
  Balance = 1U << 11U,  // The contract's own, of ether or of a token.
  Result = 1U << 12U,
  Hash = 1U << 13U,  // But not one that numbers a slot of storage.
  Gas = 1U << 14U,
  This = 1U << 15U,
  Chain = 1U << 16U,
  Pass = 1U << 17U,  // What changes from one pass of a loop to the next.
  Unknown = 1U << 18U,

  Caller = Sender | Origin | Signer,
  Clock = Timestamp | BlockNumber,
  Block = Clock | Blockhash | Entropy,
};
constexpr Part operator|(Part a, Part b) {
  return static_cast<Part>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}
constexpr Part operator&(Part a, Part b) {
  return static_cast<Part>(static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b));
}
constexpr bool overlaps(Part a, Part b) { return (a & b) != Part::None; }

// What each term is made of within one transaction. Unlike `Taint`, it counts the keys of what is
// loaded and the arguments of calls, and does not follow values through storage.
class Dependencies {
 public:
  Dependencies(const Terms& terms, std::span<const Flow> flows, sema::Steps& steps);

  [[nodiscard]] Part of(TermId id) const { return content(id).parts; }
  [[nodiscard]] bool has(TermId id, Part any) const { return overlaps(of(id), any); }

  // The same, but for the keys of storage and the arguments of calls.
  [[nodiscard]] Part of_value(TermId id) const { return content(id).value_parts; }

  // What the term itself is, apart from the terms in it.
  [[nodiscard]] Part own(TermId id) const;

  // The term and the terms in it, or the nearest thousand or so.
  TermList all_in(TermId id) { return walk(id, true); }
  // The same for its value alone: without the keys of storage and the arguments of calls.
  TermList values_in(TermId id) { return walk(id, false); }
  bool mentions(TermId whole, TermId part);
  // The terms, all that is in them, and the conditions by which their merges choose.
  FlatSet<TermId> all_behind(TermList work);

 private:
  struct Content {
    Part parts = Part::None;
    Part value_parts = Part::None;
    TermId newest{0};  // The last made of all that is in the term.

    friend bool operator==(const Content&, const Content&) = default;
  };
  // What a walk needs of a term, packed, since most of a large protocol's time goes to walks.
  struct Links {
    std::array<TermId, 2> parts;
    std::array<TermId, 2> value_parts;
    std::uint32_t first_flow = 0;
    std::uint32_t flows = 0;
    std::uint32_t value_flows = 0;
    std::uint32_t seen_in = 0;  // The last walk that came here.
  };

  // Nothing for none, and for a term that was made later.
  [[nodiscard]] const Content& content(TermId id) const {
    return contents_[slot_after_none(id) < contents_.size() ? slot_after_none(id) : 0];
  }
  void add_parts_from(std::size_t first);
  // The first term that gained anything, or none.
  TermId add_flows();
  void find_slot_hashes();
  [[nodiscard]] bool ends_value(TermId id) const {
    return terms_[id].is(TermKind::Result) || terms_.is_stored(id);
  }
  [[nodiscard]] std::span<const Flow> flows_to(TermId id) const;
  void link_new_terms();
  // Breadth first from `root`, through the terms that pass the test, until `goal` is found.
  template <class Test>
  std::span<const TermId> search(TermId root, bool with_keys, TermId goal, Test may_enter);
  TermList walk(TermId id, bool with_keys);

  const Terms& terms_;
  sema::Steps& steps_;
  std::vector<Flow> flows_;        // Sorted by where they lead.
  std::vector<Content> contents_;  // After that of none.
  std::vector<Links> links_;       // Likewise.
  std::vector<TermId> queue_;
  std::uint32_t walks_ = 0;
  FlatSet<TermId> slot_hashes_;
};

}  // namespace solassay::analysis
