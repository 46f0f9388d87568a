#pragma once

#include <string_view>
#include <unordered_set>

#include "grounding/roots.h"

namespace solassay::grounding {

// What differs from an earlier version, by tokens: moving or reformatting code changes nothing.
class Changes {
 public:
  explicit Changes(const sema::Program& program) : program_(program) {}

  // `before` is the file's earlier text; empty for a new file.
  void compare(FileId file, std::string_view before);

  // Whether the root runs, calls or names something that changed.
  [[nodiscard]] bool affect(const Root& root) const;

 private:
  void mark(NodeId declaration);

  const sema::Program& program_;
  std::unordered_set<NodeId> changed_;
  // What a call from another contract may name to reach a changed function.
  std::unordered_set<NodeId> called_;
};

}  // namespace solassay::grounding
