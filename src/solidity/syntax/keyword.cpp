#include "solidity/syntax/keyword.h"

#include <array>

#include "base/text.h"
#include "solidity/syntax/builtins.h"

namespace solassay::syntax {
namespace {

using enum Keyword;

struct Entry {
  std::string_view word;
  Keyword keyword = None;
};

// clang-format off
constexpr auto kEntries = std::to_array<Entry>({
    {"abstract", Abstract}, {"anonymous", Anonymous}, {"as", As}, {"assembly", Assembly},
    {"at", At}, {"break", Break}, {"calldata", Calldata}, {"case", Case}, {"catch", Catch},
    {"constant", Constant}, {"constructor", Constructor}, {"continue", Continue},
    {"contract", Contract}, {"days", Days}, {"default", Default}, {"delete", Delete}, {"do", Do},
    {"else", Else}, {"emit", Emit}, {"enum", Enum}, {"error", Error}, {"ether", Ether},
    {"event", Event}, {"external", External}, {"fallback", Fallback}, {"false", False},
    {"finney", Finney}, {"for", For}, {"from", From}, {"function", Function}, {"global", Global},
    {"gwei", Gwei}, {"hours", Hours}, {"if", If}, {"immutable", Immutable}, {"import", Import},
    {"indexed", Indexed}, {"interface", Interface}, {"internal", Internal}, {"is", Is},
    {"layout", Layout}, {"leave", Leave}, {"let", Let}, {"library", Library},
    {"mapping", Mapping}, {"memory", Memory}, {"minutes", Minutes}, {"modifier", Modifier},
    {"new", New}, {"override", Override}, {"payable", Payable}, {"pragma", Pragma},
    {"private", Private}, {"public", Public}, {"pure", Pure}, {"receive", Receive},
    {"return", Return}, {"returns", Returns}, {"revert", Revert}, {"seconds", Seconds},
    {"storage", Storage}, {"struct", Struct}, {"switch", Switch}, {"szabo", Szabo},
    {"throw", Throw}, {"transient", Transient}, {"true", True}, {"try", Try}, {"type", Type},
    {"unchecked", Unchecked}, {"using", Using}, {"var", Var}, {"view", View},
    {"virtual", Virtual}, {"weeks", Weeks}, {"wei", Wei}, {"while", While}, {"years", Years},
    {"after", Reserved}, {"final", Reserved}, {"hex", Reserved}, {"in", Reserved},
    {"inline", Reserved}, {"match", Reserved}, {"null", Reserved}, {"of", Reserved},
    {"relocatable", Reserved}, {"static", Reserved}, {"typeof", Reserved},
    {"alias", ReservedSince5}, {"apply", ReservedSince5}, {"auto", ReservedSince5},
    {"copyof", ReservedSince5}, {"define", ReservedSince5}, {"implements", ReservedSince5},
    {"macro", ReservedSince5}, {"mutable", ReservedSince5}, {"partial", ReservedSince5},
    {"promise", ReservedSince5}, {"reference", ReservedSince5}, {"sealed", ReservedSince5},
    {"sizeof", ReservedSince5}, {"supports", ReservedSince5}, {"typedef", ReservedSince5},
    {"address", Elementary}, {"bool", Elementary}, {"string", Elementary}, {"bytes", Elementary},
    {"uint", Elementary}, {"int", Elementary}, {"uint256", Elementary}, {"bytes32", Elementary},
    {"byte", Elementary}, {"fixed", Elementary}, {"ufixed", Elementary},
});
// clang-format on

constexpr std::size_t kSlots = 1024;

constexpr std::size_t slot_of(std::string_view word) {
  const auto byte = [&](std::size_t at) {
    return std::size_t{static_cast<unsigned char>(word[at])};
  };
  return ((byte(0) * 131) + (byte(1) * 29) + (byte(word.size() - 1) * 7) + (word.size() * 67)) %
         kSlots;
}

// Open addressing. A slot holds an entry's position plus one.
constexpr auto kTable = [] {
  std::array<std::uint8_t, kSlots> table{};
  for (std::size_t i = 0; i < kEntries.size(); ++i) {
    std::size_t slot = slot_of(kEntries.at(i).word);
    while (table.at(slot) != 0) slot = (slot + 1) % kSlots;
    table.at(slot) = static_cast<std::uint8_t>(i + 1);
  }
  return table;
}();

}  // namespace

Keyword find_keyword(std::string_view word) {
  if (word.size() < 2 || !is_lower(word[0])) return None;
  for (std::size_t slot = slot_of(word); kTable[slot] != 0; slot = (slot + 1) % kSlots) {
    const Entry& entry = kEntries[kTable[slot] - 1U];
    if (entry.word == word) return entry.keyword;
  }
  return is_digit(word.back()) && is_elementary_type(word) ? Elementary : None;
}

bool is_free_name(Keyword keyword, unsigned series) {
  // clang-format off
  switch (keyword) {
    case None: case At: case Error: case Fallback: case From: case Global: case Layout: case Leave:
    case Receive: case Revert: case Transient:
      return true;
    case Calldata: case Constructor: case Emit: case Immutable: case Override: case Unchecked:
    case ReservedSince5:
      return series < 5;
    case Virtual: return series < 6;
    case Gwei: return series < 7;
    case Finney: case Szabo: return series >= 7;
    default: return false;
  }
  // clang-format on
}

}  // namespace solassay::syntax
