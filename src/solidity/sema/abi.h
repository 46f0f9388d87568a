#pragma once

#include <functional>
#include <optional>
#include <string>

#include "solidity/sema/program.h"

namespace solassay::sema {

// Such as `transfer(address,uint256)`, for a function, public variable, event or error. None if a
// parameter's type is unknown or cannot be encoded.
std::optional<std::string> abi_signature(const Program& program, NodeId declaration);
// For use while the program is still being checked.
std::optional<std::string> abi_signature(const Program& program, NodeId declaration,
                                         const std::function<TypeId(NodeId)>& type_of_field);

// The selector of that signature, as eight hexadecimal digits.
std::string selector_of(const std::string& signature);

}  // namespace solassay::sema
