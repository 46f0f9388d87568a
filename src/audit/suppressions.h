#pragma once

#include <functional>
#include <string>
#include <vector>

#include "audit/report.h"

namespace solassay::audit {

// What the `solassay-disable` and `slither-disable` comments of a program cover.
class Suppressions {
 public:
  explicit Suppressions(const syntax::Ast& ast);

  // By the one path that the finding has, so ask before findings at one place are merged.
  bool covers(const Finding& finding);

  // A warning for each name in our comments that has covered nothing so far, if `was_sought` says
  // of all its rules that they would have found it there.
  [[nodiscard]] std::vector<Remark> unused(
      const std::function<bool(const Rule&, Span)>& was_sought) const;

  // Of comments that do not do what they seem to.
  std::vector<Remark> warnings;

 private:
  class Reader;

  // A rule, or one form of its findings.
  struct Target {
    const Rule* rule = nullptr;
    std::string form;

    friend bool operator==(const Target&, const Target&) = default;
  };

  struct Suppression {
    Span span;
    // The function or contract that a comment of Slither's stands above, of which its results
    // speak.
    Span declaration;
    bool is_slithers = false;
    std::vector<Target> targets;
    bool is_contract = false;  // Of the declaration.
    Span comment;
    std::string name;  // As the comment has it.
    bool is_used = false;
  };

  std::vector<Suppression> all_;
};

}  // namespace solassay::audit
