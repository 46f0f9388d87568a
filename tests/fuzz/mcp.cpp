// Gives any bytes to the MCP server, in a folder with one contract. Each reply must be a line of
// JSON.
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/file.h"
#include "base/json.h"
#include "entry.h"
#include "server/mcp/server.h"

namespace solassay {

void fuzz(const std::string& bytes) {
  static const TempFolder kFolder;
  if (!fs::exists(kFolder.path() / "a.sol"))
    write_text(kFolder.path() / "a.sol", "contract A { uint x; function f() public { x = 1; } }");
  // libFuzzer keeps its corpus by relative paths.
  const fs::path before = fs::current_path();
  fs::current_path(kFolder.path());
  std::istringstream in(bytes);
  mcp::serve(in, [](std::string_view reply) {
    if (parse_json(reply).is_null() || reply.find('\n') != reply.size() - 1) std::abort();
  });
  fs::current_path(before);
}

}  // namespace solassay
