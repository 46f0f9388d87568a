#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <optional>
#include "llm/message.h"

// Two measures of how near a text is to each of a fixed list. Both are cosines.
namespace solassay::bench::classify {

using Similarities = std::vector<float>;

// Over the character n-grams inside words, weighted by TF-IDF.
class GramIndex {
 public:
  explicit GramIndex(const std::vector<std::string>& texts);

  [[nodiscard]] Similarities compare(std::string_view text) const;

 private:
  struct Posting {
    std::uint32_t text = 0;
    float weight = 0;
  };

  [[nodiscard]] float rarity(std::size_t texts_with_gram) const;

  std::size_t size_;
  std::unordered_map<std::uint32_t, std::vector<Posting>> postings_;
};

// The mean of some embeddings. Taking it away removes what all findings share, which also puts
// every embedder on one scale.
class Centre {
 public:
  explicit Centre(const std::vector<llm::Vector>& vectors);

  // To length 1, from the centre.
  void normalise(llm::Vector& vector) const;

 private:
  llm::Vector mean_;
};

// Over embeddings, which must all have one length.
class VectorIndex {
 public:
  VectorIndex(std::vector<llm::Vector> vectors, bool centred);

  [[nodiscard]] Similarities compare(llm::Vector vector) const;

 private:
  void normalise(llm::Vector& vector) const;

  std::optional<Centre> centre_;
  std::vector<llm::Vector> vectors_;
};

}  // namespace solassay::bench::classify
