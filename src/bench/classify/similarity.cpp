#include "bench/classify/similarity.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/text.h"

namespace solassay::bench::classify {
namespace {

// Below this, a centred vector is rounding error.
constexpr float kShortestVector = 1e-4F;

// Each run of four bytes in a word that has a space on both sides, with its damped count.
std::vector<std::pair<std::uint32_t, float>> grams_of(std::string_view text) {
  std::vector<std::uint32_t> grams;
  std::uint32_t window = ' ';
  std::size_t length = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(i < text.size() ? to_lower(text[i]) : ' ');
    const bool in_word =
        byte >= 0x80 || is_lower(static_cast<char>(byte)) || is_digit(static_cast<char>(byte));
    if (in_word) {
      window = (window << 8U) | byte;
      if (++length >= 3) grams.push_back(window);
    } else if (std::exchange(length, 0) > 0) {
      grams.push_back((std::exchange(window, ' ') << 8U) | std::uint32_t{' '});
    }
  }
  std::ranges::sort(grams);
  std::vector<std::pair<std::uint32_t, float>> counted;
  for (const std::uint32_t gram : grams) {
    if (counted.empty() || counted.back().first != gram) counted.emplace_back(gram, 0);
    ++counted.back().second;
  }
  for (auto& [gram, count] : counted) count = 1 + std::log(count);
  return counted;
}

// Unlike `inner_product`, this may reorder the sum, and so is vectorised.
float dot(const llm::Vector& a, const llm::Vector& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0F);
}

void make_unit(llm::Vector& vector, float shortest) {
  const float length = std::sqrt(dot(vector, vector));
  for (float& value : vector) value = length > shortest ? value / length : 0;
}

}  // namespace

GramIndex::GramIndex(const std::vector<std::string>& texts) : size_(texts.size()) {
  for (std::uint32_t i = 0; i < texts.size(); ++i) {
    for (const auto& [gram, weight] : grams_of(texts[i])) postings_[gram].push_back({i, weight});
  }
  std::vector<double> squares(size_);
  for (auto& [gram, postings] : postings_) {
    const float idf = rarity(postings.size());
    for (Posting& posting : postings) {
      posting.weight *= idf;
      squares[posting.text] += posting.weight * posting.weight;
    }
  }
  for (auto& [gram, postings] : postings_) {
    for (Posting& posting : postings) {
      posting.weight /= static_cast<float>(std::sqrt(squares[posting.text]));
    }
  }
}

float GramIndex::rarity(std::size_t texts_with_gram) const {
  return 1 + std::log(static_cast<float>(1 + size_) / static_cast<float>(1 + texts_with_gram));
}

Similarities GramIndex::compare(std::string_view text) const {
  Similarities similarities(size_);
  float square = 0;
  for (const auto& [gram, count] : grams_of(text)) {
    const auto found = postings_.find(gram);
    // An unknown gram lengthens the text, so one familiar word does not make nonsense a match.
    const float weight = count * rarity(found == postings_.end() ? 0 : found->second.size());
    square += weight * weight;
    if (found == postings_.end()) continue;
    for (const Posting& posting : found->second)
      similarities[posting.text] += weight * posting.weight;
  }
  const float scale = square == 0 ? 0 : 1 / std::sqrt(square);
  for (float& similarity : similarities) similarity *= scale;
  return similarities;
}

Centre::Centre(const std::vector<llm::Vector>& vectors) : mean_(vectors.at(0).size()) {
  for (llm::Vector vector : vectors) {
    make_unit(vector, 0);
    std::ranges::transform(mean_, vector, mean_.begin(), std::plus{});
  }
  for (float& value : mean_) value /= static_cast<float>(vectors.size());
}

void Centre::normalise(llm::Vector& vector) const {
  make_unit(vector, 0);
  std::ranges::transform(vector, mean_, vector.begin(), std::minus{});
  make_unit(vector, kShortestVector);
}

VectorIndex::VectorIndex(std::vector<llm::Vector> vectors, bool centred)
    : vectors_(std::move(vectors)) {
  if (centred) centre_.emplace(vectors_);
  for (llm::Vector& vector : vectors_) normalise(vector);
}

void VectorIndex::normalise(llm::Vector& vector) const {
  if (centre_) {
    centre_->normalise(vector);
  } else {
    make_unit(vector, 0);
  }
}

Similarities VectorIndex::compare(llm::Vector vector) const {
  normalise(vector);
  Similarities similarities;
  similarities.reserve(vectors_.size());
  for (const llm::Vector& known : vectors_) similarities.push_back(dot(known, vector));
  return similarities;
}

}  // namespace solassay::bench::classify
