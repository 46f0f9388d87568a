#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "analysis/interfaces/message.h"
#include "analysis/symbolic/dependencies.h"
#include "analysis/taint/taint.h"

namespace solassay::analysis {

// One run of an instruction.
struct Site {
  FrameId frame;
  const ir::Inst* inst = nullptr;
  GuardId guards;
  TermId value;
  std::array<TermId, 2> operands;
};

// A call of a function that the table of outside interfaces has.
struct StandardCall {
  const Effect* call = nullptr;
  Message message;
};

// An entry point, with those of its effects that a successful call can have.
struct Entry {
  std::size_t index = 0;
  const Trace* trace = nullptr;
  NodeId function;
  bool is_creation = false;
  bool is_transaction = false;  // Anyone may try to call it, and it may change state.
  bool is_payable = false;
  bool has_unknown = false;  // It runs code that is missing.

  std::vector<const Effect*> reads;
  std::vector<const Effect*> writes;
  std::vector<const Effect*> calls;
  std::vector<const Effect*> sums;  // All arithmetic.
  std::vector<const Effect*> events;
  std::vector<const Effect*> destructions;
  std::vector<Payment> payments;
  std::vector<StandardCall> standard_calls;
  // The conditions, on any path, without which it reverts.
  std::vector<const Guard*> checks;
  // The sides of branches that lead to its writes, its calls or its success.
  std::vector<const Guard*> gates;

  // Its instructions of the kinds that compute or decide, by kind and then in order.
  std::vector<Site> all_sites;
  // Where the sites of each op start, and the last ones end.
  std::array<std::uint32_t, static_cast<std::size_t>(Op::Halt) + 2> site_starts{};

  [[nodiscard]] std::span<const Site> sites(Op op) const;
  [[nodiscard]] bool acts() const {
    return !writes.empty() || !calls.empty() || !destructions.empty();
  }
  [[nodiscard]] EffectId id_of(const Effect& effect) const {
    return EffectId::at(static_cast<std::size_t>(&effect - &*trace->effects.begin()));
  }
};

Entry make_entry(const Terms& terms, const EntryPoint& point, std::size_t index);

}  // namespace solassay::analysis
