#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "detectors/rule.h"
#include "solidity/syntax/ast.h"

namespace solassay::audit {

using detectors::Confidence;
using detectors::Rule;
using detectors::Severity;
using syntax::Span;

struct Remark {
  Span span;
  std::string message;
};

struct Finding {
  const Rule* rule = nullptr;
  Severity severity = Severity::Low;
  Confidence confidence = Confidence::High;
  Span span;
  std::string message;
  std::string contract;  // Where the span is; either may be empty.
  std::string function;
  std::vector<Remark> path;  // From an entry point to the operation.
  std::vector<Remark> notes;
  // Both hash the rule and the tokens at fault, and no position. The fingerprint also has the file
  // and the contract, and differs for each finding of an audit.
  std::string fingerprint;
  std::string shape;
};

// An audit's result. Its spans are those of the program that was audited.
struct Report {
  std::vector<Finding> findings;  // The worst first.
  std::vector<syntax::Diagnostic> errors;
  std::vector<Remark> warnings;  // Of comments that suppress nothing, since they are malformed.
  std::size_t files = 0;
  std::size_t suppressed = 0;
  std::size_t in_baseline = 0;

  [[nodiscard]] bool is_complete() const { return errors.empty(); }
};

}  // namespace solassay::audit
