#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solidity/syntax/diagnostic.h"
#include "solidity/syntax/node.h"
#include "solidity/syntax/pragma.h"

namespace solassay::syntax {

struct ImportPath {
  NodeId node;
  std::string path;
};

// One file's syntax. A node follows all its descendants, so the last one is the root.
struct Tree {
  Table<NodeId, Node> nodes;
  std::vector<NodeId> children;
  std::vector<ImportPath> imports;
  std::vector<Diagnostic> diagnostics;
  // The version that it was read as, then the older ones that its pragmas allow.
  std::vector<Version> versions;
};

// Reads the text as the newest version that its pragmas allow and under which it parses. An error
// leaves an `Invalid` node, and parsing goes on.
// `compilers` are the versions or ranges that its project builds with, if any is known to fit.
Tree parse(std::string_view text, std::span<const std::string> compilers = {});

// The tree of a file that could not be read at all.
Tree unreadable(Diagnostic why);

// The bytes that adjacent string literals stand for.
std::string string_value(std::string_view literals);

}  // namespace solassay::syntax
