#include "auditors/native.h"

#include <fmt/core.h>

#include "audit/audit.h"

namespace solassay::auditors {

syntax::Ast read_alone(const std::string& source) {
  return syntax::Ast({{"Contract.sol", source, syntax::parse(source)}});
}

std::string flaw_in(const syntax::Ast& ast, const audit::Report& report) {
  if (!report.is_complete()) {
    const syntax::Diagnostic& error = report.errors.front();
    return fmt::format("line {}: {}", ast.line(error.span.begin), error.message);
  }
  for (const syntax::NodeId item : ast.children(ast.files()[syntax::FileId{0}].root)) {
    if (ast.kind(item) == syntax::NodeKind::Import)
      return "the file imports another, and a suite's files must stand alone";
  }
  return {};
}

Finding finding_of(const syntax::Ast& ast, const audit::Finding& finding) {
  return {std::string(finding.rule->id),
          std::string(finding.rule->title),
          finding.message,
          ast.line(finding.span.begin),
          finding.function,
          std::string(kNative)};
}

Review review_natively(const std::string& source) {
  const sema::Program program(read_alone(source));
  const audit::Report report = audit::run(program, {});
  if (std::string flaw = flaw_in(program.ast(), report); !flaw.empty())
    return {.outcome = Outcome::Error, .problem = std::move(flaw)};
  Review review{.outcome = Outcome::Answered};
  for (const audit::Finding& finding : report.findings)
    review.findings.push_back(finding_of(program.ast(), finding));
  return review;
}

std::string defect_of_rule(std::string_view rule) {
  const auto found = audit::find_rules(rule);
  return found.empty() ? "" : std::string(found.front()->defect);
}

}  // namespace solassay::auditors
