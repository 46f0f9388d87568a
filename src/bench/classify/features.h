#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "bench/classify/references.h"

// A finding as a sparse vector: the stems of its words, their neighbouring pairs, and the runs of
// four letters within words, each weighted by TF-IDF. An identifier gives the stems of its parts
// alone, so that `addValidator` says little about validation.
namespace solassay::bench::classify {

struct Feature {
  std::uint32_t index = 0;
  float value = 0;
};

using Features = std::vector<Feature>;

struct Word {
  std::string text;               // In lower case.
  bool is_of_identifier = false;  // As `set`, `fee` and `to` are of `setFeeTo`.
};

std::vector<Word> words_of(std::string_view text);

// Whether its name is as long as a report's title, and so is not the name of a type.
bool has_title(const Claim& claim);

class Vocabulary {
 public:
  // Also gives the features of each reference.
  Vocabulary(const std::vector<Reference>& references, std::vector<Features>& features);

  [[nodiscard]] std::size_t size() const { return size_; }
  // Each of its three parts has a fixed weight, however long it is. The length is at most 1: a term
  // that only one whole finding among the references has is left out.
  [[nodiscard]] Features features_of(const Claim& claim) const;

 private:
  struct Entry {
    std::uint32_t references = 0;
    std::uint32_t index = 0;  // From 1, or 0 for none.
    float rarity = 0;
  };
  struct Terms;

  [[nodiscard]] Features weigh(const Terms& terms) const;

  boost::unordered_flat_map<std::uint64_t, Entry> entries_;
  std::size_t size_ = 0;
};

}  // namespace solassay::bench::classify
