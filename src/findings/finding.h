#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/span.h"
#include "findings/claim.h"
#include "findings/rule.h"

namespace solassay {

struct Remark {
  Span span;
  std::string message;
};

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

// A defect at a place in the sources, by a rule or a model.
struct Finding {
  const Rule* rule = nullptr;
  Severity severity = Severity::Low;
  Confidence confidence = Confidence::High;
  NodeId node;   // What a rule found at fault.
  NodeId entry;  // For a call, the entry point that makes it.
  NodeId cause;  // What one change there mends for all the findings that name it.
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
  // Which of the rule's forms it is, where Slither's comments tell them apart.
  std::string_view form;
  bool is_suppressed = false;
  std::optional<Advice> advice;
  std::vector<Witness> trail;  // Empty if no model had a part in it.
  std::optional<PropertyTest> test;

  [[nodiscard]] std::string_view defect() const { return advice ? advice->defect : rule->defect; }
  [[nodiscard]] std::string_view why() const { return advice ? advice->definition : rule->why; }
};

}  // namespace solassay
