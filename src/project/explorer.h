#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/file.h"

namespace solassay::project {

// What a compiler was given, as one file of JSON holds it.
struct CompilerInput {
  std::map<std::string, std::string> sources;  // By the name that imports use.
  std::vector<std::string> remappings;
  std::string compiler;        // Such as `0.8.19`; empty if it is not said.
  std::string contract;        // The one that was verified, if any.
  std::string implementation;  // Its address, if the explorer says that this is a proxy.
};

// Reads solc's standard JSON input, Hardhat's or Foundry's build-info, or the reply of Etherscan,
// Blockscout or Sourcify.
CompilerInput read_compiler_input(const TextFile& file);

}  // namespace solassay::project
