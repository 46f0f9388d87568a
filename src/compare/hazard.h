#pragma once

#include <cstdint>
#include <string>

#include "base/names.h"
#include "base/span.h"

namespace solassay::compare {

// Something that an upgrade does to a contract behind a proxy.
struct Hazard {
  enum class Kind : std::uint8_t {
    Moved,
    Retyped,
    Removed,
    Renamed,
    UpgradeLost,
    GuardLost,
    GuardChanged,
    InitialiserOpen,
    EntryRemoved
  };

  Kind kind = Kind::Moved;
  bool is_unsafe = true;  // If not, it is a warning.
  NodeId node;            // In the new version.
  std::string subject;    // A variable or a function.
  std::string message;
};
inline constexpr Names<Hazard::Kind, 9> kHazards{
    "hazard",
    {"moved", "retyped", "removed", "renamed", "upgrade-lost", "guard-lost", "guard-changed",
     "initialiser-open", "entry-removed"}};

}  // namespace solassay::compare
