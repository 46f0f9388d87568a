#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/json.h"
#include "inspect/inspect.h"
#include "inspect/selection.h"
#include "solidity/analysis/call_graph.h"

// Each view is data first, and its text is made from that, so the two cannot differ.
namespace solassay::inspect {

// errors.cpp
Json errors_json(const syntax::Ast& ast, const std::vector<syntax::Diagnostic>& diagnostics);
std::string errors_text(const Json& errors);
// Lowers and verifies every function of the file, and gives the faults.
std::vector<syntax::Diagnostic> verify_file(const ir::Module& module, syntax::FileId file);

// tree.cpp
Json tree_json(const sema::Program& program, NodeId root);
std::string tree_text(const Json& tree);

// code.cpp: `with_ssa` gives instructions, and otherwise statements.
Json code_json(const ir::Module& module, const Body& body, bool with_ssa);
// The SSA of the instructions that `is_seed` takes and of all that they depend on, without the
// blocks that have none of those.
Json slice_json(const ir::Module& module, const Body& body,
                const std::function<bool(const ir::Inst&)>& is_seed);
std::string code_text(const Json& function);
std::string code_dot(const Json& function);

// calls.cpp
Json calls_json(const ir::Module& module, const analysis::FunctionValues& values,
                const Subject& subject);
std::string calls_text(const Json& contract);
std::string calls_dot(const Json& contract);

// facts.cpp: null if the contract is past the limit on work.
Json facts_json(const ir::Module& module, const analysis::FunctionValues& values,
                const Subject& subject);
// facts_text.cpp
std::string facts_text(const Json& contract);
// Who reaches a function, what it requires, and its locks.
std::vector<std::string> function_lines(const Json& function);
// What one of its effects does, and then each detail.
std::vector<std::string> effect_lines(const Json& effect, const Json& function);

// Text inside the quotes of a Graphviz string.
std::string dot_escaped(const std::string& text);
std::string file_name(const syntax::Ast& ast, NodeId id);
// For a contract of the views `calls` and `facts`.
std::string heading_of(const Json& contract);

}  // namespace solassay::inspect
