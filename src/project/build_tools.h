#pragma once

#include <string>

#include "project/package.h"

// Each adds what one tool's settings say to a package.
namespace solassay::project {

void read_foundry(Package& package, Use use);
void read_brownie(Package& package, const std::string& file);
// Of Hardhat or Truffle.
void read_javascript(Package& package, const std::string& file);

}  // namespace solassay::project
