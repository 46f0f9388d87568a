#pragma once

#include <string>
#include <vector>

#include "analysis/protocol/storage_map.h"
#include "base/json.h"

// The view `layout`.
namespace solassay::inspect {

// As solc's `storageLayout` has it, such as `mapping(address => struct Vault.Loan)`.
std::string storage_type_text(const sema::Program& program, sema::TypeId type);
// In decimal, and in hexadecimal if it is a hash.
std::string slot_text(const sema::Number& slot);

Json layout_json(const sema::Program& program, NodeId contract,
                 const std::vector<analysis::StorageArea>& areas);
std::string layout_text(const Json& contract);

}  // namespace solassay::inspect
