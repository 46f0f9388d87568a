#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <tuple>

#include "review/context/program_facts.h"

namespace solassay::review::tools {

// The tools on the program under review. They read its text in memory, and never the disk.
class Toolbox {
 public:
  explicit Toolbox(const context::ProgramFacts& program_facts) : program_facts_(program_facts) {}

  // As MCP lists them, in JSON text.
  static const std::string& definitions();

  // `arguments` is what the model wrote. A fault is told in the answer.
  const std::string& answer(const std::string& name, const std::string& arguments,
                            std::size_t most_bytes, bool hides_comments);

 private:
  const context::ProgramFacts& program_facts_;
  // Every round of a review goes through its earlier turns again.
  std::map<std::tuple<std::string, std::string, std::size_t, bool>, std::string> answers_;
};

}  // namespace solassay::review::tools
