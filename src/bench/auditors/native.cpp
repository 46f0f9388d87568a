#include "bench/auditors/native.h"

#include <fmt/core.h>

#include "audit/audit.h"

namespace solassay::bench {

std::string flaw_in(const syntax::Ast& ast, const audit::Report& report) {
  if (report.is_complete()) return {};
  const syntax::Diagnostic& error = report.errors.front();
  const syntax::Position at = ast.position(error.span.begin);
  return fmt::format("{}line {}: {}",
                     ast.files().size() == 1 ? "" : ast.files()[at.file].name + ", ", at.line,
                     error.message);
}

Review review_natively(const Case& code) {
  const sema::Program program(code.parse());
  const audit::Report report = audit::run(program, {});
  if (std::string flaw = flaw_in(program.ast(), report); !flaw.empty())
    return {.outcome = Outcome::Error, .problem = std::move(flaw)};
  Review review{.outcome = Outcome::Answered};
  for (const Finding& finding : report.findings)
    review.findings.push_back(audit::claim_of(program.ast(), finding));
  return review;
}

std::string defect_of_rule(std::string_view rule) {
  const auto found = audit::find_rules(rule);
  return found.empty() ? "" : std::string(found.front()->defect);
}

}  // namespace solassay::bench
