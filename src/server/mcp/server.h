#pragma once

#include <functional>
#include <iosfwd>
#include <string_view>

namespace solassay::mcp {

// Serves the working folder by the Model Context Protocol: one JSON-RPC message a line, until the
// input ends. A bad message gets an error, and the next is read.
void serve(std::istream& in, const std::function<void(std::string_view)>& send);

}  // namespace solassay::mcp
