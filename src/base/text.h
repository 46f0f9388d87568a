#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace solassay {

// ASCII classes that ignore the locale.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(char c) { return is_upper(c) || is_lower(c); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c; }

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
std::string upper(std::string_view text);
bool contains(std::string_view text, std::string_view part);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// The non-empty, trimmed pieces between any of `separators`.
std::vector<std::string> split(std::string_view text, std::string_view separators);
// Every line, empty ones too, without its LF or CRLF.
std::vector<std::string_view> lines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
// "1 job", "2 jobs".
std::string count_of(std::size_t count, std::string_view noun);
// Zero if the value rounds to zero at that many decimals, so that none prints as `-0.000`.
double without_negative_zero(double value, int decimals);
// "45 s", "12 min", "3.5 h".
std::string duration_text(double seconds);

// The whole of `text` as a finite number.
std::optional<double> parse_number(std::string_view text);

std::size_t edit_distance(std::string_view a, std::string_view b);
// An error for a name that is not one of `known`, which suggests the nearest.
Error unknown_name(const Location& where, std::string_view what, std::string_view name,
                   const std::vector<std::string>& known);

// The characters of UTF-8 text.
std::size_t width_of(std::string_view text);
// At most `bytes` of the text, cut between characters, with "..." if anything was cut.
std::string shorten(std::string_view text, std::size_t bytes);
// One line that a terminal shows as it is: control characters, characters that reorder text and
// bytes that are not UTF-8 are spelled out.
std::string printable(std::string_view text);

}  // namespace solassay
