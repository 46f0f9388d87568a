#include "bench/auditors/native.h"

#include <fmt/core.h>

#include "audit/audit.h"

namespace solassay::bench {

std::string flaw_in(const syntax::Ast& ast, const audit::Report& report) {
  if (!report.is_complete()) {
    const syntax::Diagnostic& error = report.errors.front();
    return fmt::format("line {}: {}", ast.line(error.span.begin), error.message);
  }
  for (const NodeId item : ast.children(ast.files()[syntax::FileId{0}].root)) {
    if (ast.kind(item) == syntax::NodeKind::Import)
      return "the file imports another, and a suite's files must stand alone";
  }
  return {};
}

Review review_natively(const std::string& source) {
  const sema::Program program(audit::read_alone(source));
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
