#include "sanitize/invent.h"

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "base/text.h"

namespace solassay::sanitize {
namespace {

constexpr std::string_view kConsonants = "bdfghklmnprstvzj";
constexpr std::string_view kVowels = "aeiou";
constexpr std::size_t kNameLength = 8;  // 41 million names.

constexpr std::array<std::string_view, 6> kReassuring{"safe",    "secure",   "audited",
                                                      "guarded", "verified", "checked"};
constexpr std::array<std::string_view, 6> kAlarming{"unsafe", "vulnerable",  "exploitable",
                                                    "broken", "unprotected", "insecure"};

std::string capitalised(std::string word) {
  word.front() = to_upper(word.front());
  return word;
}

}  // namespace

std::string invent_letters(std::string_view old, std::uint64_t seed, unsigned attempt,
                           std::size_t length) {
  const std::string key = hash_of({old, std::to_string(seed), std::to_string(attempt)});
  std::string out;
  while (out.size() < length) {
    for (const std::uint8_t byte : digest_of({key, std::to_string(out.size())})) {
      const std::string_view letters = out.size() % 2 == 0 ? kConsonants : kVowels;
      out += letters[byte % letters.size()];
    }
  }
  out.resize(length);
  return out;
}

std::string invent_name(std::string_view old, const Options& options, unsigned attempt) {
  const std::size_t first = std::min(old.find_first_not_of('_'), old.size());
  const std::string_view body = old.substr(first, old.find_last_not_of('_') + 1 - first);
  const bool shouts =
      body.size() > 1 && is_upper(body.front()) && std::ranges::none_of(body, is_lower);

  std::string name = invent_letters(old, options.seed, attempt, kNameLength);
  if (options.level == Level::Misleading) {
    const auto& words = options.tone == Tone::Reassuring ? kReassuring : kAlarming;
    const std::string word(words.at(digest_of({name}).front() % words.size()));
    name = shouts ? word + '_' + name : word + capitalised(name);
  }
  if (!body.empty() && is_upper(body.front())) name = shouts ? upper(name) : capitalised(name);
  return std::string(old.substr(0, first)).append(name).append(old.substr(first + body.size()));
}

std::string invent_near_miss(std::string_view old_function, std::string_view old_contract,
                             std::string new_contract, unsigned attempt) {
  const std::size_t first = new_contract.find_first_not_of('_');
  char& initial = new_contract[first];
  const bool case_only = lower(old_function) == lower(old_contract);
  if (case_only && attempt == 0) {
    initial = is_upper(initial) ? to_lower(initial) : to_upper(initial);
    return new_contract;
  }
  // A doubled letter, which is the typo that most ways of missing come closest to.
  initial = is_upper(old_function.front()) ? to_upper(initial) : to_lower(initial);
  const std::size_t at = new_contract.size() - 1 - (attempt % kNameLength);
  return new_contract.insert(at, 1 + (attempt / kNameLength), new_contract[at]);
}

}  // namespace solassay::sanitize
