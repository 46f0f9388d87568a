#pragma once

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
  };
  using Position = std::optional<std::size_t>;

  std::string_view signature;
  Kind kind = Kind::Metadata;
  // Among its arguments.
  Position from;
  Position to;
  Position amount;
  bool calls_receiver = false;  // It runs the code of `to`.

  [[nodiscard]] std::string_view name() const { return signature.substr(0, signature.find('(')); }
};

// These give null for any other function.
const Standard* standard_named(std::string_view name, std::size_t argument_count);
// `selector` is eight hexadecimal digits, in lower case.
const Standard* standard_with_selector(std::string_view selector);

// Whether tokens of any author are likely to have a function of that name.
bool is_common_to_tokens(std::string_view name);

}  // namespace solassay::analysis
