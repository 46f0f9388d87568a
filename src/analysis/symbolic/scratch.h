#pragma once

#include <cstdint>

#include "analysis/symbolic/term.h"

namespace solassay::analysis {

// The last few words that assembly put in memory, whatever the path. It is enough to tell what a
// hash or a call is given.
class Scratch {
 public:
  struct Contents {
    TermList words;             // By their addresses.
    std::uint32_t pattern = 0;  // Differs with how they overlap.
    bool is_whole = false;      // Whether they fill all that was asked for.
  };

  explicit Scratch(const Terms& terms) : terms_(terms) {}

  void put(TermId address, TermId word);
  // `length` is none for one word.
  [[nodiscard]] Contents read(TermId address, TermId length = {}) const;

 private:
  struct Word {
    TermId base;  // None for an address that is a number.
    std::int64_t offset = 0;
    TermId value;
  };
  [[nodiscard]] Word locate(TermId address) const;

  const Terms& terms_;
  SmallVector<Word> words_;
};

}  // namespace solassay::analysis
