#pragma once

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

// Text inside the quotes of a Graphviz string.
std::string dot_escaped(const std::string& text);
std::string file_name(const syntax::Ast& ast, NodeId id);
// For a contract of the views `calls` and `facts`.
std::string heading_of(const Json& contract);

}  // namespace solassay::inspect
