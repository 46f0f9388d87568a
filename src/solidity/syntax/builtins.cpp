#include "solidity/syntax/builtins.h"

#include <algorithm>
#include <charconv>
#include <ranges>

#include "base/containers.h"
#include "base/text.h"

namespace solassay::syntax {
namespace {

class Words {
 public:
  explicit Words(std::string_view literal) {
    for (const auto word : std::views::split(literal, ' '))
      words_.emplace(word.begin(), word.end());
  }
  [[nodiscard]] bool has(std::string_view word) const { return words_.contains(word); }

 private:
  FlatSet<std::string_view> words_;
};

bool is_size(std::string_view digits, int step, int most) {
  if (digits.empty() || digits.size() > 3 || !std::ranges::all_of(digits, is_digit)) return false;
  int size = 0;
  std::from_chars(digits.begin(), digits.end(), size);
  return (digits[0] != '0' || digits == "0") && size % step == 0 && size <= most;
}

// Whether the word is `stem`, alone or with a size.
bool is_sized(std::string_view word, std::string_view stem, int step, int most) {
  if (!word.starts_with(stem)) return false;
  const std::string_view size = word.substr(stem.size());
  return size.empty() || (size != "0" && is_size(size, step, most));
}

}  // namespace

bool is_elementary_type(std::string_view word) {
  if (word == "address" || word == "bool" || word == "string" || word == "byte") return true;
  if (is_sized(word, "bytes", 1, 32)) return true;
  if (word.starts_with('u')) word.remove_prefix(1);
  if (is_sized(word, "int", 8, 256) || word == "fixed") return true;
  const std::size_t x = word.rfind('x');
  return x != std::string_view::npos && x > 5 && is_sized(word.substr(0, x), "fixed", 8, 256) &&
         is_size(word.substr(x + 1), 1, 80);
}

bool is_keyword(std::string_view word) {
  static const Words kWords(
      "_ abstract after alias anonymous apply as assembly auto break calldata case catch constant "
      "constructor continue contract copyof days default define delete do else emit enum ether "
      "event external false final for function hex hours if immutable implements import in indexed "
      "inline interface internal is let library macro mapping match memory minutes modifier "
      "mutable new null of override partial payable pragma private promise public pure reference "
      "relocatable return returns sealed seconds sizeof static storage struct supports switch "
      "throw true try type typedef typeof unchecked unicode using var view virtual weeks wei while "
      "years finney szabo gwei");
  return kWords.has(word) || is_elementary_type(word);
}

bool is_contextual_keyword(std::string_view word) {
  static const Words kWords("at error fallback from global layout receive transient Error Panic");
  return kWords.has(word);
}

bool is_global(std::string_view word) {
  static const Words kWords(
      "abi addmod assert blobhash block blockhash ecrecover erc7201 gasleft keccak256 log0 log1 "
      "log2 log3 log4 msg mulmod now require revert ripemd160 selfdestruct sha256 sha3 suicide "
      "super this tx");
  return kWords.has(word);
}

bool is_magic_member(std::string_view word) {
  static const Words kWords(
      "basefee blobbasefee blockhash chainid coinbase concat creationCode data decode difficulty "
      "encode encodeCall encodePacked encodeWithSelector encodeWithSignature gas gaslimit gasprice "
      "interfaceId max min name number origin prevrandao runtimeCode sender sig slotnum timestamp "
      "value");
  return kWords.has(word);
}

bool is_value_member(std::string_view word) {
  static const Words kWords(
      "balance call callcode code codehash delegatecall gas length pop push selector send "
      "staticcall transfer unwrap value wrap");
  return kWords.has(word);
}

bool is_yul_builtin(std::string_view word) {
  static const Words kWords(
      "add addmod address and balance basefee blobbasefee blobhash blockhash byte call callcode "
      "calldatacopy calldataload calldatasize caller callvalue chainid clz codecopy codesize "
      "coinbase create create2 delegatecall difficulty div eq exp extcodecopy extcodehash "
      "extcodesize gas gaslimit gasprice gt invalid iszero jump jumpi keccak256 leave log0 log1 "
      "log2 log3 log4 lt mcopy mload mod msize mstore mstore8 mul mulmod not number or origin pc "
      "pop prevrandao return returndatacopy returndatasize revert sar sdiv selfbalance "
      "selfdestruct sgt sha3 shl shr signextend sload slotnum slt smod sstore staticcall stop sub "
      "suicide timestamp tload tstore xor");
  const auto is_stack_op = [&](std::string_view stem) {
    return word != stem && is_sized(word, stem, 1, 16);
  };
  return kWords.has(word) || is_stack_op("dup") || is_stack_op("swap");
}

}  // namespace solassay::syntax
