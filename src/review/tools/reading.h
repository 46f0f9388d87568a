#pragma once

#include <string>

#include "inspect/views.h"
#include "review/tools/tools.h"

namespace solassay::review::tools {

// The sources that one call of a tool looks at.
class Reading {
 public:
  Reading(const Arguments& arguments, Workspace::Extent extent);

  [[nodiscard]] const syntax::Ast& ast() const { return program.ast(); }
  // The contract that the arguments name, in their file or else in what it imports.
  [[nodiscard]] NodeId contract() const;
  // The one function that they name.
  [[nodiscard]] inspect::Body body() const;
  // `file:line`.
  [[nodiscard]] std::string place(NodeId id) const;
  // The text, or `otherwise` if it is empty, under a warning if some code could not be read.
  [[nodiscard]] std::string answer(const std::string& text, const char* otherwise = "") const;

  const sema::Program program;
  const ir::Module module{program};

 private:
  const Arguments& arguments_;
};

}  // namespace solassay::review::tools
