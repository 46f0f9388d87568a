#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/file.h"
#include "inspect/inspect.h"
#include "solidity/syntax/ast.h"

// What the MCP server offers its clients, and a review offers its model.
namespace solassay::review::tools {

// The sources that tools may read.
class Workspace {
 public:
  enum class Extent : std::uint8_t { Path, Project };

  Workspace() = default;
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  virtual ~Workspace() = default;

  // The file or folder that a caller means. An error if it is outside, or is not there.
  [[nodiscard]] virtual fs::path find(const std::string& written) const = 0;
  [[nodiscard]] virtual bool is_folder(const fs::path& path) const = 0;
  // The files at that path are requested, or with `Project` all of the project's.
  [[nodiscard]] virtual syntax::Ast load(const fs::path& path, Extent extent) const = 0;
};

struct Arguments {
  const Workspace& workspace;
  fs::path path;  // As `Workspace::find` gives it.
  inspect::Request request;
  std::string variable;
  std::string text;
  std::optional<double> line;
  bool all = false;
};

struct Tool {
  std::string_view name;
  std::string_view required;  // Names of parameters, between spaces.
  std::string_view optional;
  std::string (*run)(const Arguments&);
  std::string_view description;
};

// They say what code does, and judge nothing.
std::span<const Tool> reading_tools();

}  // namespace solassay::review::tools
