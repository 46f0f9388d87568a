#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "analysis/protocol/summary.h"
#include "analysis/symbolic/call_graph.h"

namespace solassay::analysis {

// All the contracts of a project, as one of them sees the others. A contract is summarised when it
// is first asked about, from its own code alone, so no answer depends on the order of questions.
// Threads may share it.
class Protocol {
 public:
  // `vouched_for` are the state variables and modifiers that the user trusts, by name or as
  // `Contract.name`.
  explicit Protocol(const ir::Module& of, std::span<const std::string> vouched_for = {});

  const ir::Module& module;
  const FunctionValues function_values;
  const Implementers implementers;
  const std::span<const std::string> trusted;
  const std::unordered_set<NodeId> partial_contracts;

  // Null for a public variable, and if the contract is past the limit on work.
  [[nodiscard]] const FunctionSummary* summary(Implementation callee) const;

  // Which accounts the argument at that position can be, if the call succeeds or, with
  // `by_answer`, gives `true`. None if the code that it runs is not known.
  [[nodiscard]] std::optional<Reach> past_call(NodeId call, std::size_t position,
                                               bool by_answer) const;
  // Who can have the project's proxies run the function. Anyone, if none is known to.
  [[nodiscard]] Reach past_proxies(NodeId contract, NodeId function) const;
  // Whether a contract that inherits the variable sets it, and runs other code on its storage.
  [[nodiscard]] bool is_set_by_delegator(NodeId variable) const;

  // Whether one of the project's proxies is known to run the contract's code.
  [[nodiscard]] bool is_implementation(NodeId contract) const;
  // Whether the project's code calls a function of that name in another contract.
  [[nodiscard]] bool is_called_from_outside(NodeId function) const {
    return called_names_.contains(module.program().ast().name(function));
  }

  // Whether it makes a token's transfer by its selector, or reads the size of the answer, as code
  // does that accepts an empty one.
  [[nodiscard]] bool accepts_silent_tokens() const { return accepts_silent_tokens_; }

 private:
  struct Memo {
    std::once_flag once;
    ContractSummary summary;
  };

  [[nodiscard]] const ContractSummary& summary_of(NodeId contract) const;
  [[nodiscard]] const std::vector<Forwarding>& forwardings() const;

  std::unordered_set<std::string_view> called_names_;

  bool accepts_silent_tokens_ = false;
  mutable std::mutex mutex_;
  mutable std::map<NodeId, Memo> memos_;
  mutable std::once_flag forwardings_once_;
  mutable std::vector<Forwarding> forwardings_;
};

}  // namespace solassay::analysis
