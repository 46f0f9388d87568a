#include "inspect/inspect.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/file.h"
#include "base/parallel.h"
#include "inspect/code.h"
#include "inspect/facts.h"
#include "inspect/layout.h"
#include "inspect/views.h"

namespace solassay::inspect {
namespace {

using Diagnostics = std::vector<syntax::Diagnostic>;

// Renders the items in parallel and keeps their order.
template <class Item, class Render>
std::vector<std::string> render_each(const std::vector<Item>& items, Render render_one) {
  std::vector<std::string> parts(items.size());
  parallel_for(items.size(), [&](std::size_t i) { parts[i] = render_one(items[i]); });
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

// Empty if it has no code.
std::string render_code(const ir::Module& module, const Request& request, const Body& body) {
  const syntax::Ast& ast = module.program().ast();
  const std::optional<Listing> listing = listing_of(module, body, request.view == View::Ssa);
  if (!listing) return {};
  if (request.format == Format::Json) return to_ascii(code_json(ast, *listing));
  return request.format == Format::Dot ? code_dot(ast, *listing) : code_text(ast, *listing);
}

// Empty if it is past the limit on work.
std::string render_contract(const analysis::Protocol& protocol, const Request& request,
                            const Subject& subject) {
  if (request.view == View::Calls) {
    const Json calls = calls_json(protocol.module, protocol.function_values, subject);
    if (request.format == Format::Json) return to_ascii(calls);
    return request.format == Format::Dot ? calls_dot(calls) : calls_text(calls);
  }
  const syntax::Ast& ast = protocol.module.program().ast();
  const auto facts = facts_of(protocol, subject);
  if (!facts) return {};
  return request.format == Format::Json ? to_ascii(facts_json(ast, subject, *facts))
                                        : facts_text(ast, subject, *facts);
}

std::vector<std::string> render_contracts(const ir::Module& module, const Request& request,
                                          Diagnostics& diagnostics) {
  const syntax::Ast& ast = module.program().ast();
  const analysis::Protocol protocol(module);
  const std::vector<Subject> subjects = select_subjects(module.program(), request);
  std::vector<std::string> parts = render_each(subjects, [&](const Subject& subject) {
    return render_contract(protocol, request, subject);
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

std::vector<std::string> render_layouts(const ir::Module& module, const Request& request,
                                        Diagnostics& diagnostics) {
  const sema::Program& program = module.program();
  const syntax::Ast& ast = program.ast();
  if (!request.function.empty())
    throw Error("a layout is that of a whole contract", "leave out `--function`");
  std::vector<NodeId> contracts =
      request.contract.empty() ? program.contracts() : select_nodes(program, request);
  std::erase_if(contracts, [&](NodeId id) {
    return request.contract.empty() && (ast[id].keyword != syntax::Keyword::Contract ||
                                        !ast.files()[ast.file_of(id)].requested);
  });
  const analysis::Protocol protocol(module);
  std::vector<std::string> parts = render_each(contracts, [&](NodeId contract) {
    const auto areas = analysis::storage_of(protocol, contract);
    // With a base missing, every slot would be wrong.
    if (!areas || !areas->front().base || !program.inheritance().is_complete(contract))
      return std::string();
    const Json layout = layout_json(program, contract, *areas);
    return request.format == Format::Json ? to_ascii(layout) : layout_text(layout);
  });
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].empty())
      diagnostics.push_back(
          {ast[contracts[i]].name, syntax::Problem::Limit,
           fmt::format("the layout of `{}` could not be worked out", ast.name(contracts[i])),
           "mend the other errors, give `layout at` a number, or split the contract"});
  }
  return parts;
}

std::vector<std::string> render(const ir::Module& module, const Request& request,
                                Diagnostics& diagnostics) {
  const sema::Program& program = module.program();
  const bool is_graph =
      request.view == View::Cfg || request.view == View::Ssa || request.view == View::Calls;
  if (request.format == Format::Dot && !is_graph) {
    throw Error(fmt::format("`--show {}` is no graph", kViews[request.view]),
                "use `--format dot` with cfg, ssa or calls");
  }
  switch (request.view) {
    case View::Errors:
      std::ranges::copy(verify_all(module), std::back_inserter(diagnostics));
      return {};
    case View::Ast:
      return render_each(select_nodes(program, request), [&](NodeId root) {
        const Json tree = tree_json(program, root);
        return request.format == Format::Json ? to_ascii(tree) : tree_text(tree);
      });
    case View::Cfg:
    case View::Ssa:
      return render_each(select_bodies(program, request),
                         [&](const Body& body) { return render_code(module, request, body); });
    case View::Layout:
      return render_layouts(module, request, diagnostics);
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

std::string line_label(const syntax::Ast& ast, syntax::FileId file, std::uint32_t line,
                       syntax::FileId home) {
  if (file == home) return std::to_string(line);
  return fmt::format("{}:{}", printable(fs::path(ast.files()[file].name).filename().string()),
                     line);
}

Json subject_json(const syntax::Ast& ast, const Subject& subject) {
  return {{"file", file_name(ast, subject.contract ? subject.contract : subject.functions.front())},
          {"contract", subject.contract ? Json(ast.name(subject.contract)) : Json()}};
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
    constexpr std::array kKeys = {"",          "files",     "functions", "functions",
                                  "contracts", "contracts", "contracts"};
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
