// Gives the language server each line of the bytes as a message, after the handshake, or else the
// bytes as they are. Each reply must be JSON of its stated length.
#include <fmt/core.h>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "entry.h"
#include "server/lsp/server.h"

namespace solassay {
namespace {

std::string framed(std::string_view body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

}  // namespace

void fuzz(const std::string& bytes) {
  static const TempFolder kFolder;
  // A URI could name any file of this machine.
  std::string input = replace_all(bytes, "file:", "file:" + kFolder.path().native() + "/");
  if (contains(input, "..") || contains(lower(input), "%2e") || contains(input, "\\u00")) return;
  if (!input.starts_with("Content")) {
    std::string messages =
        framed(fmt::format(R"({{"id":0,"method":"initialize","params":{{"rootUri":"file://{}"}}}})",
                           kFolder.path().native()));
    for (const std::string_view line : lines(input)) messages += framed(line);
    input = std::move(messages);
  }
  std::istringstream in(input);
  lsp::serve(in, [](std::string_view reply) {
    const std::string_view body = reply.substr(reply.find('{'));
    if (parse_json(body).is_null() || reply != framed(body)) std::abort();
  });
}

}  // namespace solassay
