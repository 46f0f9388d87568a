#include "cli/finding_lines.h"

#include <fmt/core.h>

#include "base/text.h"
#include "base/utf8.h"

namespace solassay::cli {
namespace {

constexpr const char* kShape =
    R"(write one object a line, like {"name": "...", "definition": "..."})";

std::string text_in(const Json& object, std::string_view name, const Location& where) {
  const Json* value = field_of(object, name);
  if (value == nullptr || value->is_null()) return {};
  if (!value->is_string()) throw Error(where, fmt::format("`{}` is not text", name), kShape);
  return string_of(*value);
}

}  // namespace

const Json* field_of(const Json& object, std::string_view name) {
  if (const auto exact = object.find(name); exact != object.end()) return &*exact;
  for (const auto& item : object.items()) {
    if (lower(trim(item.key())) == name) return &item.value();
  }
  return nullptr;
}

FindingLines::FindingLines(const std::string& path) {
  const TextFile file = read_text(path == "-" ? "/dev/stdin" : path);
  Location where{file.name};
  for (const std::string_view line : lines(file.text)) {
    ++where.line;
    if (trim(line).empty()) continue;
    Json object = parse_json(line);
    if (object.is_null() && !is_utf8(line))
      throw Error(where, "the line is not UTF-8", "save the file as UTF-8");
    if (!object.is_object()) {
      throw Error(
          where,
          trim(line).starts_with('[') ? "a JSON array, not an object" : "not one whole JSON object",
          kShape);
    }
    if (field_of(object, "name") == nullptr)
      throw Error(where, "the finding has no `name`", kShape);
    claims.push_back({text_in(object, "name", where), text_in(object, "definition", where)});
    objects.push_back(std::move(object));
    places.push_back(where);
  }
}

}  // namespace solassay::cli
