#include <iostream>

#include "cli/commands.h"
#include "mcp/server.h"

namespace solassay::cli {

Exit run_mcp() {
  mcp::serve(std::cin, print);
  return Exit::Done;
}

}  // namespace solassay::cli
