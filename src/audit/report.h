#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "findings/finding.h"
#include "project/left_out.h"
#include "solidity/syntax/ast.h"

namespace solassay::audit {

// The rule of every finding that a model makes. It is not in the catalogue.
extern const Rule kModelRule;

// A model's finding that did not stand.
struct Dismissed {
  std::optional<Span> span;
  std::string name;
  std::string status;
  std::string reason;
};

struct ModelReview {
  std::string model;
  std::optional<std::string> since;
  std::size_t unchanged = 0;  // Functions that `since` kept from the model.
  std::size_t parts = 0;
  std::size_t parts_without_slices = 0;
  std::optional<std::size_t> tool_calls;  // None if it ran without tools.
  bool has_comments = true;
  std::vector<std::string> documents;
  std::size_t calls = 0;           // Made in this run.
  std::optional<double> cost = 0;  // None if calls were made at a price that is not known.
  std::vector<Dismissed> dismissed;
  std::vector<Remark> left_out;  // Code that was reviewed without something that bears on it.
};

// How an auditor did in a `bench` run.
struct Measured {
  struct Rate {
    double value = 0;
    double low = 0;
    double high = 0;
  };

  std::string auditor;
  std::string suite;
  std::size_t pairs = 0;
  std::size_t failed = 0;  // Jobs, which count as neither right answer.
  Rate recall;
  Rate false_alarms;
  bool is_development = false;
};

// An entry of a baseline that no finding matches any more.
struct StaleEntry {
  std::string file;
  std::string contract;
  std::string function;
  std::string rule;
};

// An entry point that a change adds or removes, or whose guards it alters.
struct EntryChange {
  enum class Kind : std::uint8_t { Added, Removed, Guard };

  Kind kind = Kind::Guard;
  std::optional<Span> span;  // None if its contract is gone.
  std::string contract;
  std::string function;  // Empty for a whole contract.
  std::string message;
};
inline constexpr Names<EntryChange::Kind, 3> kEntryChanges{"change", {"added", "removed", "guard"}};

// What differs from an earlier commit.
struct Since {
  std::string ref;
  std::string commit;
  bool is_complete = true;  // Whether all of that commit's code could be analysed.
  std::optional<std::size_t> older_findings;  // Those left out as not new; none if all are shown.
  std::vector<EntryChange> changes;
};

// An audit's result. Its spans are those of the program that was audited.
struct Report {
  std::vector<Finding> findings;  // The worst first.
  std::vector<syntax::Diagnostic> errors;
  std::vector<Remark> warnings;  // Of comments that do not suppress what they seem to.
  std::size_t files = 0;
  syntax::FileId only_file;  // Set if findings were sought in no other.
  std::vector<project::LeftOut> left_out;
  std::vector<std::string> rules_off;
  std::vector<Finding> suppressed;
  std::size_t in_baseline = 0;
  std::vector<StaleEntry> stale_entries;
  std::optional<Since> since;
  std::optional<ModelReview> review;
  std::optional<Measured> measured;

  [[nodiscard]] bool is_complete() const { return errors.empty(); }
};

}  // namespace solassay::audit
