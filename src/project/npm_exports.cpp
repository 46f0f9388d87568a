#include "project/npm_exports.h"

#include <nlohmann/json.hpp>

#include "base/text.h"

namespace solassay::project {
namespace {

// A target is a path, a list of fallbacks, or a table of conditions.
std::optional<std::string> target_of(const Json& value) {
  if (value.is_string()) return string_of(value);
  if (!value.is_structured()) return std::nullopt;
  for (const auto& [condition, inner] : value.items()) {
    const bool applies = value.is_array() || condition == "default" || condition == "hardhat" ||
                         condition == "import" || condition == "node";
    if (auto target = applies ? target_of(inner) : std::nullopt) return target;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> exported_path(const Json& exports, const std::string& subpath) {
  if (!exports.is_object()) return std::nullopt;
  if (exports.contains(subpath)) return target_of(exports[subpath]);
  std::optional<std::string> found;
  std::pair<std::size_t, std::size_t> best;
  for (const auto& [key, value] : exports.items()) {
    const std::size_t star = key.find('*');
    if (star == std::string::npos || subpath.size() < key.size() ||
        !subpath.starts_with(key.substr(0, star)) || !subpath.ends_with(key.substr(star + 1)) ||
        std::pair(star, key.size()) <= best)
      continue;
    best = {star, key.size()};
    found = target_of(value);
    if (found)
      found = replace_all(*found, "*", subpath.substr(star, subpath.size() + 1 - key.size()));
  }
  return found;
}

}  // namespace solassay::project
