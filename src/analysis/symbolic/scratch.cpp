#include "analysis/symbolic/scratch.h"

#include <algorithm>
#include <bitset>
#include <optional>
#include <utility>

namespace solassay::analysis {
namespace {

constexpr std::size_t kMostWords = 24;
constexpr std::int64_t kMostBytes = 512;

// None unless it is a constant that can be an offset.
std::optional<std::int64_t> offset_of(const Terms& terms, TermId id) {
  const Number* number = terms.number(id);
  return number != nullptr && number->fits(24, false) ? number->small() : std::nullopt;
}

}  // namespace

Scratch::Word Scratch::locate(TermId address) const {
  if (const auto offset = offset_of(terms_, address)) return {.offset = *offset};
  const Term& term = terms_[address];
  const auto step = term.is(TermKind::Binary) && term.token == TokenKind::Plus
                        ? offset_of(terms_, term.b)
                        : std::nullopt;
  if (!step) return {.base = address};
  Word word = locate(term.a);
  word.offset += *step;
  return word;
}

void Scratch::put(TermId address, TermId word) {
  if (words_.size() == kMostWords) words_.erase(words_.begin());
  words_.push_back(locate(address));
  words_.back().value = word;
}

Scratch::Contents Scratch::read(TermId address, TermId length) const {
  const Word start = locate(address);
  const std::int64_t size =
      length ? std::min(offset_of(terms_, length).value_or(kMostBytes), kMostBytes) : 32;
  std::bitset<kMostBytes> filled;
  SmallVector<Word> seen;
  for (std::size_t i = words_.size(); i-- > 0;) {
    const std::int64_t from = std::max<std::int64_t>(words_[i].offset - start.offset, 0);
    const std::int64_t to = std::min(words_[i].offset - start.offset + 32, size);
    if (words_[i].base != start.base || from >= to) continue;
    const std::bitset<kMostBytes> before = filled;
    filled |= std::bitset<kMostBytes>((std::uint64_t{1} << (to - from)) - 1)
              << static_cast<std::size_t>(from);
    if (filled != before) seen.push_back(words_[i]);
  }
  std::ranges::sort(seen, {}, &Word::offset);
  Contents found{.is_whole = size > 0 && size < kMostBytes && std::cmp_equal(filled.count(), size)};
  for (const Word& word : seen) {
    found.words.push_back(word.value);
    found.pattern =
        (found.pattern * 521) + static_cast<std::uint32_t>(word.offset - start.offset + size);
  }
  return found;
}

}  // namespace solassay::analysis
