#include "bench/classify/features.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/parallel.h"
#include "base/text.h"

namespace solassay::bench::classify {
namespace {

// `initialise`, `initializer` and `initialization` share this many letters.
constexpr std::size_t kStemLetters = 6;
constexpr std::size_t kGramLetters = 4;
// The cause comes early in a finding. What follows this is proof and advice.
constexpr std::size_t kMostBytes = 2000;
// The name of a type decides between defects that its definition fits about equally: "Reentrancy",
// defined by the order of call and write, is not a checks-effects-interactions finding.
constexpr float kTypeNameWeight = 1.5F;
constexpr std::size_t kTitleWords = 6;

// FNV-1a, which is the same on every platform.
std::uint64_t term_of(std::string_view text, std::uint64_t hash = 0xcbf29ce484222325) {
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

}  // namespace

struct Vocabulary::Terms {
  struct Term {
    std::uint64_t key = 0;
    std::array<float, 3> counts{};  // In each part of the finding.
  };

  Terms() = default;

  explicit Terms(const Claim& claim) : name_weight(has_title(claim) ? 1 : kTypeNameWeight) {
    boost::unordered_flat_map<std::uint64_t, std::size_t> places;
    places.reserve(claim.manifestation.size() + claim.definition.size());
    std::size_t part = 0;
    const auto add = [&](std::uint64_t key) {
      const auto [place, is_new] = places.try_emplace(key, all.size());
      if (is_new) all.push_back({key});
      ++all[place->second].counts.at(part);
    };
    for (const std::string* text : {&claim.name, &claim.definition, &claim.manifestation}) {
      std::optional<std::uint64_t> before;
      for (const auto& [word, is_of_identifier] :
           words_of(std::string_view(*text).substr(0, kMostBytes))) {
        const std::string_view stem = std::string_view(word).substr(0, kStemLetters);
        add(term_of(stem));
        if (is_of_identifier) continue;
        if (before) add(term_of(stem, term_of(" ", *before)));
        before = term_of(stem);
        const std::string padded = " " + word + " ";
        for (std::size_t i = 0; i + kGramLetters <= padded.size(); ++i)
          add(term_of(std::string_view(padded).substr(i, kGramLetters), term_of("#")));
      }
      ++part;
    }
  }

  std::vector<Term> all;
  float name_weight = 1;
};

bool has_title(const Claim& claim) { return split(claim.name, " ").size() >= kTitleWords; }

std::vector<Word> words_of(std::string_view text) {
  const auto in_token = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
  };
  // A name such as `UncheckedCall` is one token, and no identifier of the code.
  const bool has_prose = contains(trim(text), " ");
  std::vector<Word> words;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    const std::size_t first = words.size();
    for (end = begin; end < text.size() && in_token(text[end]); ++end) {
      if (text[end] == '_') continue;
      if (end == begin || text[end - 1] == '_' || (is_upper(text[end]) && is_lower(text[end - 1])))
        words.emplace_back();
      words.back().text += to_lower(text[end]);
    }
    const bool is_identifier = has_prose && (words.size() > first + 1 || text[begin] == '_' ||
                                             text.substr(end).starts_with('('));
    for (std::size_t i = first; i < words.size(); ++i) words[i].is_of_identifier = is_identifier;
  }
  return words;
}

Vocabulary::Vocabulary(const std::vector<Reference>& references, std::vector<Features>& features) {
  std::vector<Terms> terms(references.size());
  parallel_for(terms.size(), [&](std::size_t i) { terms[i] = Terms(references[i].claim); });
  for (std::size_t i = 0; i < terms.size(); ++i) {
    // A phrasing may be there for one word. A rare word of a whole finding is mostly an identifier.
    const bool needs_all = references[i].claim.manifestation.empty();
    for (const Terms::Term& term : terms[i].all) {
      Entry& entry = entries_[term.key];
      if ((++entry.references > 1 || needs_all) && entry.index == 0)
        entry.index = static_cast<std::uint32_t>(++size_);
    }
  }
  for (auto& [key, entry] : entries_)
    entry.rarity = 1 + std::log(static_cast<float>(1 + references.size()) /
                                static_cast<float>(1 + entry.references));
  features.resize(terms.size());
  parallel_for(terms.size(), [&](std::size_t i) { features[i] = weigh(terms[i]); });
}

Features Vocabulary::features_of(const Claim& claim) const { return weigh(Terms(claim)); }

Features Vocabulary::weigh(const Terms& terms) const {
  struct Weighed {
    std::uint32_t index;
    std::array<float, 3> values;
  };
  std::vector<Weighed> known;
  known.reserve(terms.all.size());
  std::array<float, 3> squares{};
  for (const Terms::Term& term : terms.all) {
    const auto entry = entries_.find(term.key);
    if (entry == entries_.end()) continue;
    Weighed& weighed = known.emplace_back(entry->second.index, term.counts);
    for (std::size_t part = 0; part < squares.size(); ++part) {
      float& value = weighed.values.at(part);
      value = (value > 1 ? 1 + std::log(value) : value) * entry->second.rarity;
      squares.at(part) += value * value;
    }
  }
  std::array<float, 3> scales{};
  std::ranges::transform(squares, scales.begin(),
                         [](float square) { return square > 0 ? 1 / std::sqrt(square) : 0; });
  scales[0] *= terms.name_weight;
  Features features;
  features.reserve(known.size());
  float square = 0;
  for (const auto& [index, values] : known) {
    const float value = (values[0] * scales[0]) + (values[1] * scales[1]) + (values[2] * scales[2]);
    square += value * value;
    if (index != 0) features.push_back({index - 1, value});
  }
  for (Feature& feature : features) feature.value /= std::sqrt(square);
  return features;
}

}  // namespace solassay::bench::classify
