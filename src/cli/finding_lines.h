#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "bench/classify/references.h"

namespace solassay::cli {

// A file with one JSON object a line.
struct JsonLines {
  // `-` is standard input. `shape` is the remedy for a line that is wrong.
  JsonLines(const std::string& path, const char* shape);

  // Empty if the object has no such member.
  [[nodiscard]] std::string text(std::size_t index, std::string_view name) const;

  std::vector<Json> objects;
  std::vector<Location> places;
  const char* remedy;
};

struct FindingLines : JsonLines {
  explicit FindingLines(const std::string& path);

  std::vector<Claim> claims;
};

// The member with this name in any letter case, or null pointer.
const Json* field_of(const Json& object, std::string_view name);

}  // namespace solassay::cli
