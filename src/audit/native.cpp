#include "audit/native.h"

namespace solassay::audit {

syntax::Ast read_alone(const std::string& source) {
  return syntax::Ast({{std::string(kLoneFile), source, syntax::parse(source)}});
}

Claim claim_of(const syntax::Ast& ast, const Finding& finding) {
  Claim claim{std::string(finding.rule->id),
              std::string(finding.rule->title),
              finding.message,
              ast.line(finding.span.begin),
              finding.function,
              std::string(kNative)};
  const auto add = [&](Span span) {
    const syntax::Position at = ast.position(span.begin);
    claim.add_place(ast.files()[at.file].name, at.line);
  };
  add(finding.span);
  for (const Remark& step : finding.path) add(step.span);
  for (const Operation& operation : finding.operations) {
    for (const Remark& step : operation.path) add(step.span);
  }
  return claim;
}

}  // namespace solassay::audit
