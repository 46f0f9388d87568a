#include "auditors/native.h"

#include <fmt/core.h>

#include "audit/audit.h"

namespace solassay::auditors {

Review review_natively(const std::string& source) {
  const sema::Program program(syntax::Ast({{"Contract.sol", source, syntax::parse(source)}}));
  const syntax::Ast& ast = program.ast();
  const audit::Report report = audit::run(program, {});
  if (!report.is_complete()) {
    const syntax::Diagnostic& error = report.errors.front();
    return {.outcome = Outcome::Error,
            .problem = fmt::format("line {}: {}", ast.line(error.span.begin), error.message)};
  }
  for (const syntax::NodeId item : ast.children(ast.files()[syntax::FileId{0}].root)) {
    if (ast.kind(item) == syntax::NodeKind::Import)
      return {.outcome = Outcome::Error,
              .problem = "the file imports another, and a suite's files must stand alone"};
  }
  Review review{.outcome = Outcome::Answered};
  for (const audit::Finding& finding : report.findings) {
    review.findings.push_back({std::string(finding.rule->id), std::string(finding.rule->title),
                               finding.message, ast.line(finding.span.begin)});
  }
  return review;
}

std::string defect_of_rule(std::string_view rule) {
  const auto found = audit::find_rules(rule);
  return found.empty() ? "" : std::string(found.front()->defect);
}

}  // namespace solassay::auditors
