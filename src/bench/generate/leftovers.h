#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "bench/generate/mutation.h"

namespace solassay::bench::generate {

// A name that has lost its last use would show where code was dropped.
class Leftovers {
 public:
  explicit Leftovers(const sema::Program& program);

  // Adds the edits that remove such declarations from a case of these files. False if one cannot
  // go, such as a parameter or an import.
  bool remove(Mutation& mutation, const std::set<syntax::FileId>& files) const;

 private:
  class Sweep;

  const sema::Program& program_;
  std::unordered_map<NodeId, std::vector<NodeId>> uses_;
  std::unordered_map<syntax::Symbol, std::vector<NodeId>>
      declarations_;  // Of functions and modifiers.
};

}  // namespace solassay::bench::generate
