#include "server/lsp/places.h"

#include <fmt/core.h>
#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace solassay::lsp {
namespace {

Point point_of(const syntax::Ast& ast, std::uint32_t offset) {
  const syntax::Position at = ast.position(offset);
  Point point{at.line - 1};
  for (const char c : ast.text(Span{ast.files()[at.file].line_starts[at.line - 1], offset})) {
    const auto byte = static_cast<unsigned char>(c);
    // A character of four bytes is a surrogate pair.
    if ((byte & 0xC0U) != 0x80U) point.character += byte >= 0xF0U ? 2 : 1;
  }
  return point;
}

}  // namespace

std::optional<fs::path> path_of(std::string_view uri) {
  if (!uri.starts_with("file:")) return std::nullopt;
  uri.remove_prefix(std::min(uri.starts_with("file://") ? uri.find('/', 7) : 5, uri.size()));
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const bool is_escape =
        uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(&uri[i + 1], &uri[i + 2] + 1, byte, 16).ptr == &uri[i + 2] + 1;
    path += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
  std::error_code fault;
  fs::path real = fs::weakly_canonical(path, fault);
  if (fault || !path.starts_with('/') || contains(path, std::string_view("\0", 1)) ||
      !real.has_filename())
    return std::nullopt;
  return real;
}

std::string uri_of(const fs::path& path) {
  std::string uri = "file://";
  for (const char c : path.native()) {
    const bool is_plain = is_letter(c) || is_digit(c) || contains("/-._~", {&c, 1});
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

Range range_of(const syntax::Ast& ast, Span span) {
  return {point_of(ast, span.begin), point_of(ast, span.end)};
}

Json range_json(const Range& range) {
  const auto json = [](const Point& point) {
    return Json{{"line", point.line}, {"character", point.character}};
  };
  return {{"start", json(range.start)}, {"end", json(range.end)}};
}

Point point_in(const Json& position) {
  const auto whole = [&](std::string_view key) {
    return static_cast<std::int64_t>(
        std::clamp(number_of(member(position, key)).value_or(0), 0.0, 1e9));
  };
  return {whole("line"), whole("character")};
}

Edit::Edit(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old = lines(before);
  const std::vector<std::string_view> now = lines(after);
  first_ = std::ranges::mismatch(old, now).in1 - old.begin();
  end_ = old.rend() -
         std::mismatch(old.rbegin(), old.rend() - first_, now.rbegin(), now.rend() - first_).first;
  shift_ = std::ssize(now) - std::ssize(old);
}

std::optional<Range> Edit::moved(Range range) const {
  if (range.start.line >= first_ && range.start.line < end_) return std::nullopt;
  for (Point* point : {&range.start, &range.end}) {
    if (point->line >= end_) point->line += shift_;
  }
  return Range{range.start, std::max(range.start, range.end)};
}

}  // namespace solassay::lsp
