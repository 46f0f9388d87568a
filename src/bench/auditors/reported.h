#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/cases/case.h"
#include "bench/cases/functions.h"
#include "findings/claim.h"

// Reading the findings that a program reports about a case.
namespace solassay::bench {

// Turns the files, lines and functions that an auditor names into places of the case.
class Locator {
 public:
  explicit Locator(const Case& code) : code_(code) {}

  // Any of the three may be empty, or 0. What the case does not have adds nothing.
  void add_place(Claim& claim, std::string_view path, std::size_t line, std::string_view function);
  // Null outside them all.
  const FunctionLines* function_at(const LineRange& place);

 private:
  const std::vector<FunctionLines>& functions_in(const CaseFile& file);

  const Case& code_;
  std::map<const CaseFile*, std::vector<FunctionLines>> functions_;
};

// Whether it is about more than the case's dependencies.
bool is_in_scope(const Claim& claim, const Case& code);

// SARIF 2.1.0, or the JSON that a model gives. Text around either is passed over.
Review read_report(const std::string& output, const Case& code);

// One diagnostic a line, as rustc and `forge lint` print them.
Review read_diagnostics(const std::string& output, const Case& code);

}  // namespace solassay::bench
