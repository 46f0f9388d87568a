#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/access/access.h"
#include "analysis/symbolic/tracer.h"

namespace solassay::analysis {

// Those who have a say in a value.
enum class Source : std::uint8_t {
  Input = 1U << 0U,    // The caller, by arguments, calldata or ether.
  Sender = 1U << 1U,   // The caller, by who it is.
  Block = 1U << 2U,    // The block's producer.
  Callee = 1U << 3U,   // Another contract, by its answer.
  Earlier = 1U << 4U,  // Anyone, by what an earlier transaction stored.
};
inline constexpr std::array<std::string_view, 5> kSourceNames = {"input", "sender", "block",
                                                                 "callee", "earlier-caller"};
using Sources = std::uint8_t;

// Who controls each term, by the flow of data through calls, loops, memory and storage. Choosing a
// key gives no control of what is stored under it.
class Taint {
 public:
  Taint(const Terms& terms, std::span<const Flow> flows, std::span<const EntryPoint> entries,
        const Access& access, sema::Steps& steps);

  // None has no sources.
  [[nodiscard]] Sources of(TermId id) const {
    return slot_after_none(id) < sources_.size() ? sources_[slot_after_none(id)] : Sources{};
  }
  [[nodiscard]] bool has(TermId id, Source source) const {
    return (of(id) & static_cast<Sources>(source)) != 0;
  }

 private:
  std::vector<Sources> sources_;  // After those of none.
};

}  // namespace solassay::analysis
