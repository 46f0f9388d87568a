#pragma once

#include <set>
#include <tuple>
#include <vector>

#include "analysis/protocol/contract.h"

namespace solassay::analysis {

// The reads of block values that code treats as random.
class Randomness {
 public:
  struct Draw {
    const Entry* entry = nullptr;
    Site read;
    NodeId use;            // Where it becomes a number, an index or a decision.
    bool matters = false;  // Whether the entry point that uses it changes state.
  };

  explicit Randomness(Contract& contract);

  // One for each statement that has a draw from any of those parts of the block.
  [[nodiscard]] std::vector<Draw> draws_from(Part parts) const;
  // Whether it is the hash of a block that an earlier transaction chose, checked to be still known.
  bool is_committed(const Entry& entry, TermId blockhash);

 private:
  [[nodiscard]] bool is_block_value(TermId id) const;
  bool is_noise(TermId id);
  bool is_made_as_noise(TermId id);
  bool is_plain_noise(TermId id);
  bool is_remainder_a_draw(const Site& site);
  bool draws(const Site& site);
  void find_draws(const Entry& entry);
  void trace_back(const Entry& entry, const Site& use);
  void add(const Entry& user, NodeId use, const Entry& reader, TermId value);

  Contract& c_;
  FlatSet<TermId> noisy_places_;  // By shape.
  FlatMap<TermId, bool> made_as_noise_;
  // An entry point, a place that it draws from, and whether it hashes that.
  std::set<std::tuple<std::size_t, TermId, bool>> traced_;
  std::vector<Draw> draws_;
};

}  // namespace solassay::analysis
