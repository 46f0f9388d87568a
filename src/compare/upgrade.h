#pragma once

#include <string>
#include <vector>

#include "base/json.h"
#include "compare/hazard.h"
#include "compare/version.h"

namespace solassay::compare {

// Whether the contracts of one version can replace those of another behind a proxy.
class Upgrade {
 public:
  // `contract` is `NAME` or `OLD:NEW`. If it is empty, contracts of one name are compared, and also
  // the two that are left over if each version has one.
  Upgrade(const Version& old, const Version& now, const std::string& contract);

  [[nodiscard]] bool is_complete() const { return old_errors_.empty() && new_errors_.empty(); }
  [[nodiscard]] std::size_t count(bool are_unsafe) const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json() const;

 private:
  struct Compared {
    NodeId old;
    NodeId now;
    std::vector<Hazard> hazards;
  };

  [[nodiscard]] Json errors() const;
  [[nodiscard]] std::string summary() const;

  const Version& old_;
  const Version& now_;
  std::vector<Compared> compared_;
  std::vector<std::string> unpaired_;
  std::vector<syntax::Diagnostic> old_errors_;
  std::vector<syntax::Diagnostic> new_errors_;
};

}  // namespace solassay::compare
