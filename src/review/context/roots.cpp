#include "review/context/roots.h"

#include <algorithm>
#include <unordered_set>

#include "analysis/protocol/contract_facts.h"

namespace solassay::review::context {
namespace {

using ir::Op;
using sema::Builtin;
using sema::Program;
using syntax::Ast;
using syntax::Keyword;
using syntax::NodeKind;
using syntax::TokenKind;

bool has_body(const Ast& ast, NodeId id) {
  return (ast.kind(id) == NodeKind::Function || ast.kind(id) == NodeKind::Modifier) &&
         ast.callable(id).body;
}

// Whether the member runs when its contract is created.
bool constructs(const Ast& ast, NodeId member) {
  if (ast.kind(member) == NodeKind::Function) return ast[member].keyword == Keyword::Constructor;
  return ast.kind(member) == NodeKind::Variable && ast.child(member, 1) &&
         ast[member].mutability != syntax::Mutability::Constant;
}

void add_features(const Program& program, const ir::Inst& inst, Features& features) {
  const auto add = [&](Feature feature, bool holds) {
    if (holds) features.set(static_cast<std::size_t>(feature));
  };
  const bool computes = inst.op == Op::Binary || inst.op == Op::Unary;
  const bool converts = inst.op == Op::Convert;
  add(Feature::Call, inst.op == Op::External);
  add(Feature::Delegation, inst.external == ir::ExternalKind::DelegateCall ||
                               inst.external == ir::ExternalKind::CallCode);
  add(Feature::Destruction, inst.builtin == Builtin::Selfdestruct);
  add(Feature::Origin, inst.builtin == Builtin::Origin);
  add(Feature::Time, inst.builtin == Builtin::Timestamp);
  // The compiler writes a loop to clear or copy an array.
  add(Feature::Loop,
      inst.op == Op::Delete || (converts && program.types()[inst.type].is(sema::TypeKind::Array)));
  add(Feature::Division, inst.token == TokenKind::Slash || inst.token == TokenKind::Percent ||
                             inst.builtin == Builtin::Addmod || inst.builtin == Builtin::Mulmod);
  constexpr std::array kArithmetic{TokenKind::Plus,  TokenKind::Minus,    TokenKind::Star,
                                   TokenKind::Slash, TokenKind::StarStar, TokenKind::LessLess};
  add(Feature::Arithmetic, (computes && std::ranges::count(kArithmetic, inst.token) > 0) ||
                               (converts && program.ast().kind(inst.node) == NodeKind::Call));
  if (inst.op == Op::CallValue || inst.op == Op::Assembly) features.set();
}

class Finder {
 public:
  explicit Finder(const analysis::Protocol& protocol)
      : module_(protocol.module),
        protocol_(protocol),
        program_(module_.program()),
        ast_(program_.ast()) {}

  void add_contract(NodeId contract) {
    covered_.clear();
    const auto is_own = [&](NodeId id) { return ast_.contract_of(id) == contract; };
    for (const NodeId entry : analysis::entry_points(program_, contract)) {
      Root root = root_of(entry, contract);
      if (std::ranges::any_of(root.code, is_own)) keep(std::move(root));
    }
    // Whatever is internal in a library is its interface.
    const bool is_library = ast_[contract].keyword == Keyword::Library;
    for (const NodeId member : ast_.members(contract)) {
      if (is_library && ast_.kind(member) == NodeKind::Function && has_body(ast_, member) &&
          ast_[member].visibility == syntax::Visibility::Internal)
        keep(root_of(member, contract));
    }
    for (const bool takes_any : {false, true}) {
      for (const NodeId member : ast_.members(contract)) {
        const bool is_inner = ast_.kind(member) == NodeKind::Modifier ||
                              ast_[member].visibility == syntax::Visibility::Private;
        if (has_body(ast_, member) && !covered_.contains(member) && (takes_any || !is_inner))
          keep(root_of(member, contract));
      }
    }
  }

  void add_function(NodeId function) { keep(root_of(function, {})); }

  std::vector<Root> roots;

 private:
  void keep(Root root) {
    covered_.insert(root.code.begin(), root.code.end());
    roots.push_back(std::move(root));
  }

