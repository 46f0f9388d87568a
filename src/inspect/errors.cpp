#include <fmt/core.h>

#include "inspect/views.h"
#include "solidity/ir/verify.h"

namespace solassay::inspect {
namespace {

// The line around a byte of it, as a terminal can show it, and the width of what stands before.
std::pair<std::string, std::size_t> shown_line(std::string_view line, std::size_t at) {
  constexpr std::size_t kBefore = 80;
  const auto continues = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
  };
  const auto shown = [](std::string_view part) {
    return printable(replace_all(part, "\t", "    "));
  };
  at = std::min(at, line.size());
  std::size_t from = at > kBefore ? at - kBefore : 0;
  while (from < at && continues(line[from])) ++from;
  const std::string before = (from > 0 ? "..." : "") + shown(line.substr(from, at - from));
  return {before + shown(shorten(line.substr(at), 120)), width_of(before)};
}

}  // namespace

Json errors_json(const syntax::Ast& ast, const std::vector<syntax::Diagnostic>& diagnostics) {
  Json errors = Json::array();
  for (const syntax::Diagnostic& diagnostic : diagnostics) {
    const syntax::Position at = ast.position(diagnostic.span.begin);
    const syntax::SourceFile& file = ast.files()[at.file];
    const auto [source, indent] = shown_line(ast.line_text(at.file, at.line),
                                             diagnostic.span.begin - file.line_starts[at.line - 1]);
    errors.push_back({{"file", file.name},
                      {"line", at.line},
                      {"column", at.column},
                      {"code", syntax::kProblems[diagnostic.problem]},
                      {"message", diagnostic.message},
                      {"remedy", diagnostic.remedy},
                      {"source", source},
                      {"source_column", indent + 1}});
  }
  return errors;
}

std::string errors_text(const Json& errors) {
  std::string out;
  for (const Json& error : errors) {
    out += fmt::format("{}:{}:{}: error: {}\n", printable(string_of(error["file"])),
                       error["line"].get<int>(), error["column"].get<int>(),
                       printable(string_of(error["message"])));
    if (const std::string source = string_of(error["source"]); !source.empty()) {
      out += fmt::format("  | {}\n  | {:>{}}\n", source, "^", error["source_column"].get<int>());
    }
    out += fmt::format("  help: {}\n", string_of(error["remedy"]));
  }
  return out;
}

std::vector<syntax::Diagnostic> verify_file(const ir::Module& module, syntax::FileId file) {
  const sema::Program& program = module.program();
  std::vector<syntax::Diagnostic> faults;
  for (const NodeId body : ir::bodies_in(program, file)) {
    const ir::Function* function = module.function(body, program.ast().contract_of(body));
    if (function == nullptr) continue;
    const std::vector<std::string> found = ir::verify(program, *function);
    if (found.empty()) continue;
    faults.push_back(
        {program.ast()[body].span, syntax::Problem::Fault,
         fmt::format("the IR of `{}` is not valid: {}", title_of(program, body), found.front()),
         "this is a fault in solassay; please report it with this function"});
  }
  return faults;
}

}  // namespace solassay::inspect
