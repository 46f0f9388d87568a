#include "inspect/inspect.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/parallel.h"
#include "inspect/views.h"

namespace solassay::inspect {
namespace {

using Diagnostics = std::vector<syntax::Diagnostic>;
using Writer = std::string (*)(const Json&);

// Renders the items in parallel and keeps their order. An item that gives null is left empty.
template <class Item, class Make>
std::vector<std::string> render_each(const std::vector<Item>& items, Writer writer, Make make) {
  std::vector<std::string> parts(items.size());
  parallel_for(items.size(), [&](std::size_t i) {
    if (const Json data = make(items[i]); !data.is_null()) parts[i] = writer(data);
  });
  return parts;
}

Diagnostics verify_all(const ir::Module& module) {
  std::vector<Diagnostics> found(module.program().ast().files().size());
  parallel_for(found.size(),
               [&](std::size_t i) { found[i] = verify_file(module, syntax::FileId::at(i)); });
  Diagnostics all;
  for (const Diagnostics& some : found) all.insert(all.end(), some.begin(), some.end());
  return all;
}

Writer writer_for(const Request& request) {
  if (request.format == Format::Json) return [](const Json& data) { return to_ascii(data); };
  const bool is_dot = request.format == Format::Dot;
  if (request.view == View::Cfg || request.view == View::Ssa) return is_dot ? code_dot : code_text;
  if (request.view == View::Calls) return is_dot ? calls_dot : calls_text;
  if (is_dot) {
    throw Error(fmt::format("`--show {}` is no graph", kViews[request.view]),
                "use `--format dot` with cfg, ssa or calls");
  }
  return request.view == View::Ast ? tree_text : facts_text;
}

std::vector<std::string> render_contracts(const ir::Module& module, const Request& request,
                                          Diagnostics& diagnostics) {
  const syntax::Ast& ast = module.program().ast();
  const analysis::FunctionValues values(module.program());
  const std::vector<Subject> subjects = select_subjects(module.program(), request);
  std::vector<std::string> parts =
      render_each(subjects, writer_for(request), [&](const Subject& subject) {
        return request.view == View::Calls ? calls_json(module, values, subject)
                                           : facts_json(module, values, subject);
      });
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!parts[i].empty()) continue;
    const NodeId subject =
        subjects[i].contract ? subjects[i].contract : subjects[i].functions.front();
    diagnostics.push_back(
        {ast[subject].span, syntax::Problem::Limit,
         fmt::format("`{}` is past the limit on work for one contract, and has no facts",
                     ast.name(subject)),
         "split it into several contracts"});
  }
  return parts;
}

std::vector<std::string> render(const ir::Module& module, const Request& request,
                                Diagnostics& diagnostics) {
  const sema::Program& program = module.program();
  const Writer writer = writer_for(request);
  switch (request.view) {
    case View::Errors:
      std::ranges::copy(verify_all(module), std::back_inserter(diagnostics));
      return {};
    case View::Ast:
      return render_each(select_nodes(program, request), writer,
                         [&](NodeId root) { return tree_json(program, root); });
    case View::Cfg:
    case View::Ssa:
      return render_each(select_bodies(program, request), writer, [&](const Body& body) {
        return code_json(module, body, request.view == View::Ssa);
      });
    case View::Calls:
    case View::Facts:
      break;
  }
  return render_contracts(module, request, diagnostics);
}

}  // namespace

std::string dot_escaped(const std::string& text) {
  return replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "&", "&amp;");
}

std::string file_name(const syntax::Ast& ast, NodeId id) {
  return ast.files()[ast.file_of(id)].name;
}

std::string heading_of(const Json& contract) {
  const std::string name =
      contract["contract"].is_null() ? "Free functions" : string_of(contract["contract"]);
  return name + "  " + printable(string_of(contract["file"]));
}

Result show(const sema::Program& program, const Request& request) {
  const ir::Module module(program);
  Diagnostics diagnostics = program.diagnostics();
  std::vector<std::string> parts = render(module, request, diagnostics);
  std::erase(parts, "");
  std::ranges::copy(module.diagnostics(), std::back_inserter(diagnostics));
  std::ranges::sort(diagnostics);
  const Json errors = errors_json(program.ast(), diagnostics);
  Result result{.is_complete = errors.empty()};
  const std::size_t files = program.ast().files().size();

  if (request.format == Format::Json) {
    constexpr std::array kKeys = {"", "files", "functions", "functions", "contracts", "contracts"};
    Json sources = Json::array();
    for (const syntax::SourceFile& file : program.ast().files()) sources.push_back(file.name);
    result.output = fmt::format(R"({{"version":1,"complete":{},"errors":{},"sources":{})",
                                result.is_complete, to_ascii(errors), to_ascii(sources));
    if (request.view != View::Errors) {
      result.output += fmt::format(
          ",\"{}\":[\n{}\n]", kKeys.at(static_cast<std::size_t>(request.view)), join(parts, ",\n"));
    }
    result.output += "}\n";
    return result;
  }
  const std::string summary =
      result.is_complete ? ""
                         : fmt::format("Incomplete: {} in {} read. All else was analysed.\n",
                                       count_of(errors.size(), "error"), count_of(files, "file"));
  if (request.view == View::Errors) {
    result.output = result.is_complete ? fmt::format("No errors in {}.\n", count_of(files, "file"))
                                       : errors_text(errors) + summary;
  } else {
    result.output = join(parts, "\n");
    result.errors = errors_text(errors) + summary;
  }
  return result;
}

}  // namespace solassay::inspect
