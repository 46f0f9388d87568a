#pragma once

#include <cstddef>
#include <unordered_map>

#include "analysis/symbolic/term.h"

namespace solassay::inspect {

// Hashes what a condition  means, so that two versions of a program can be compared.
class CheckShapes {
 public:
  explicit CheckShapes(const analysis::Terms& terms) : terms_(terms) {}

  std::size_t of(analysis::TermId id);

 private:
  [[nodiscard]] std::size_t own(analysis::TermId id) const;

  const analysis::Terms& terms_;

  std::unordered_map<analysis::TermId, std::size_t> known_;
};

}  // namespace solassay::inspect
