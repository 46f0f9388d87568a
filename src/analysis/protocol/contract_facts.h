#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "analysis/protocol/protocol.h"
#include "analysis/symbolic/dependencies.h"
#include "analysis/taint/taint.h"

namespace solassay::analysis {

// Whether an analysis of one contract counts what the project's other contracts do.
enum class Scope : std::uint8_t { Alone, Protocol };

// The analyses of one contract as it is deployed, with all that it inherits.
class ContractFacts {
 public:
  // `more` are functions to trace beside the entry points, though no transaction can call them.
  // Null if the contract is past the limit on work. `contract` is none for free functions.
  static std::unique_ptr<ContractFacts> analyse(const Protocol& protocol, NodeId contract,
                                                std::span<const NodeId> more);
  // Throws `Steps::Exhausted` instead.
  ContractFacts(const Protocol& protocol, NodeId contract, std::span<const NodeId> more,
                Scope scope);

  [[nodiscard]] const Terms& terms() const { return context_.terms; }
  // The creation code first.
  [[nodiscard]] const std::vector<EntryPoint>& entries() const { return entries_; }
  [[nodiscard]] const Access& access() const { return access_; }
  [[nodiscard]] const Taint& taint() const { return taint_; }

  // Questions to it may throw `Steps::Exhausted`.
  Dependencies dependencies() { return {context_.terms, context_.flows, context_.steps}; }
  [[nodiscard]] std::span<const Flow> flows() const { return context_.flows; }
  sema::Steps& steps() { return context_.steps; }

  // Who gets past the conditions when another contract passes its caller as `account`.
  Reach past_if_caller(std::span<const TermId> conditions, TermId account) {
    return access_.past_if_caller(conditions, account, context_.steps);
  }
  // Whether a call of the entry point that goes through the point must fail while the lock is set.
  bool is_stopped(std::size_t entry, const Lock& lock, GuardId point) {
    return is_stopped_by(context_.terms, entries_[entry].trace, lock, point);
  }
  // The locks that are set whenever the effect happens.
  [[nodiscard]] std::vector<Lock> locks_held(std::size_t entry, EffectId effect) const;
  // The entry points that write state or make calls, and that the lock does not stop.
  std::vector<NodeId> unprotected_from(const Lock& lock);

 private:
  std::vector<EntryPoint> trace_all(std::span<const NodeId> more, const Protocol* others);

  Context context_;
  std::vector<EntryPoint> entries_;
  Access access_;
  Taint taint_;
};

// The functions that a transaction can run in the contract, after the contract itself, which
// stands for its creation code.
std::vector<NodeId> entry_points(const Program& program, NodeId contract);

// Whether a call of an implementation itself can destroy its code. Anything else that such a call
// does changes only storage that nobody uses.
bool endangers_own_code(const Terms& terms, const Trace& trace);

}  // namespace solassay::analysis
