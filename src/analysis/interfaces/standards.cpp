#include "analysis/interfaces/standards.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>

#include "solidity/sema/abi.h"

namespace solassay::analysis {
namespace {

using enum Standard::Kind;

constexpr Standard trade(std::string_view signature, Standard::Position limit,
                         Standard::Position second = {}) {
  return {.signature = signature, .kind = Trade, .limits = {limit, second}};
}

constexpr Standard trade_by_struct(std::string_view signature, Standard::Position limit,
                                   Standard::Position second = {}) {
  return {
      .signature = signature, .kind = Trade, .limits = {limit, second}, .limits_in_struct = true};
}

// clang-format off
constexpr auto kStandards = std::to_array<Standard>({
    // ERC-20 and 2612, and DAI's permit.
    {"transfer(address,uint256)", Transfer, {}, 0, 1},
    {"transferFrom(address,address,uint256)", TransferFrom, 0, 1, 2},
    {"approve(address,uint256)", Approve, {}, 0, 1},
    {"permit(address,address,uint256,uint256,uint8,bytes32,bytes32)", Permit, 0, 1, 2},
    {"permit(address,address,uint256,uint256,bool,uint8,bytes32,bytes32)", Permit, 0, 1},
    {"balanceOf(address)", Balance},
    {"name()"}, {"symbol()"}, {"decimals()"}, {"totalSupply()"}, {"allowance(address,address)"}, {"nonces(address)"},
    {"DOMAIN_SEPARATOR()"},
    // ERC-165 and 721.
    {"safeTransferFrom(address,address,uint256)", TransferFrom, 0, 1, 2, true},
    {"safeTransferFrom(address,address,uint256,bytes)", TransferFrom, 0, 1, 2, true},
    {"onERC721Received(address,address,uint256,bytes)", Hook},
    {"supportsInterface(bytes4)"}, {"ownerOf(uint256)"}, {"getApproved(uint256)"}, {"isApprovedForAll(address,address)"},
    {"setApprovalForAll(address,bool)"}, {"tokenURI(uint256)"}, {"tokenByIndex(uint256)"},
    {"tokenOfOwnerByIndex(address,uint256)"},
    // ERC-1155.
    {"safeTransferFrom(address,address,uint256,uint256,bytes)", TransferFrom, 0, 1, 3, true},
    {"safeBatchTransferFrom(address,address,uint256[],uint256[],bytes)", TransferFrom, 0, 1, 3, true},
    {"onERC1155Received(address,address,uint256,uint256,bytes)", Hook},
    {"onERC1155BatchReceived(address,address,uint256[],uint256[],bytes)", Hook},
    {"balanceOf(address,uint256)", Balance},
    {"balanceOfBatch(address[],uint256[])"}, {"uri(uint256)"},
    // ERC-223, 677, 777 and 1363.
    {"send(address,uint256,bytes)", Transfer, {}, 0, 1, true},
    {"operatorSend(address,address,uint256,bytes,bytes)", TransferFrom, 0, 1, 2, true},
    {"transferAndCall(address,uint256)", Transfer, {}, 0, 1, true},
    {"transferAndCall(address,uint256,bytes)", Transfer, {}, 0, 1, true},
    {"tokenFallback(address,uint256,bytes)", Hook},
    {"tokenReceived(address,uint256,bytes)", Hook},
    {"onTokenTransfer(address,uint256,bytes)", Hook},
    {"tokensReceived(address,address,address,uint256,bytes,bytes)", Hook},
    {"onTransferReceived(address,address,uint256,bytes)", Hook},
    // ERC-3156.
    {"flashLoan(address,address,uint256,bytes)", FlashLoan, {}, 0, 2, true},
    {"onFlashLoan(address,address,uint256,uint256,bytes)", Hook},
    // Chainlink and Pyth.
    {"latestRoundData()", FeedRound},
    {"latestAnswer()", FeedAnswer}, {"getPriceUnsafe(bytes32)", FeedAnswer}, {"getEmaPriceUnsafe(bytes32)", FeedAnswer},
    // Uniswap v2 and its forks.
    {"getReserves()", Spot}, {"getAmountsOut(uint256,address[])", Spot}, {"getAmountsIn(uint256,address[])", Spot},
    {"swap(uint256,uint256,address,bytes)", Trade},
    {"price0CumulativeLast()", Counter}, {"price1CumulativeLast()", Counter},
    trade("swapExactTokensForTokens(uint256,uint256,address[],address,uint256)", 1),
    trade("swapExactTokensForETH(uint256,uint256,address[],address,uint256)", 1),
    trade("swapExactTokensForAVAX(uint256,uint256,address[],address,uint256)", 1),
    trade("swapExactETHForTokens(uint256,address[],address,uint256)", 0),
    trade("swapExactAVAXForTokens(uint256,address[],address,uint256)", 0),
    trade("swapExactTokensForTokensSupportingFeeOnTransferTokens(uint256,uint256,address[],address,uint256)", 1),
    trade("swapExactTokensForETHSupportingFeeOnTransferTokens(uint256,uint256,address[],address,uint256)", 1),
    trade("swapExactETHForTokensSupportingFeeOnTransferTokens(uint256,address[],address,uint256)", 0),
    trade("swapTokensForExactTokens(uint256,uint256,address[],address,uint256)", 1),
    trade("swapTokensForExactETH(uint256,uint256,address[],address,uint256)", 1),
    trade("addLiquidity(address,address,uint256,uint256,uint256,uint256,address,uint256)", 4, 5),
    trade("addLiquidityETH(address,uint256,uint256,uint256,address,uint256)", 2, 3),
    trade("removeLiquidity(address,address,uint256,uint256,uint256,address,uint256)", 3, 4),
    trade("removeLiquidityETH(address,uint256,uint256,uint256,address,uint256)", 2, 3),
    // Uniswap v3 and v4, and Algebra.
    {"slot0()", Spot}, {"getSlot0(bytes32)", Spot}, {"globalState()", Spot}, {"quoteExactInput(bytes,uint256)", Spot},
    {"quoteExactInputSingle(address,address,uint24,uint256,uint160)", Spot},
    {"quoteExactInputSingle((address,address,uint256,uint24,uint160))", Spot},
    {"observe(uint32[])", Average}, {"feeGrowthGlobal0X128()", Counter}, {"feeGrowthGlobal1X128()", Counter},
    trade_by_struct("exactInputSingle((address,address,uint24,address,uint256,uint256,uint256,uint160))", 1),
    trade_by_struct("exactOutputSingle((address,address,uint24,address,uint256,uint256,uint256,uint160))", 1),
    trade_by_struct("exactInput((bytes,address,uint256,uint256,uint256))", 0),
    trade_by_struct("exactOutput((bytes,address,uint256,uint256,uint256))", 0),
    trade_by_struct("increaseLiquidity((uint256,uint256,uint256,uint256,uint256,uint256))", 1, 2),
    trade_by_struct("decreaseLiquidity((uint256,uint128,uint256,uint256,uint256))", 1, 2),
    // Curve and Balancer.
    {"get_dy(int128,int128,uint256)", Spot}, {"get_dy_underlying(int128,int128,uint256)", Spot},
    {"calc_withdraw_one_coin(uint256,int128)", Spot}, {"calc_token_amount(uint256[2],bool)", Spot},
    {"getPoolTokens(bytes32)", Spot}, {"getSpotPrice(address,address)", Spot},
    {"get_virtual_price()", Average}, {"price_oracle()", Average},
    trade("exchange(int128,int128,uint256,uint256)", 3),
    trade("exchange(uint256,uint256,uint256,uint256,bool)", 3),
    trade("exchange_underlying(int128,int128,uint256,uint256)", 3),
    trade("add_liquidity(uint256[2],uint256)", 1),
    trade("add_liquidity(uint256[2],uint256,bool)", 1),
    trade("remove_liquidity_one_coin(uint256,int128,uint256)", 2),
    // The rewards of Compound, Convex and Curve's gauges.
    {"claimComp(address)", Claim}, {"claimComp(address,address[])", Claim}, {"getReward(address,bool)", Claim},
    {"claim_rewards()", Claim}, {"claim_rewards(address)", Claim},
});

using enum VaultUnit;
constexpr auto kVaultFunctions = std::to_array<VaultFunction>({
    {"totalAssets", None, Assets}, {"maxDeposit", None, Assets}, {"maxWithdraw", None, Assets},
    {"totalSupply", None, Shares}, {"balanceOf", None, Shares}, {"maxMint", None, Shares}, {"maxRedeem", None, Shares},
    {"convertToShares", Assets, Shares}, {"previewDeposit", Assets, Shares}, {"previewWithdraw", Assets, Shares},
    {"deposit", Assets, Shares}, {"withdraw", Assets, Shares},
    {"convertToAssets", Shares, Assets}, {"previewMint", Shares, Assets}, {"previewRedeem", Shares, Assets},
    {"mint", Shares, Assets}, {"redeem", Shares, Assets}});

// No standard has these, but many tokens do.
constexpr auto kCustomary = std::to_array<std::string_view>({
    "increaseAllowance", "decreaseAllowance", "mint", "burn", "burnFrom", "deposit", "withdraw"});
// clang-format on

// A struct counts as one.
std::size_t count_arguments(std::string_view signature) {
  std::size_t count = signature.ends_with("()") ? 0 : 1;
  int depth = 0;
  for (const char next : signature) {
    if (next == '(') ++depth;
    if (next == ')') --depth;
    if (next == ',' && depth == 1) ++count;
  }
  return count;
}

using ByName = std::map<std::pair<std::string_view, std::size_t>, const Standard*>;

const ByName& by_name() {
  static const ByName kIndex = [] {
    ByName index;
    for (const Standard& row : kStandards)
      index[{row.name(), count_arguments(row.signature)}] = &row;
    return index;
  }();
  return kIndex;
}

}  // namespace

const Standard* standard_named(std::string_view name, std::size_t argument_count) {
  const auto found = by_name().find({name, argument_count});
  return found == by_name().end() ? nullptr : found->second;
}

const Standard* standard_with_selector(std::string_view selector) {
  static const auto kIndex = [] {
    std::map<std::string, const Standard*, std::less<>> index;
    for (const Standard& row : kStandards)
      index[sema::selector_of(std::string(row.signature))] = &row;
    return index;
  }();
  const auto found = kIndex.find(selector);
  return found == kIndex.end() ? nullptr : found->second;
}

bool is_common_to_tokens(std::string_view name) {
  const auto row = by_name().lower_bound({name, 0});
  return (row != by_name().end() && row->first.first == name && row->second->kind <= Metadata) ||
         std::ranges::find(kCustomary, name) != kCustomary.end();
}

const VaultFunction* vault_function(std::string_view name) {
  const auto* const found = std::ranges::find(kVaultFunctions, name, &VaultFunction::name);
  return found == kVaultFunctions.end() ? nullptr : &*found;
}

}  // namespace solassay::analysis