  [[nodiscard]] Root root_of(NodeId declaration, NodeId contract) const {
    Root root{declaration, contract};
    if (ast_.kind(declaration) == NodeKind::Modifier) {
      root.code = {declaration};
      root.features.set();
      return root;
    }
    std::unordered_set<NodeId> seen;
    if (declaration == contract) {
      add_creation(root, seen);
    } else {
      add_code(root, declaration, seen);
    }
    for (const analysis::CallEdge& edge :
         analysis::call_graph(module_, protocol_.function_values, contract, {declaration})) {
      if (edge.inst->op != Op::External) {
        add_code(root, edge.callee, seen);
      } else if (edge.callee) {
        root.calls.push_back(edge.callee);
        const std::vector<analysis::Implementation> known =
            ast_.kind(edge.callee) == NodeKind::Contract
                ? std::vector<analysis::Implementation>{{edge.callee, edge.callee}}
                : protocol_.implementers.of_call(edge.inst->node);
        root.callees.insert(root.callees.end(), known.begin(), known.end());
      }
    }
    return root;
  }

  void add_creation(Root& root, std::unordered_set<NodeId>& seen) const {
    scan(root, root.contract);
    for (const NodeId base : program_.inheritance().linearisation(root.contract)) {
      for (const NodeId member : ast_.members(base)) {
        if (constructs(ast_, member)) add_code(root, member, seen);
      }
    }
  }

  void add_code(Root& root, NodeId id, std::unordered_set<NodeId>& seen) const {
    if (ast_.kind(id) != NodeKind::Variable && !has_body(ast_, id)) {
      root.features.set();
      return;
    }
    if (!seen.insert(id).second) return;
    root.code.push_back(id);
    for (NodeId at = ast_.first_descendant(id); at < id; ++at.index) {
      if (ast_.kind(at) == NodeKind::Assembly) root.features.set();
    }
    if (ast_.kind(id) != NodeKind::Function) return;
    scan(root, id);
    for (const NodeId invocation : ast_.callable(id).modifiers) {
      const NodeId named = program_.target(ast_.child(invocation));
      if (ast_.kind(named) == NodeKind::Contract) continue;
      const bool is_inherited =
          named && root.contract &&
          program_.inheritance().derives(root.contract, ast_.contract_of(named));
      add_code(root, is_inherited ? program_.dispatch(root.contract, named) : named, seen);
    }
  }

  void scan(Root& root, NodeId id) const {
    const ir::Function* function = module_.function(id, root.contract);
    if (function == nullptr || !function->is_exact) {
      root.features.set();
      return;
    }
    for (const ir::Inst& inst : function->insts) add_features(program_, inst, root.features);
    if (std::ranges::any_of(function->blocks, [](const ir::Block& block) { return !!block.loop; }))
      root.features.set(static_cast<std::size_t>(Feature::Loop));
  }

  const ir::Module& module_;
  const analysis::Protocol& protocol_;
  const Program& program_;
  const Ast& ast_;
  std::unordered_set<NodeId> covered_;
};

}  // namespace

bool Root::runs(NodeId id) const { return std::ranges::find(code, id) != code.end(); }

std::vector<Root> roots_in(const analysis::Protocol& protocol, FileId file) {
  const Ast& ast = protocol.module.program().ast();
  Finder finder(protocol);
  for (const NodeId item : ast.children(ast.files()[file].root)) {
    if (ast.kind(item) == NodeKind::Contract && ast[item].keyword != Keyword::Interface)
      finder.add_contract(item);
    if (has_body(ast, item)) finder.add_function(item);
  }
  return std::move(finder.roots);
}

std::vector<NodeId> named_by(const Program& program, const std::vector<NodeId>& code) {
  const Ast& ast = program.ast();
  std::vector<NodeId> all = code;
  std::unordered_set<NodeId> seen(code.begin(), code.end());
  // The list grows while it is read.
  for (std::size_t next = 0; next != all.size();) {
    const NodeId user = all[next++];
    for (NodeId at = ast.first_descendant(user); at < user; ++at.index) {
      const NodeId target = program.target(at);
      const NodeKind kind = ast.kind(target);
      const bool is_data =
          kind == NodeKind::Struct || kind == NodeKind::Enum || kind == NodeKind::ValueType ||
          (kind == NodeKind::Variable &&
           (ast.is_state_variable(target) || ast.kind(ast.parent(target)) == NodeKind::SourceUnit));
      if (is_data && seen.insert(target).second) all.push_back(target);
    }
  }
  return {all.begin() + static_cast<std::ptrdiff_t>(code.size()), all.end()};
}

std::vector<NodeId> declarations_in(const Ast& ast, FileId file) {
  std::vector<NodeId> found;
  for (const NodeId item : ast.children(ast.files()[file].root)) {
    found.push_back(item);
    if (ast.kind(item) == NodeKind::Contract)
      found.insert(found.end(), ast.members(item).begin(), ast.members(item).end());
  }
  return found;
}

}  // namespace solassay::review::context
