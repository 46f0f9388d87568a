#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "detectors/rule.h"
#include "project/left_out.h"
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

// The rule of every finding that a model makes. It is not in the catalogue.
extern const Rule kModelRule;

// What a model says of its finding. All of it is untrusted.
struct Advice {
  std::string defect;  // Empty outside the taxonomy.
  std::string name;
  std::string definition;
  std::string manifestation;
  std::string status;  // `confirmed`, `unsure`, `unverified` or `unchecked`.
};

// One step of a finding's trail.
struct Witness {
  std::string by;
  std::string action;  // `found`, a status, or a test's result.
  std::string reason;
};

struct PropertyTest {
  std::string result;
  std::string detail;
  std::string file;  // Where it was saved; empty if none was written.
};

// One of the calls or writes that a finding stands for, with the way to it.
struct Operation {
  std::string shape;  // Hashes its tokens, and those of the calls that lead to it.
  Severity severity = Severity::Low;
  std::string message;
  std::vector<Remark> path;
  std::vector<Remark> notes;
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
  // Of a high or medium finding about a call or a missing guard; the first is the one shown.
  std::vector<Operation> operations;
  std::string_view form;
  bool is_suppressed = false;
  std::optional<Advice> advice;
  std::vector<Witness> trail;  // Empty if no model had a part in it.
  std::optional<PropertyTest> test;

  [[nodiscard]] std::string_view defect() const { return advice ? advice->defect : rule->defect; }
  [[nodiscard]] std::string_view why() const { return advice ? advice->definition : rule->why; }
};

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

// An audit's result. Its spans are those of the program that was audited.
struct Report {
  std::vector<Finding> findings;  // The worst first.
  std::vector<syntax::Diagnostic> errors;
  std::vector<Remark> warnings;  // Of comments that do not suppress what they seem to.
  std::size_t files = 0;
  std::vector<project::LeftOut> left_out;
  std::vector<std::string> rules_off;
  std::vector<Finding> suppressed;
  std::size_t in_baseline = 0;
  std::optional<ModelReview> review;
  std::optional<Measured> measured;

  [[nodiscard]] bool is_complete() const { return errors.empty(); }
};

}  // namespace solassay::audit
