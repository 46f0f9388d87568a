#pragma once

#include <cstdint>

#include "analysis/symbolic/term.h"

namespace solassay::analysis {

// How a whole program uses each of its declarations.
class Usage {
 public:
  enum class Way : std::uint8_t {
    Read = 1U << 0U,
    Assigned = 1U << 1U,     // As a whole, outside a constructor.
    Constructed = 1U << 2U,  // As a whole, in a constructor.
    Changed = 1U << 3U,      // In a part, or perhaps through a pointer.
    Internally = 1U << 4U,   // A function, by its name, through a base or through `super`.
    Overridden = 1U << 5U,
  };

  explicit Usage(const Program& program);

  [[nodiscard]] bool has(NodeId declaration, Way way) const {
    return (ways_[declaration] & static_cast<std::uint8_t>(way)) != 0;
  }
  [[nodiscard]] bool is_used(NodeId declaration) const { return ways_[declaration] != 0; }
  [[nodiscard]] bool is_written(NodeId declaration) const {
    return has(declaration, Way::Assigned) || has(declaration, Way::Constructed) ||
           has(declaration, Way::Changed);
  }

 private:
  void add(NodeId declaration, Way way) { ways_[declaration] |= static_cast<std::uint8_t>(way); }
  void use_variable(const Program& program, NodeId use);

  Table<NodeId, std::uint8_t> ways_;
};

// The function or modifier that a node is in, if any.
NodeId function_around(const Ast& ast, NodeId node);

// The declaration of a base that the function, modifier or variable overrides, if any.
NodeId overridden_by(const Program& program, NodeId member);

}  // namespace solassay::analysis
