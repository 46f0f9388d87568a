#pragma once

#include <string>

#include "solidity/sema/program.h"

namespace solassay::sema {

// As solc spells it in its own syntax trees, such as `struct Vault.Deposit storage ref`.
std::string type_text(const Program& program, TypeId type);

// As a person writes it, such as `Deposit storage`.
std::string short_type_text(const Program& program, TypeId type);

}  // namespace solassay::sema
