// Gives any bytes to the reader of standard JSON and explorers' replies. It may only refuse them
// with an error for the user.
#include "base/error.h"
#include "entry.h"
#include "project/bundle.h"

namespace solassay {

void fuzz(const std::string& bytes) {
  try {
    const project::Sources sources = project::load_bundle({"reply.json", bytes}, {});
    for (const syntax::Diagnostic& error : sources.ast.diagnostics())
      static_cast<void>(sources.ast.position(error.span.begin));
  } catch (const Error&) {
    return;
  }
}

}  // namespace solassay
