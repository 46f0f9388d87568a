#pragma once

#include <functional>
#include <iosfwd>
#include <string_view>

namespace solassay::lsp {

// Speaks the Language Server Protocol until `exit` or the end of the input. False if the client did
// not ask to shut down first.
bool serve(std::istream& in, const std::function<void(std::string_view)>& send);

}  // namespace solassay::lsp
