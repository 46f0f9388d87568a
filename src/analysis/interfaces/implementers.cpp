#include "analysis/interfaces/implementers.h"

#include <algorithm>
#include <array>

#include "solidity/sema/deployment.h"

namespace solassay::analysis {
namespace {

// clang-format off
constexpr auto kCommonFunctions = std::to_array<std::string_view>({
    // ERC-20, 165 and 2612.
    "name", "symbol", "decimals", "totalSupply", "balanceOf", "allowance", "approve", "transfer", "transferFrom",
    "supportsInterface", "permit", "nonces", "DOMAIN_SEPARATOR",
    // ERC-721 and 1155.
    "ownerOf", "getApproved", "isApprovedForAll", "setApprovalForAll", "safeTransferFrom", "tokenURI", "tokenByIndex",
    "tokenOfOwnerByIndex", "balanceOfBatch", "safeBatchTransferFrom", "uri",
    // No standard has these, but many tokens do.
    "increaseAllowance", "decreaseAllowance", "mint", "burn", "burnFrom", "deposit", "withdraw"});
// clang-format on

bool is_projects_own(const Program& program, NodeId type) {
  const Ast& ast = program.ast();
  return ast.files()[ast.file_of(type)].is_reportable() &&
         std::ranges::any_of(program.external_members(type), [&](NodeId member) {
           return std::ranges::find(kCommonFunctions, ast.name(member)) == kCommonFunctions.end();
         });
}

}  // namespace

std::vector<Implementation> implementations(const Program& program, NodeId from,
                                            const sema::Type& receiver, std::string_view name) {
  const Ast& ast = program.ast();
  std::vector<Implementation> found;
  if (!receiver.is(TypeKind::Contract) || !is_projects_own(program, receiver.declaration))
    return found;
  for (const NodeId heir : program.contracts()) {
    if (!program.inheritance().derives(heir, receiver.declaration) || !ast.bears_on(heir, from))
      continue;
    if (!program.inheritance().is_complete(heir)) return {};
    if (!sema::is_deployable(program, heir)) continue;
    for (const NodeId member : program.external_members(heir)) {
      if (ast.kind(member) != NodeKind::Function || ast.name(member) != name) continue;
      if (!ast.callable(member).body) return {};
      found.push_back({heir, member});
    }
  }
  return found;
}

}  // namespace solassay::analysis
