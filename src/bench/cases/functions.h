#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/suite/language.h"
#include "solidity/syntax/ast.h"

namespace solassay::bench {

// A function or modifier that has a body.
struct FunctionLines {
  std::string contract;  // Or in Rust the type that it is implemented for; may be empty.
  std::string name;
  std::optional<std::string> parameters;  // Their types, between commas. Solidity only.
  std::size_t first = 0;
  std::size_t last = 0;

  // Whether the text is `f`, `C.f`, `C::f` or one of them with the types of its parameters.
  [[nodiscard]] bool is_named(std::string_view text) const;
  // The longest of those.
  [[nodiscard]] std::string full_name() const;
};

FunctionLines lines_of(const syntax::Ast& ast, NodeId function);

// Those of one file, in order.
std::vector<FunctionLines> functions_of(Language language, const std::string& text);

}  // namespace solassay::bench
