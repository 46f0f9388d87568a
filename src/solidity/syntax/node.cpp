#include "solidity/syntax/node.h"

namespace solassay::syntax {

std::string_view name_of(NodeKind kind) {
  // clang-format off
  static constexpr auto kNames = std::to_array<std::string_view>({
      "invalid", "list", "source-unit", "pragma", "import", "import-name", "contract",
      "invocation", "using", "using-entry", "struct", "enum", "enum-value", "value-type",
      "function", "modifier", "event", "error", "function-type", "variable", "elementary-type",
      "array-type", "mapping-type", "block", "declaration", "expression-statement", "if", "while",
      "do-while", "for", "continue", "break", "return", "throw", "emit", "revert", "try",
      "clause", "placeholder", "assembly", "identifier", "member", "index", "slice", "call",
      "call-options", "named-argument", "new", "type-query", "unary", "delete", "binary",
      "assign", "conditional", "tuple", "array-literal", "number", "string", "bool", "yul-block",
      "yul-let", "yul-assign", "yul-if", "yul-switch", "yul-case", "yul-for", "yul-function",
      "yul-leave", "yul-label", "yul-variable", "yul-call", "yul-name"});
  // clang-format on
  static_assert(kNames.size() == static_cast<std::size_t>(NodeKind::YulName) + 1);
  return kNames.at(static_cast<std::size_t>(kind));
}

}  // namespace solassay::syntax
