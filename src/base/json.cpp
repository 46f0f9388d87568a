#include "base/json.h"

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

}  // namespace

Json parse_json(std::string_view text) {
  if (too_deep(text)) return nullptr;
  Json value = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (value.is_discarded()) return nullptr;
  return value;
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
