#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/file.h"
#include "base/system.h"

namespace solassay {

// A program run directly, never through a shell.
struct Command {
  fs::path program;
  std::vector<std::string> arguments;
  std::string input;
  fs::path folder = ".";
  std::map<std::string, std::string> variables;  // Added to ours.
  std::chrono::milliseconds deadline = std::chrono::minutes(5);
  // For a program that runs untrusted code. It then gets `variables` alone.
  std::optional<Confinement> confinement;
};

struct Finished {
  int exit_code = 0;  // 128 and the signal's number if one ended it.
  bool timed_out = false;
  std::string out;
  std::string err;
};

// Runs in a process group of its own, which dies with it or at the deadline. Ctrl-C does not reach
// it.
Finished run(const Command& command);

// A line of the user's own for `sh`, to run in `folder`. It learns nothing of the working folder or
// of a repository above, and finds the programs of `program_folders()`.
Command shell_command(const std::string& line, const fs::path& folder,
                      std::chrono::milliseconds deadline);

// The folders of PATH, then the `bin` of the cache folder.
std::vector<fs::path> program_folders();
bool is_program(const fs::path& path);
// A name with a slash is a path; any other is looked up in `program_folders()`.
std::optional<fs::path> find_program(const std::string& name);

}  // namespace solassay
