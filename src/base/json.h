#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace solassay {

// Keeps keys in order: a model fills a schema's properties in the order given.
using Json = nlohmann::ordered_json;

// Null unless the text is one JSON value within the limit on nesting. Half a surrogate pair
// becomes U+FFFD.
Json parse_json(std::string_view text);

// Bytes that are not UTF-8 become U+FFFD. An indent below zero gives one line.
std::string to_text(const Json& value, int indent = -1);
// The same in ASCII alone, which no terminal can take for a command.
std::string to_ascii(const Json& value, int indent = -1);

// Lookups that give null where a service sent another shape than its documented one.
const Json& member(const Json& object, std::string_view key);
const Json& first(const Json& array);
std::string string_of(const Json& value);
std::optional<double> number_of(const Json& value);

// Null for empty text.
Json or_null(std::string_view text);

}  // namespace solassay
