#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "bench/classify/references.h"

namespace solassay::cli {

// A file of findings, one JSON object a line.
struct FindingLines {
  // `-` is standard input.
  explicit FindingLines(const std::string& path);

  std::vector<Json> objects;
  std::vector<Location> places;
  std::vector<Claim> claims;
};

// The member with this name in any letter case, or null pointer.
const Json* field_of(const Json& object, std::string_view name);

}  // namespace solassay::cli
