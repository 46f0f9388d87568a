#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "analysis/symbolic/call_graph.h"
#include "base/json.h"
#include "inspect/inspect.h"
#include "inspect/selection.h"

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

// calls.cpp
Json calls_json(const ir::Module& module, const analysis::FunctionValues& values,
                const Subject& subject);
std::string calls_text(const Json& contract);
std::string calls_dot(const Json& contract);

// Text inside the quotes of a Graphviz string.
std::string dot_escaped(const std::string& text);
std::string file_name(const syntax::Ast& ast, NodeId id);
// The line's number, with the name of its file unless that is `home`.
std::string line_label(const syntax::Ast& ast, syntax::FileId file, std::uint32_t line,
                       syntax::FileId home);
// The first fields of a contract in the views `calls` and `facts`, and its heading from those.
Json subject_json(const syntax::Ast& ast, const Subject& subject);
std::string heading_of(const Json& contract);

}  // namespace solassay::inspect
