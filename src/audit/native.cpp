#include "audit/native.h"

namespace solassay::audit {

syntax::Ast read_alone(const std::string& source) {
  return syntax::Ast({{"Contract.sol", source, syntax::parse(source)}});
}

Claim claim_of(const syntax::Ast& ast, const Finding& finding) {
  return {std::string(finding.rule->id),
          std::string(finding.rule->title),
          finding.message,
          ast.line(finding.span.begin),
          finding.function,
          std::string(kNative)};
}

}  // namespace solassay::audit
