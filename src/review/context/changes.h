#pragma once

#include <functional>
#include <string>
#include <unordered_set>

#include "review/context/roots.h"

namespace solassay::review::context {

// One version of a program.
struct Revision {
  const sema::Program& program;
  std::function<std::string(FileId)> path_of;  // Equal for the same file in both versions.
};

// What differs from an earlier version. A declaration is the same if its tokens are, and each of
// its names leads to the same declaration. So reformatting code changes nothing, and an import or a
// remapping changes the code whose meaning it changes.
class Changes {
 public:
  Changes(const Revision& before, const Revision& now);

  // Whether the root runs, calls or names something that changed.
  [[nodiscard]] bool affect(const Root& root) const;

 private:
  void mark(NodeId declaration);
  [[nodiscard]] bool has_changed_base(NodeId contract) const;
  [[nodiscard]] bool uses_changed(NodeId user) const;

  const sema::Program& program_;
  std::unordered_set<NodeId> changed_;
  // What a call from another contract may name to reach a changed function.
  std::unordered_set<NodeId> called_;
};

}  // namespace solassay::review::context
