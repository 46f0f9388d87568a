#include "llm/redact.h"

#include <cryptopp/base64.h>
#include <cryptopp/hex.h>
#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace solassay::llm {
namespace {

constexpr std::size_t kShortestRealKey = 8;
// This much of a key's start is more than a service's prefix, such as `sk-ant-api03-`.
constexpr std::size_t kTellingStart = 20;
// Each layer of quoting doubles an escape's backslashes, or adds `25` or `amp;` to it.
constexpr std::size_t kLongestEscape = 32;

// One character, and the bytes that spell it. No bytes if there is no escape.
struct Escape {
  unsigned character = 0;
  std::size_t bytes = 0;
};

Escape numeric_escape(std::string_view text, std::size_t at, std::size_t digits, int base) {
  if (digits == 0 || at + digits > text.size()) return {};
  const char* const end = &text[at] + digits;
  unsigned character = 0;
  if (std::from_chars(&text[at], end, character, base).ptr != end) return {};
  return {character, at + digits};
}

Escape backslash_escape(std::string_view text) {
  const std::size_t at = text.find_first_not_of('\\');
  if (at == std::string_view::npos) return {};
  if (text[at] == 'u') return numeric_escape(text, at + 1, 4, 16);
  if (text[at] == 'x') return numeric_escape(text, at + 1, 2, 16);
  if (is_letter(text[at]) || is_digit(text[at])) return {'\\', at};
  return {static_cast<unsigned char>(text[at]), at + 1};
}

Escape percent_escape(std::string_view text) {
  std::size_t at = 1;
  while (text.substr(at).starts_with("25")) at += 2;
  return numeric_escape(text, at, 2, 16);
}

Escape html_escape(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, unsigned>, 7> kNames{{{"quot", '"'},
                                                                         {"apos", '\''},
                                                                         {"lt", '<'},
                                                                         {"gt", '>'},
                                                                         {"sol", '/'},
                                                                         {"plus", '+'},
                                                                         {"equals", '='}}};
  std::size_t at = 1;
  while (text.substr(at).starts_with("amp;")) at += 4;
  const std::size_t end = text.find(';', at);
  const std::string name = end == std::string_view::npos ? "" : lower(text.substr(at, end - at));
  if (name.starts_with('#')) {
    const std::size_t mark = name.starts_with("#x") ? 2 : 1;
    const Escape number = numeric_escape(text, at + mark, name.size() - mark, mark == 2 ? 16 : 10);
    return {number.character, number.bytes == 0 ? 0 : end + 1};
  }
  for (const auto& [known, character] : kNames) {
    if (name == known) return {character, end + 1};
  }
  return {'&', at};
}

Escape escape_at_start(std::string_view text) {
  text = text.substr(0, kLongestEscape);
  if (text.front() == '\\') return backslash_escape(text);
  if (text.front() == '%') return percent_escape(text);
  return text.front() == '&' ? html_escape(text) : Escape{};
}

// The bytes at the start of the text that spell the secret, or a telling start of it. Else 0.
std::size_t match(std::string_view text, std::string_view secret, bool in_any_case) {
  const auto same = [&](char a, char b) {
    return in_any_case ? to_lower(a) == to_lower(b) : a == b;
  };
  std::size_t at = 0;
  std::size_t matched = 0;
  for (; matched < secret.size() && at < text.size(); ++matched) {
    const Escape escape = escape_at_start(text.substr(at));
    if (escape.bytes > 0 && escape.character < 0x80 &&
        same(static_cast<char>(escape.character), secret[matched])) {
      at += escape.bytes;
    } else if (same(text[at], secret[matched])) {
      ++at;
    } else {
      break;
    }
  }
  return matched >= std::min(secret.size(), kTellingStart) ? at : 0;
}

template <class Encoder>
std::string encoded(const std::string& bytes) {
  std::string out;
  // Each filter owns the next.
  const CryptoPP::StringSource source(bytes, true,
                                      new Encoder(new CryptoPP::StringSink(out), false));
  return out;
}

// Base64 takes three bytes at a time, so a key inside a longer text has one of three spellings.
// The characters that it shares with its neighbours are left out.
template <class Encoder>
void add_base64(const std::string& key, std::vector<std::string>& spellings) {
  for (std::size_t before = 0; before < 3; ++before) {
    const std::size_t start = ((before * 8) + 5) / 6;
    const std::size_t end = (before + key.size()) * 8 / 6;
    spellings.push_back(
        encoded<Encoder>(std::string(before, ' ') + key).substr(start, end - start));
  }
}

void join_by_member(const Json& value, const std::string& name,
                    std::map<std::string, std::string>& joined) {
  if (value.is_string()) joined[name] += string_of(value);
  if (!value.is_structured()) return;
  for (const auto& item : value.items())
    join_by_member(item.value(), value.is_object() ? item.key() : name, joined);
}

}  // namespace

Redactor::Redactor(const std::string& key) : is_real_key_(key.size() >= kShortestRealKey) {
  if (!key.empty()) spellings_.push_back(key);
  if (!is_real_key_) return;
  spellings_.push_back(encoded<CryptoPP::HexEncoder>(key));
  add_base64<CryptoPP::Base64Encoder>(key, spellings_);
  add_base64<CryptoPP::Base64URLEncoder>(key, spellings_);
}

void Redactor::redact(std::string& text) const {
  std::string starts = "\\%&";
  for (const std::string& spelling : spellings_)
    starts += {to_lower(spelling.front()), to_upper(spelling.front())};
  std::string out;
  std::size_t copied = 0;
  std::size_t at = spellings_.empty() ? std::string::npos : text.find_first_of(starts);
  while (at != std::string::npos) {
    std::size_t bytes = 0;
    for (const std::string& spelling : spellings_)
      bytes = std::max(bytes, match(std::string_view(text).substr(at), spelling, is_real_key_));
    if (bytes > 0) {
      out.append(text, copied, at - copied).append("[key]");
      copied = at + bytes;
    }
    at = text.find_first_of(starts, std::max(copied, at + 1));
  }
  if (copied > 0) text = out.append(text, copied);
}

bool Redactor::is_spread_over(const Json& events) const {
  if (!is_real_key_) return false;
  std::map<std::string, std::string> joined;
  join_by_member(events, "", joined);
  return std::ranges::any_of(joined, [&](const auto& entry) {
    std::string text = entry.second;
    redact(text);
    return text != entry.second;
  });
}

}  // namespace solassay::llm
