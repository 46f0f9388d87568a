#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/symbolic/term.h"

namespace solassay::analysis {

// A function or a public variable as it is in one contract. For creation, both are the contract.
struct Implementation {
  NodeId contract;
  NodeId function;

  friend auto operator<=>(const Implementation&, const Implementation&) = default;
};

// Which of the project's contracts a value of a contract type can be. Threads may share it.
class Implementers {
 public:
  explicit Implementers(const Program& program) : program_(program) {}

  // For the code at `from`, which a mock does not count for. Empty if it is not known: anybody may
  // implement an interface of a dependency, or one that has only what tokens commonly have.
  [[nodiscard]] std::vector<NodeId> of_declaration(NodeId type, NodeId from) const;
  [[nodiscard]] std::vector<NodeId> of_type(const sema::Type& type, NodeId from) const {
    return type.is(TypeKind::Contract) ? of_declaration(type.declaration, from)
                                       : std::vector<NodeId>();
  }
  // Their functions of that name. Empty unless each has one, with its code.
  [[nodiscard]] std::vector<Implementation> functions(const std::vector<NodeId>& contracts,
                                                      std::string_view name,
                                                      std::size_t argument_count) const;
  // What a call such as `pool.swap(a, b)` runs, by the type of `pool`.
  [[nodiscard]] std::vector<Implementation> of_call(NodeId call) const;

 private:
  [[nodiscard]] std::vector<NodeId> find(NodeId type) const;
  [[nodiscard]] NodeId member(NodeId contract, std::string_view name,
                              std::size_t argument_count) const;

  const Program& program_;
  mutable std::mutex mutex_;
  mutable std::map<NodeId, std::vector<NodeId>> by_type_;
};

}  // namespace solassay::analysis
