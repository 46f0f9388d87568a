#pragma once

#include <cstdint>
#include <string_view>

#include "solidity/syntax/node.h"

namespace solassay::sema {

// What the language provides under a name. The order is that of the table in builtin.cpp.
// clang-format off
enum class Builtin : std::uint8_t {
  None,
  This, Super, Msg, Block, Tx, Abi,
  Require, Assert, Revert, Selfdestruct, Keccak256, Sha256, Ripemd160, Ecrecover, Addmod, Mulmod,
  Gasleft, Blockhash, Blobhash, Erc7201, Log0, Log1, Log2, Log3, Log4,
  Sender, Value, Data, Sig, Gas, Origin, GasPrice,
  Timestamp, BlockNumber, Coinbase, Difficulty, Prevrandao, GasLimit, ChainId, BaseFee, BlobBaseFee,
  SlotNumber,
  Encode, EncodePacked, EncodeWithSelector, EncodeWithSignature, EncodeCall, Decode,
  Balance, Code, CodeHash, Transfer, Send, Call, CallCode, DelegateCall, StaticCall,
  Length, Push, Pop, Concat,
  Selector, FunctionAddress, SetValue, SetGas,
  Wrap, Unwrap,
  TypeName, CreationCode, RuntimeCode, InterfaceId, Min, Max,
  NewArray,
};
// clang-format on

struct BuiltinInfo {
  Builtin builtin = Builtin::None;
  // Empty for a global; else `msg`, `block`, `tx`, `abi`, or a kind of value.
  std::string_view owner;
  std::string_view name;
  // Names of types, with spaces between. `*` where the checker works them out.
  std::string_view results;
  std::string_view parameters = "-";  // `-` for what is no function.
  syntax::Mutability mutability = syntax::Mutability::Pure;
};

const BuiltinInfo& info_of(Builtin builtin);
Builtin find_builtin(std::string_view owner, std::string_view name);

// How many values an instruction of inline assembly gives, or -1 if there is none of that name.
int yul_results(std::string_view name);

}  // namespace solassay::sema
