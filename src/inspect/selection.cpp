#include "inspect/selection.h"

#include <algorithm>
#include <unordered_set>

#include "analysis/protocol/contract_facts.h"
#include "solidity/sema/abi.h"
#include "solidity/sema/deployment.h"
#include "solidity/sema/type_text.h"

namespace solassay::inspect {
namespace {

using sema::Program;
using syntax::NodeKind;

std::string signature_of(const Program& program, NodeId declaration) {
  const syntax::Ast& ast = program.ast();
  const bool creates = ast.kind(declaration) == NodeKind::Contract;
  const NodeId function =
      creates ? program.special_function(declaration, syntax::Keyword::Constructor) : declaration;
  std::vector<std::string> types;
  for (const NodeId parameter : ast.callable(function).parameters) {
    const std::string type = sema::short_type_text(program, program.type_id(parameter));
    const bool has_location = program.type(parameter).is_reference() &&
                              !program.type(parameter).is(sema::TypeKind::Mapping);
    types.push_back(has_location ? type.substr(0, type.rfind(' ')) : type);
  }
  return std::string(creates ? "creation" : ast.short_name(declaration)) + "(" + join(types, ",") +
         ")";
}

bool is_named(const Program& program, NodeId declaration, const std::string& wanted) {
  const std::string signature = signature_of(program, declaration);
  if (!contains(wanted, "(")) return signature.starts_with(wanted + "(");
  const std::string plain = replace_all(wanted, " ", "");
  return plain == replace_all(signature, " ", "") ||
         (program.ast().kind(declaration) == NodeKind::Function &&
          plain == sema::abi_signature(program, declaration));
}

std::vector<NodeId> named_contracts(const Program& program, const std::string& name) {
  const syntax::Ast& ast = program.ast();
  std::vector<NodeId> found;
  std::vector<std::string> known;
  // One in an imported file serves if those that were asked for have none.
  for (const bool requested : {true, false}) {
    for (const NodeId contract : program.contracts()) {
      if (ast.files()[ast.file_of(contract)].requested != requested) continue;
      known.emplace_back(ast.name(contract));
      if (known.back() == name) found.push_back(contract);
    }
    if (!found.empty()) return found;
  }
  throw unknown_name({}, "contract", name, known);
}

// The contract's creation code, and the functions that it has or inherits and does not override.
std::vector<Body> bodies_of(const Program& program, NodeId contract) {
  const syntax::Ast& ast = program.ast();
  std::vector<Body> found;
  if (ast[contract].keyword == syntax::Keyword::Contract) found.push_back({contract, contract});
  for (const NodeId base : program.inheritance().linearisation(contract)) {
    for (const NodeId member : ast.members(base)) {
      if (ast.kind(member) != NodeKind::Function || !ast.callable(member).body) continue;
      const bool is_live = ast[member].keyword == syntax::Keyword::Constructor
                               ? base == contract
                               : program.dispatch(contract, member) == member;
      if (is_live) found.push_back({member, contract});
    }
  }
  return found;
}

}  // namespace

std::string title_of(const Program& program, NodeId declaration) {
  const NodeId contract = program.ast().contract_of(declaration);
  return (contract ? std::string(program.ast().name(contract)) + "." : "") +
         signature_of(program, declaration);
}

std::vector<Body> select_bodies(const Program& program, const Request& request) {
  const syntax::Ast& ast = program.ast();
  std::vector<Body> found;
  if (request.contract.empty()) {
    for (const syntax::FileId file : ast.files().ids()) {
      if (!ast.files()[file].requested) continue;
      for (const NodeId body : ir::bodies_in(program, file))
        found.push_back({body, ast.contract_of(body)});
    }
  } else {
    for (const NodeId contract : named_contracts(program, request.contract)) {
      std::ranges::copy(bodies_of(program, contract), std::back_inserter(found));
    }
  }
  if (request.function.empty()) return found;
  const auto others = std::ranges::stable_partition(found, [&](const Body& body) {
    return is_named(program, body.declaration, request.function);
  });
  if (others.size() == found.size()) {
    std::vector<std::string> known;
    for (const Body& body : found) {
      const std::string signature = signature_of(program, body.declaration);
      known.push_back(contains(request.function, "(") ? signature
                                                      : signature.substr(0, signature.find('(')));
    }
    throw unknown_name({}, "function with a body", request.function, known);
  }
  found.erase(others.begin(), others.end());
  return found;
}

std::vector<NodeId> select_nodes(const Program& program, const Request& request) {
  if (request.function.empty() && !request.contract.empty())
    return named_contracts(program, request.contract);
  std::vector<NodeId> found;
  if (!request.function.empty()) {
    for (const Body& body : select_bodies(program, request)) found.push_back(body.declaration);
    return found;
  }
  for (const syntax::SourceFile& file : program.ast().files()) {
    if (file.requested) found.push_back(file.root);
  }
  return found;
}

std::vector<Subject> select_subjects(const Program& program, const Request& request) {
  const syntax::Ast& ast = program.ast();
  const bool is_narrowed = !request.contract.empty() || !request.function.empty();
  const std::vector<NodeId> contracts = sema::contracts_to_analyse(program);
  const std::unordered_set<NodeId> analysed(contracts.begin(), contracts.end());
  std::vector<Subject> found;
  for (const Body& body : select_bodies(program, request)) {
    if (request.function.empty() && ast.kind(body.declaration) == NodeKind::YulFunction) continue;
    if (!is_narrowed && body.contract && !analysed.contains(body.contract)) continue;
    const bool is_same = !found.empty() && found.back().contract == body.contract &&
                         (body.contract || ast.file_of(found.back().functions.front()) ==
                                               ast.file_of(body.declaration));
    if (!is_same) found.push_back({body.contract, {}});
    found.back().functions.push_back(body.declaration);
  }
  for (Subject& subject : found) {
    // A library is shown function by function, and a contract by its entry points.
    if (request.function.empty() && subject.contract &&
        ast[subject.contract].keyword == syntax::Keyword::Contract) {
      subject.functions = analysis::entry_points(program, subject.contract);
    }
  }
  return found;
}

}  // namespace solassay::inspect
