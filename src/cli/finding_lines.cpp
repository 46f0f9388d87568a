#include "cli/finding_lines.h"

#include <fmt/core.h>

#include "base/text.h"
#include "base/utf8.h"

namespace solassay::cli {
namespace {

constexpr const char* kShape =
    R"(write one object a line, like {"name": "...", "definition": "..."})";

}  // namespace

const Json* field_of(const Json& object, std::string_view name) {
  if (const auto exact = object.find(name); exact != object.end()) return &*exact;
  for (const auto& item : object.items()) {
    if (lower(trim(item.key())) == name) return &item.value();
  }
  return nullptr;
}

JsonLines::JsonLines(const std::string& path, const char* shape) : remedy(shape) {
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
          remedy);
    }

    objects.push_back(std::move(object));
    places.push_back(where);
  }
}

std::string JsonLines::text(std::size_t index, std::string_view name) const {
  const Json* value = field_of(objects[index], name);
  if (value == nullptr || value->is_null()) return {};
  if (!value->is_string())
    throw Error(places[index], fmt::format("`{}` is not text", name), remedy);
  return string_of(*value);
}

FindingLines::FindingLines(const std::string& path) : JsonLines(path, kShape) {
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (field_of(objects[i], "name") == nullptr)
      throw Error(places[i], "the finding has no `name`", remedy);
    claims.push_back({text(i, "name"), text(i, "definition"), text(i, "manifestation")});
  }
}

}  // namespace solassay::cli
