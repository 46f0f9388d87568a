#pragma once

#include <unordered_set>
#include <vector>

#include "solidity/sema/program.h"

// Which contracts can stand on a chain as they are.
namespace solassay::sema {

// Whether it is no interface, library or abstract contract, and all of its code is there.
bool is_deployable(const Program& program, NodeId contract);

// The contracts and libraries of the requested files that are analysed as themselves: each that can
// be deployed, whatever inherits from it, and each other that is no part of one of those.
std::vector<NodeId> contracts_to_analyse(const Program& program);

// The contracts that a requested one inherits from and that no code creates. What one of them
// lacks, such as a setter or a way to withdraw, its heir may well bring.
std::unordered_set<NodeId> partial_contracts(const Program& program);

// Whether it has a fallback function with code, its own or a base's.
bool has_fallback(const Program& program, NodeId contract);

}  // namespace solassay::sema
