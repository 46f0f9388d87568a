#pragma once

#include <string>
#include <vector>

// The command line as data, and the documents that are made from it.
namespace solassay::cli {

struct Usage {
  struct Argument {
    std::string name;   // With its dashes; a positional one has none.
    std::string value;  // Such as `FILE`; empty for a switch.
    std::string help;
  };

  std::string name;
  std::string help;
  std::string example;
  std::vector<Argument> arguments;
  std::vector<Usage> commands;  // Its own.
};

// In roff.
std::string manual_page(const std::vector<Usage>& commands);

// For bash, zsh or fish.
std::string completion_script(const std::string& shell, const std::vector<Usage>& commands);

}  // namespace solassay::cli
