#include <iostream>

#include "cli/commands.h"
#include "server/lsp/server.h"
#include "server/mcp/server.h"

namespace solassay::cli {

Exit run_mcp() {
  // In step with C, it reads a byte at a time.
  std::ios::sync_with_stdio(false);
  mcp::serve(std::cin, print);
  return Exit::Done;
}

Exit run_lsp() {
  std::ios::sync_with_stdio(false);
  // The protocol asks for 1 when the editor leaves without `shutdown`.
  return lsp::serve(std::cin, print) ? Exit::Done : Exit::Findings;
}

}  // namespace solassay::cli
