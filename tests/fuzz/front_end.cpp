// Runs the whole front end and every rule on any bytes. A form feed starts a new file, which the
// others can import as "0", "1" and so on.
#include <fmt/core.h>
#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "analysis/protocol/contract.h"
#include "base/text.h"
#include "compare/guards.h"
#include "compare/storage.h"
#include "entry.h"
#include "inspect/layout.h"
#include "overview/overview.h"
#include "review/context/claims.h"
#include "review/context/parts.h"
#include "rules/catalogue.h"
#include "rules/file.h"
#include "solidity/ir/text.h"
#include "solidity/ir/verify.h"
#include "solidity/sema/abi.h"
#include "solidity/sema/type_text.h"

namespace solassay {
namespace {

syntax::Ast read(const std::string& bytes) {
  std::vector<syntax::Unit> units;
  for (const std::string& text : split(bytes, "\f")) {
    if (units.size() == 10) break;  // Names must sort as they are numbered.
    units.push_back(
        {.name = std::to_string(units.size()), .text = text, .tree = syntax::parse(text)});
  }
  for (syntax::Unit& unit : units) {
    for (const syntax::ImportPath& import : unit.tree.imports) {
      const auto found = std::ranges::find(units, import.path, &syntax::Unit::name);
      unit.imported.push_back(found == units.end() ? syntax::FileId{}
                                                   : syntax::FileId::at(static_cast<std::size_t>(
                                                         found - units.begin())));
    }
  }
  return syntax::Ast(std::move(units));
}

void describe(const sema::Program& program) {
  const syntax::Ast& ast = program.ast();
  for (const syntax::Diagnostic& diagnostic : program.diagnostics()) {
    const syntax::Position at = ast.position(diagnostic.span.begin);
    std::ignore = ast.line_text(at.file, at.line);
  }
  for (NodeId id{0}; id.index < ast.size(); ++id.index) {
    if (ast.kind(id) == syntax::NodeKind::Variable) sema::type_text(program, program.type_id(id));
    if (sema::is_externally_visible(ast, id)) sema::abi_signature(program, id);
  }
}

void lower(const ir::Module& module, syntax::FileId file) {
  const sema::Program& program = module.program();
  for (const NodeId body : ir::bodies_in(program, file)) {
    const ir::Function* function = module.function(body, program.ast().contract_of(body));
    if (function == nullptr) continue;
    if (const auto faults = ir::verify(program, *function); !faults.empty()) {
      fmt::print(stderr, "{}: {}\n", program.ast().qualified_name(body), faults.front());
      std::abort();
    }
    ir::ssa_lines(program, *function);
  }
}

void judge(const ir::Module& module) {
  const sema::Program& program = module.program();
  const analysis::Protocol protocol(module);
  const analysis::Usage usage(program);

  rules::Findings out(program.ast());
  const auto apply = [&](auto&& subject, auto check) {
    for (const Rule* rule : rules::catalogue()) {
      out.start(*rule);
      if (rule->*check != nullptr) (rule->*check)(subject, out);
    }
  };
  for (const syntax::FileId file : program.ast().files().ids())
    apply(rules::File(protocol, usage, file), &Rule::on_file);
  for (const NodeId contract : program.contracts()) {
    try {
      apply(analysis::Contract(protocol, contract), &Rule::on_contract);
    } catch (const sema::Steps::Exhausted&) {
      continue;
    }
  }
  for (const Finding& finding : out.take())
    std::ignore = program.ast().position(finding.span.begin);
}

// Takes each contract for an upgrade of the one before it.
void survey(const ir::Module& module) {
  const sema::Program& program = module.program();
  const analysis::Protocol protocol(module);
  const overview::Overview page = overview::survey(program, "", {});
  std::ignore = render(page, overview::Format::Markdown);
  for (std::size_t i = 0; i < page.contracts.size(); ++i) {
    const inspect::Surface& old = page.contracts[i == 0 ? 0 : i - 1];
    const inspect::Surface& now = page.contracts[i];
    std::ignore = compare::guard_hazards(old, now);
    const auto before = analysis::storage_of(protocol, old.contract);
    const auto after = analysis::storage_of(protocol, now.contract);
    if (!before || !after) continue;
    std::ignore = inspect::layout_text(inspect::layout_json(program, now.contract, *after));
    std::ignore =
        compare::storage_hazards({program, old.contract, *before}, {program, now.contract, *after});
  }
}

void ground(const sema::Program& original) {
  const sema::Program program(review::context::without_comments(original.ast()));
  const review::context::ProgramFacts program_facts(program);
  for (const review::context::PromptContext& part :
       review::context::divide(program_facts, 1000, {},
                               original.ast().size() % 2 == 0 ? review::context::Detail::Slices
                                                              : review::context::Detail::Protocol)
           .parts) {
    const Claim finding{.name = "Reentrancy",
                        .line = part.numbers.empty() ? 0 : part.numbers.back()};
    if (const auto site =
            review::context::locate(program_facts, {part, part.numbers}, finding).site)
      review::context::contradiction(program_facts, finding, *site);
  }
}

}  // namespace

void fuzz(const std::string& bytes) {
  const sema::Program program(read(bytes));
  describe(program);
  const ir::Module module(program);
  for (const syntax::FileId file : program.ast().files().ids()) lower(module, file);
  judge(module);
  // Each of these costs more than all the rest.
  if (bytes.size() % 16 == 1) survey(module);
  if (bytes.size() % 8 == 0) ground(program);
}

}  // namespace solassay
