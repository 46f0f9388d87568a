#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace solassay::analysis {

// A function of a standard or of a widely used contract. Its signature is a fact about the chain,
// and no choice of the author's.
struct Standard {
  enum class Kind : std::uint8_t {
    Transfer,      // Moves the caller's tokens.
    TransferFrom,  // Moves those of another account.
    Approve,
    Permit,
    Balance,
    Metadata,  // Any other function that every token of its kind has.
    Hook,      // What a token or a lender calls on a receiver.
    FlashLoan,
    Spot,        // A pool's reserves, price or quote, as the last trade left it.
    Average,     // A price over time.
    Counter,     // A sum over time, which is meant to wrap.
    FeedRound,   // An answer as its second result, with its time as the fourth.
    FeedAnswer,  // An answer without its time.
    Trade,       // A swap, or a change of liquidity.
    Claim,       // Pays an account its rewards, whoever asks.
  };
  using Position = std::optional<std::size_t>;

  std::string_view signature;
  Kind kind = Kind::Metadata;
  // Among its arguments.
  Position from;
  Position to;
  Position amount;
  bool calls_receiver = false;  // It runs the code of `to`.

  std::array<Position, 2>
      limits;                     // The least that a trade must give, or the most that it may take.
  bool limits_in_struct = false;  // They are fields of its one argument, counted from the last.

  [[nodiscard]] std::string_view name() const { return signature.substr(0, signature.find('(')); }
};

// These give null for any other function.
const Standard* standard_named(std::string_view name, std::size_t argument_count);
// `selector` is eight hexadecimal digits, in lower case.
const Standard* standard_with_selector(std::string_view selector);

// Whether tokens of any author are likely to have a function of that name.
bool is_common_to_tokens(std::string_view name);

// What an amount of an ERC-4626 vault counts.
enum class VaultUnit : std::uint8_t { None, Assets, Shares };
struct VaultFunction {
  std::string_view name;
  VaultUnit takes = VaultUnit::None;  // As its first argument.
  VaultUnit gives = VaultUnit::None;
};
// Null if such a vault has no function of that name that takes or gives an amount.
const VaultFunction* vault_function(std::string_view name);

}  // namespace solassay::analysis
