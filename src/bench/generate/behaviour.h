#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "solidity/sema/program.h"

namespace solassay::bench::generate {

// What the analyses say that the code does, by the piece of a function's own text that does it.
class Behaviour {
 public:
  enum class Act : std::uint8_t {
    Read,
    Write,
    Call,     // Of another contract, and it may change state.
    Reentry,  // Such a call, whose target can call back.
    Payment,  // Of ether.
    Delegation,
    Destruction,
    Lock,
    OneTime,  // It sets a flag by which it runs only once.
  };

  // Of the files that were asked for.
  explicit Behaviour(const sema::Program& program);

  // Those that could be analysed, in order.
  [[nodiscard]] const std::vector<NodeId>& functions() const { return functions_; }

  // `part` is a node of the function, or a modifier that it uses. What it calls counts.
  [[nodiscard]] bool does(NodeId function, NodeId part, Act act) const {
    return !places(function, part, act).empty();
  }
  // The variables that it reads or writes. The numbers can be compared within one function.
  [[nodiscard]] std::set<std::uint32_t> places(NodeId function, NodeId part, Act act) const;

  // Whether the node, or code that it calls, lets only some callers through.
  [[nodiscard]] bool authorises(NodeId node) const { return reaches(node, authorising_); }
  [[nodiscard]] bool verifies_signature(NodeId node) const { return reaches(node, recovering_); }

 private:
  struct Deed {
    Span span;
    Act act = Act::Read;
    std::uint32_t place = 0;
  };
  struct Found;

  [[nodiscard]] bool reaches(NodeId node, const std::unordered_set<NodeId>& wanted) const;

  const sema::Program& program_;
  std::vector<NodeId> functions_;
  std::unordered_map<NodeId, std::vector<Deed>> deeds_;
  std::unordered_set<NodeId> authorising_;
  std::unordered_set<NodeId> recovering_;
};

}  // namespace solassay::bench::generate
