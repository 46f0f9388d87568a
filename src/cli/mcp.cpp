#include <iostream>

#include "cli/commands.h"
#include "server/mcp/server.h"

namespace solassay::cli {

Exit run_mcp() {
  // In step with C, it reads a byte at a time.
  std::ios::sync_with_stdio(false);
  mcp::serve(std::cin, print);
  return Exit::Done;
}

}  // namespace solassay::cli
