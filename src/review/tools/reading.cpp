#include "review/tools/reading.h"

#include <fmt/core.h>

namespace solassay::review::tools {
Reading::Reading(const Arguments& arguments, Workspace::Extent extent)
    : program(arguments.workspace.load(arguments.path, extent)), arguments_(arguments) {}

NodeId Reading::contract() const {
  return inspect::select_nodes(program, {.contract = arguments_.request.contract}).front();
}

inspect::Body Reading::body() const {
  const std::vector<inspect::Body> found = inspect::select_bodies(program, arguments_.request);
  if (found.size() == 1) return found.front();
  std::vector<std::string> titles;
  titles.reserve(found.size());
  for (const inspect::Body& body : found)
    titles.push_back(inspect::title_of(program, body.declaration));
  throw Error(fmt::format("`{}` is any of {}", arguments_.request.function, join(titles, ", ")),
              "give its `contract`, and its signature as `function`");
}

std::string Reading::place(NodeId id) const {
  return fmt::format("{}:{}", printable(inspect::file_name(ast(), id)),
                     ast().line(ast()[id].span.begin));
}

std::string Reading::answer(const std::string& text, const char* otherwise) const {
  constexpr std::size_t kMostShown = 5;
  std::vector<syntax::Diagnostic> errors = module.diagnostics();
  errors.insert(errors.end(), program.diagnostics().begin(), program.diagnostics().end());
  std::string body = text.empty() ? otherwise : text;
  if (errors.empty()) return body;
  const std::string count = count_of(errors.size(), "error");
  errors.resize(std::min(errors.size(), kMostShown));
  return fmt::format("Incomplete: {} kept some code from being analysed.\n{}\n{}", count,
                     inspect::errors_text(inspect::errors_json(ast(), errors)), body);
}

}  // namespace solassay::review::tools
