#pragma once

#include <chrono>
#include <string>

#include "review/proofs/proof.h"
#include "review/proofs/target.h"

namespace solassay::review::proofs {

// A test that has been vetted, with all that it needs.
struct Trial {
  Target target;
  std::string test;
  fs::path solc;
  std::string solc_version;
};

class Forge {
 public:
  // An error if it cannot be found, or cannot be run confined.
  Forge(const std::string& program, std::chrono::milliseconds deadline);

  [[nodiscard]] const fs::path& program() const { return program_; }
  [[nodiscard]] const std::string& version() const { return version_; }
  // Equal for trials that must end alike.
  [[nodiscard]] std::string identity(const Trial& trial) const;

  // In a temporary folder, confined, with `ffi` and files forbidden. May be called from many
  // threads.
  [[nodiscard]] Proof run(const Trial& trial) const;

  // Lays the trial out in a folder, as a Foundry project.
  static void write_project(const Trial& trial, const fs::path& root, bool via_ir);
  // What to say of a build that failed with this output.
  static Proof build_failure(const std::string& output, const fs::path& root);
  [[nodiscard]] std::chrono::milliseconds deadline() const { return deadline_; }

 private:
  [[nodiscard]] Proof attempt(const Trial& trial, bool via_ir) const;

  fs::path program_;
  std::string version_;
  std::chrono::milliseconds deadline_;
};

}  // namespace solassay::review::proofs
