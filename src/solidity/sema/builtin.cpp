#include "solidity/sema/builtin.h"

#include <algorithm>
#include <array>

#include "base/containers.h"
#include "solidity/syntax/builtins.h"

namespace solassay::sema {
namespace {

using enum Builtin;
using enum syntax::Mutability;

// `payable` stands for `address payable`, and `calldata` for `bytes calldata`.
constexpr auto kBuiltins = std::to_array<BuiltinInfo>({
    {None, "-", "", ""},
    {This, "", "this", "*"},
    {Super, "", "super", "*"},
    {Msg, "", "msg", "*"},
    {Block, "", "block", "*"},
    {Tx, "", "tx", "*"},
    {Abi, "", "abi", "*"},
    {Require, "", "require", "", "bool"},
    {Assert, "", "assert", "", "bool"},
    {Revert, "", "revert", "", ""},
    {Selfdestruct, "", "selfdestruct", "", "payable", NonPayable},
    {Keccak256, "", "keccak256", "bytes32", "bytes"},
    {Sha256, "", "sha256", "bytes32", "bytes"},
    {Ripemd160, "", "ripemd160", "bytes20", "bytes"},
    {Ecrecover, "", "ecrecover", "address", "bytes32 uint8 bytes32 bytes32"},
    {Addmod, "", "addmod", "uint", "uint uint uint"},
    {Mulmod, "", "mulmod", "uint", "uint uint uint"},
    {Gasleft, "", "gasleft", "uint", "", View},
    {Blockhash, "", "blockhash", "bytes32", "uint", View},
    {Blobhash, "", "blobhash", "bytes32", "uint", View},
    {Erc7201, "", "erc7201", "uint", "string"},
    {Log0, "", "log0", "", "bytes32", NonPayable},
    {Log1, "", "log1", "", "bytes32 bytes32", NonPayable},
    {Log2, "", "log2", "", "bytes32 bytes32 bytes32", NonPayable},
    {Log3, "", "log3", "", "bytes32 bytes32 bytes32 bytes32", NonPayable},
    {Log4, "", "log4", "", "bytes32 bytes32 bytes32 bytes32 bytes32", NonPayable},
    {Sender, "msg", "sender", "payable"},
    {Value, "msg", "value", "uint"},
    {Data, "msg", "data", "calldata"},
    {Sig, "msg", "sig", "bytes4"},
    {Gas, "msg", "gas", "uint"},
    {Origin, "tx", "origin", "payable"},
    {GasPrice, "tx", "gasprice", "uint"},
    {Timestamp, "block", "timestamp", "uint"},
    {BlockNumber, "block", "number", "uint"},
    {Coinbase, "block", "coinbase", "payable"},
    {Difficulty, "block", "difficulty", "uint"},
    {Prevrandao, "block", "prevrandao", "uint"},
    {GasLimit, "block", "gaslimit", "uint"},
    {ChainId, "block", "chainid", "uint"},
    {BaseFee, "block", "basefee", "uint"},
    {BlobBaseFee, "block", "blobbasefee", "uint"},
    {SlotNumber, "block", "slotnum", "uint64"},
    {Encode, "abi", "encode", "bytes", ""},
    {EncodePacked, "abi", "encodePacked", "bytes", ""},
    {EncodeWithSelector, "abi", "encodeWithSelector", "bytes", "bytes4"},
    {EncodeWithSignature, "abi", "encodeWithSignature", "bytes", "string"},
    {EncodeCall, "abi", "encodeCall", "bytes", ""},
    {Decode, "abi", "decode", "", ""},
    {Balance, "address", "balance", "uint"},
    {Code, "address", "code", "bytes"},
    {CodeHash, "address", "codehash", "bytes32"},
    {Transfer, "address", "transfer", "", "uint", NonPayable},
    {Send, "address", "send", "bool", "uint", NonPayable},
    {Call, "address", "call", "bool bytes", "bytes", Payable},
    {CallCode, "address", "callcode", "bool bytes", "bytes", Payable},
    {DelegateCall, "address", "delegatecall", "bool bytes", "bytes", NonPayable},
    {StaticCall, "address", "staticcall", "bool bytes", "bytes", View},
    {Length, "array", "length", "uint"},
    {Push, "array", "push", "*", "*", NonPayable},
    {Pop, "array", "pop", "", "*", NonPayable},
    {Concat, "text type", "concat", "*", ""},
    {Selector, "function", "selector", "bytes4"},
    {FunctionAddress, "function", "address", "address"},
    {SetValue, "function", "value", "*", "uint"},
    {SetGas, "function", "gas", "*", "uint"},
    {Wrap, "value type", "wrap", "*", "*"},
    {Unwrap, "value type", "unwrap", "*", "*"},
    {TypeName, "type", "name", "string"},
    {CreationCode, "type", "creationCode", "bytes"},
    {RuntimeCode, "type", "runtimeCode", "bytes"},
    {InterfaceId, "type", "interfaceId", "bytes4"},
    {Min, "type", "min", "*"},
    {Max, "type", "max", "*"},
    {NewArray, "-", "new", "*", "uint"},
    // Older spellings.
    {Timestamp, "", "now", ""},
    {Keccak256, "", "sha3", ""},
    {Selfdestruct, "", "suicide", ""},
    {Blockhash, "block", "blockhash", ""},
});

constexpr bool is_in_order() {
  for (std::size_t i = 0; i <= static_cast<std::size_t>(NewArray); ++i) {
    if (static_cast<std::size_t>(kBuiltins.at(i).builtin) != i) return false;
  }
  return true;
}
static_assert(is_in_order());

}  // namespace

const BuiltinInfo& info_of(Builtin builtin) {
  return kBuiltins.at(static_cast<std::size_t>(builtin));
}

Builtin find_builtin(std::string_view owner, std::string_view name) {
  static const auto kByName = [] {
    FlatMap<std::string_view, SmallVector<const BuiltinInfo*, 2>> all;
    for (const BuiltinInfo& info : kBuiltins) all[info.name].push_back(&info);
    return all;
  }();
  const auto found = kByName.find(name);
  if (found == kByName.end()) return None;
  for (const BuiltinInfo* info : found->second) {
    if (info->owner == owner) return info->builtin;
  }
  return None;
}

int yul_results(std::string_view name) {
  if (!syntax::is_yul_builtin(name)) return -1;
  constexpr auto kWithoutResult = std::to_array<std::string_view>(
      {"invalid", "jump", "jumpi", "mstore", "mstore8", "pop", "return", "revert", "selfdestruct",
       "sstore", "stop", "suicide", "tstore"});
  const bool gives_none = name.ends_with("copy") || name.starts_with("log") ||
                          std::ranges::find(kWithoutResult, name) != kWithoutResult.end();
  return gives_none ? 0 : 1;
}

}  // namespace solassay::sema
