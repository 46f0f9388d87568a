#include "base/json.h"

#include <charconv>
#include <nlohmann/json.hpp>

#include "base/limits.h"

namespace solassay {
namespace {

const Json& null() {
  static const Json kNull;
  return kNull;
}

// The parser itself needs no stack, but copying or printing a deep value would overflow it.
bool too_deep(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size() && depth <= limits::kJsonDepth; ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    if (c == '[' || c == '{') ++depth;
    if (c == ']' || c == '}') --depth;
  }
  return depth > limits::kJsonDepth;
}

constexpr std::size_t kEscapeBytes = 6;

// The UTF-16 unit of a `\uXXXX` at that place, or 0.
unsigned unit_at(std::string_view text, std::size_t at) {
  if (at + kEscapeBytes > text.size() || text.substr(at, 2) != "\\u") return 0;
  unsigned unit = 0;
  std::from_chars(&text[at + 2], &text[at] + kEscapeBytes, unit, 16);
  return unit;
}

// Half a surrogate pair is valid JSON, which the parser refuses. None if the text has no such half.
std::optional<std::string> without_lone_surrogates(std::string_view text) {
  const auto is_high = [](unsigned unit) { return unit >= 0xD800 && unit < 0xDC00; };
  const auto is_low = [](unsigned unit) { return unit >= 0xDC00 && unit < 0xE000; };
  std::optional<std::string> mended;
  for (std::size_t at = text.find('\\'); at < text.size(); at = text.find('\\', at + 2)) {
    const unsigned unit = unit_at(text, at);
    if (is_high(unit) && is_low(unit_at(text, at + kEscapeBytes))) {
      at += kEscapeBytes;
    } else if (is_high(unit) || is_low(unit)) {
      if (!mended) mended = text;
      mended->replace(at, kEscapeBytes, "\\ufffd");
    }
  }
  return mended;
}

}  // namespace

Json parse_json(std::string_view text) {
  if (too_deep(text)) return nullptr;
  Json value = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!value.is_discarded()) return value;
  const std::optional<std::string> mended = without_lone_surrogates(text);
  return mended ? parse_json(*mended) : nullptr;
}

std::string to_text(const Json& value, int indent) {
  return value.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

std::string to_ascii(const Json& value, int indent) {
  return value.dump(indent, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

const Json& member(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found == object.end() ? null() : *found;
}

const Json& first(const Json& array) {
  return array.is_array() && !array.empty() ? array.front() : null();
}

std::string string_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : std::string();
}

Json or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

std::optional<double> number_of(const Json& value) {
  if (!value.is_number()) return std::nullopt;
  return value.get<double>();
}

}  // namespace solassay
