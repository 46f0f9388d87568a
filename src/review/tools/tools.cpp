#include "review/tools/tools.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <set>

#include <map>
#include "analysis/protocol/contract_facts.h"
#include "base/paths.h"
#include "inspect/code.h"

#include "review/context/roots.h"
#include "review/tools/reading.h"
#include "review/tools/state_answers.h"
#include "solidity/ir/text.h"
#include "solidity/syntax/lexer.h"

namespace solassay::review::tools {
namespace {

using syntax::Ast;
using syntax::NodeKind;
using Extent = Workspace::Extent;

constexpr std::size_t kMatchBytes = 200;

// Its header, on one line.
std::string header_of(const Reading& reading, NodeId id) {
  const std::string_view text = reading.ast().text(id);
  const std::string code = syntax::without_comments(text.substr(0, 4096));
  return fmt::format("{}  {}\n", reading.place(id),
                     ir::excerpt(code.substr(0, code.find_first_of("{;")), 400));
}

std::string list_contracts(const Arguments& arguments) {
  const Reading reading(arguments, Extent::Path);
  std::string out;
  for (const NodeId contract : reading.program.contracts()) {
    if (reading.ast().files()[reading.ast().file_of(contract)].requested)
      out += header_of(reading, contract);
  }
  return reading.answer(out, "No contracts.");
}

// Functions and modifiers: the contract's own and those that it inherits, or else the file's.
std::vector<NodeId> callables_of(const Reading& reading, const Arguments& arguments) {
  const Ast& ast = reading.ast();
  std::vector<NodeId> found;
  if (arguments.request.contract.empty()) {
    found = review::context::declarations_in(
        ast, ast.file_of(inspect::select_nodes(reading.program, {}).front()));
  }
  const NodeId contract = arguments.request.contract.empty() ? NodeId{} : reading.contract();
  for (const NodeId base :
       contract ? reading.program.inheritance().linearisation(contract) : std::vector<NodeId>())
    found.insert(found.end(), ast.members(base).begin(), ast.members(base).end());
  std::erase_if(found, [&](NodeId id) {
    if (ast.kind(id) != NodeKind::Function && ast.kind(id) != NodeKind::Modifier) return true;
    return contract && ast[id].keyword != syntax::Keyword::Constructor &&
           reading.program.dispatch(contract, id) != id;
  });
  return found;
}

std::string list_functions(const Arguments& arguments) {
  const Reading reading(arguments, Extent::Path);
  std::string out;
  for (const NodeId id : callables_of(reading, arguments))
    out += inspect::title_of(reading.program, id) + "  " + header_of(reading, id);
  return reading.answer(out, "No functions.");
}

std::string get_source(const Arguments& arguments) {
  const Reading reading(arguments, Extent::Path);
  const Ast& ast = reading.ast();
  // Modifiers, and functions without a body, have no IR to select them by.
  std::vector<NodeId> nodes = callables_of(reading, arguments);
  std::erase_if(nodes, [&](NodeId id) { return ast.short_name(id) != arguments.request.function; });
  if (nodes.empty()) nodes = inspect::select_nodes(reading.program, arguments.request);
  std::string out;
  for (const NodeId id : nodes) {
    const Span span =
        ast.kind(id) == NodeKind::SourceUnit ? ast.files()[ast.file_of(id)].span : ast[id].span;
    out += printable(inspect::file_name(ast, id)) + "\n";
    std::uint32_t number = ast.line(span.begin);
    for (const std::string_view line : lines(ast.text(span)))
      out += fmt::format("{}: {}\n", number++, line);
  }
  return reading.answer(out);
}

template <bool WithSsa>
std::string get_code(const Arguments& arguments) {
  const Reading reading(arguments, Extent::Path);
  const auto code = inspect::listing_of(reading.module, reading.body(), WithSsa);
  return reading.answer(code ? inspect::code_text(reading.ast(), *code) : "", "It has no code.");
}

std::string get_callees(const Arguments& arguments) {
  const Reading reading(arguments, Extent::Path);
  const auto [function, contract] = reading.body();
  return reading.answer(inspect::calls_text(inspect::calls_json(
      reading.module, analysis::FunctionValues(reading.program), {contract, {function}})));
}

std::string get_callers(const Arguments& arguments) {
  const Reading own(arguments, Extent::Path);
  const NodeId wanted = own.body().declaration;
  const Reading reading(arguments, Extent::Project);
  const sema::Program& program = reading.program;
  const Ast& ast = reading.ast();
  const std::string title = inspect::title_of(own.program, wanted);
  NodeId target;
  for (NodeId id{0}; id.index < ast.size(); ++id.index) {
    if (ast.kind(id) == own.ast().kind(wanted) && reading.place(id) == own.place(wanted) &&
        inspect::title_of(program, id) == title)
      target = id;
  }
  const NodeId home = target ? ast.contract_of(target) : NodeId{};
  const analysis::FunctionValues values(program);
  std::set<std::string> found;
  const auto add_from = [&](NodeId contract, std::vector<NodeId> roots) {
    for (const analysis::CallEdge& edge :
         analysis::call_graph(reading.module, values, contract, std::move(roots))) {
      // A call from outside names the function in an interface or a base.
      const bool is_external = edge.inst->op == ir::Op::External;
      const bool may_reach = is_external && home && ast.kind(edge.callee) == NodeKind::Function &&
                             program.dispatch(home, edge.callee) == target;
      if (!target || (edge.callee != target && !may_reach)) continue;
      found.insert(fmt::format("{}  {}{}\n", reading.place(edge.inst->node),
                               inspect::title_of(program, edge.caller),
                               is_external ? ", by an external call" : ""));
    }
  };
  for (const inspect::Body& body : inspect::select_bodies(program, {}))
    add_from(body.contract, {body.declaration});
  // An heir may lead an inherited function to an override.
  for (const NodeId contract : program.contracts())
    add_from(contract, analysis::entry_points(program, contract));
  return reading.answer(join({found.begin(), found.end()}, ""), "Nothing in the project calls it.");
}

std::string get_dependencies(const Arguments& arguments) {
  const Reading reading(arguments, Extent::Path);
  const Ast& ast = reading.ast();
  const inspect::Body body = reading.body();
  const ir::Function* function = reading.module.function(body.declaration, body.contract);
  const auto is_named = [&](NodeId id) { return id && ast.name(id) == arguments.variable; };
  const auto slice = inspect::slice_listing(reading.module, body, [&](const ir::Inst& inst) {
    const bool stores = inst.op >= ir::Op::Store && inst.op <= ir::Op::Pop;
    if (arguments.line && *arguments.line != ast.line(ast[inst.node].span.begin)) return false;
    if (arguments.variable.empty())
      return arguments.line || (inst.op >= ir::Op::Store && inst.op <= ir::Op::External) ||
             inst.op == ir::Op::Return;
    ir::InstId place = stores ? function->all_operands[inst.first_operand] : ir::InstId{};
    while (place && function->insts[place].is_place() && function->operand(place))
      place = function->operand(place);
    return is_named(inst.variable) || (place && is_named(function->insts[place].declaration));
  });
  return reading.answer((!slice || slice->blocks.empty() ? "No statement of its own sets that.\n"
                                                         : inspect::code_text(ast, *slice)) +
                        "\nThrough the functions that it calls:\n" +
                        flows_text(reading, arguments));
}

std::string search(const Arguments& arguments) {
  const Ast ast = arguments.workspace.load(arguments.path, Extent::Path);
  const std::string wanted = lower(arguments.text);
  std::map<std::string, std::string> found;
  for (const syntax::SourceFile& file : ast.files()) {
    std::size_t number = 0;
    for (const std::string_view line : lines(ast.text(file.span))) {
      ++number;
      if (file.requested && contains(lower(line), wanted))
        found[file.name] += fmt::format("{}:{}: {}\n", printable(file.name), number,
                                        shorten(trim(line), kMatchBytes));
    }
  }
  std::string out;
  for (const auto& entry : found) out += entry.second;
  return out.empty() ? "No line has that text." : out;
}

constexpr std::array<Tool, 11> kTools{{
    {"list_contracts", "", "path", list_contracts,
     "Lists contracts, interfaces and libraries, with their files, lines and bases."},
    {"list_functions", "file", "contract", list_functions,
     "Lists the functions and modifiers of a file, or those that a contract has and inherits."},
    {"get_source", "file", "contract function", get_source,
     "Gives the numbered source of a file, a contract, a function or a modifier."},
    {"get_cfg", "file function", "contract", get_code<false>,
     "Gives a function's control-flow graph, with its modifiers inlined: blocks of statements, "
     "with lines."},
    {"get_ssa", "file function", "contract", get_code<true>,
     "Gives a function in SSA form, with its modifiers inlined. Storage stays loads and stores."},
    {"get_callers", "file function", "contract", get_callers,
     "Lists the calls of a function from anywhere in the project."},
    {"get_callees", "file function", "contract", get_callees,
     "Lists the calls that a function makes, and those of the internal functions that it reaches."},
    {"get_storage", "file", "contract function variable", get_storage,
     "Says which entry points read and write each state variable. For a function or a variable, it "
     "lists each access."},
    {"get_guards", "file", "contract function", get_guards,
     "Says who can call each entry point. For a function, it lists the checks, the locks, and the "
     "conditions on writes and calls."},
    {"get_dependencies", "file function", "contract variable line", get_dependencies,
     "Gives the SSA that a variable, a line, or else all writes, calls and results depend on. "
     "Braces "
     "then say who controls each value that is stored or sent."},
    {"search", "text", "path", search,
     "Lists the lines of the project's sources that have a text, in any letter case."},
}};

}  // namespace

std::span<const Tool> reading_tools() { return kTools; }

}  // namespace solassay::review::tools
