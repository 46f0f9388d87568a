#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "base/names.h"

namespace solassay::project {

enum class Reason : std::uint8_t {
  // Of files.
  Test,
  Mock,
  Script,
  Unbuilt,
  Excluded,
  Console,  // A copy of Hardhat's or Forge's `console.sol`.
  // Of folders that were not searched.
  Dependencies,
  Output,
  Hidden,
  Unreadable,
  Link,  // To a folder that holds the one named.
};
inline constexpr Names<Reason, 11> kReasons{
    "reason",
    {"test", "mock", "script", "not-built", "excluded", "console", "dependencies", "build-output",
     "hidden", "unreadable", "link"}};

// What lies in a folder that the user named, and is not reported on.
struct LeftOut {
  Reason reason = Reason::Test;
  std::string name;       // The folder that gives the reason, or else the file.
  std::size_t files = 0;  // None for a folder that was not searched.
};

}  // namespace solassay::project
