#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/file.h"
#include "inspect/inspect.h"

namespace solassay::mcp {

struct Arguments {
  fs::path path;  // Canonical, and within the working folder.
  inspect::Request request;
  std::string variable;
  std::optional<double> line;
  bool all = false;
};

// Each call reads the files anew, which takes milliseconds, and so follows every edit.
struct Tool {
  std::string_view name;
  std::string_view required;  // Names of parameters, between spaces.
  std::string_view optional;
  std::string (*run)(const Arguments&);
  std::string_view description;
};

std::span<const Tool> tools();

}  // namespace solassay::mcp
