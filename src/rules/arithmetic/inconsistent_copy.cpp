#include <algorithm>
#include <map>
#include <string>

#include "rules/file.h"

namespace solassay::rules::inconsistent_copy {
namespace {

// One change shows no habit, and little code is alike by chance.
constexpr std::size_t kFewestChanges = 2;
constexpr std::size_t kFewestNodes = 12;
// Each piece is compared with only so many earlier ones of its form.
constexpr std::size_t kMostCompared = 4;

// The kinds and operators of the nodes, without their names.
std::string form_of(const Ast& ast, NodeId root) {
  std::string form;
  for (const NodeId id : Subtree(ast, root)) {
    form += static_cast<char>(ast.kind(id));
    form += static_cast<char>(ast[id].op);
  }
  return form;
}

bool names_variable(const File& file, NodeId id) {
  return (file.ast.kind(id) == NodeKind::Identifier || file.ast.kind(id) == NodeKind::Member) &&
         file.ast.kind(file.program.target(id)) == NodeKind::Variable;
}

// Two of a kind are declared together: in one list, or by statements of one block.
bool are_declared_together(const Ast& ast, NodeId a, NodeId b) {
  const auto home = [&](NodeId variable) {
    const NodeId above = ast.parent(ast.parent(variable));
    return ast.kind(above) == NodeKind::Declaration ? ast.parent(above) : ast.parent(variable);
  };
  return home(a) == home(b);
}

struct Uses {
  std::vector<NodeId> kept;     // In the copy.
  std::vector<NodeId> changed;  // In the copy.
  NodeId original;              // Of the first that is kept.
};

void compare(const File& file, NodeId original, NodeId copy, Findings& out) {
  const Ast& ast = file.ast;
  std::map<syntax::Symbol, Uses> by_name;
  std::map<syntax::Symbol, std::size_t> in_copy;
  NodeId twin = ast.first_descendant(copy);
  for (const NodeId id : Subtree(ast, original)) {
    if (names_variable(file, id) && names_variable(file, twin)) {
      Uses& uses = by_name[ast.symbol(id)];
      const bool is_kept = ast.symbol(id) == ast.symbol(twin);
      (is_kept ? uses.kept : uses.changed).push_back(twin);
      if (is_kept) uses.original = id;
      ++in_copy[ast.symbol(twin)];
    }
    ++twin.index;
  }
  for (const auto& named : by_name) {
    const Uses& uses = named.second;
    if (uses.kept.size() != 1 || uses.changed.size() < kFewestChanges || in_copy[named.first] != 1)
      continue;
    const NodeId other = uses.changed.front();
    const bool is_one_name = std::ranges::all_of(
        uses.changed, [&](NodeId id) { return ast.symbol(id) == ast.symbol(other); });
    // A check that every function starts with is no part of what was copied.
    NodeId statement = uses.kept.front();
    while (ast.kind(statement) >= NodeKind::Identifier && ast.kind(statement) <= NodeKind::Bool)
      statement = ast.parent(statement);
    const auto is_beside_it = [&](const auto& one) {
      return one.first != named.first && std::ranges::any_of(one.second.changed, [&](NodeId id) {
               return id >= ast.first_descendant(statement) && id <= statement;
             });
    };
    if (is_one_name &&
        are_declared_together(ast, file.program.target(other),
                              file.program.target(uses.kept.front())) &&
        std::ranges::any_of(by_name, is_beside_it) && !by_name.contains(ast.symbol(other)) &&
        file.program.type_id(other) == file.program.type_id(uses.kept.front()))
      out.at(uses.kept.front(), fmt::format("elsewhere this code has `{}` where its twin has `{}`",
                                            ast.name(other), ast.name(uses.kept.front())))
          .note(uses.original, "in the twin");
  }
}

void compare_all(const File& file, std::span<const NodeId> pieces, Findings& out) {
  std::map<std::size_t, std::vector<NodeId>> by_size;
  for (const NodeId piece : pieces) {
    const std::size_t size = piece ? piece.index - file.ast.first_descendant(piece).index : 0;
    if (size < kFewestNodes) continue;
    std::vector<NodeId>& earlier = by_size[size];
    for (const NodeId other : std::span(earlier).last(std::min(earlier.size(), kMostCompared))) {
      if (form_of(file.ast, other) != form_of(file.ast, piece)) continue;
      compare(file, other, piece, out);
      compare(file, piece, other, out);
    }
    earlier.push_back(piece);
  }
}

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeId block : file.nodes(NodeKind::Block))
    compare_all(file, ast.children(block), out);
  for (const NodeId branch : file.nodes(NodeKind::If))
    compare_all(file, ast.children(branch).subspan(1), out);
  std::vector<NodeId> bodies;
  for (const NodeId function : file.nodes(NodeKind::Function))
    bodies.push_back(ast.callable(function).body);
  compare_all(file, bodies, out);
}

}  // namespace

extern const Rule kRule{
    .id = "inconsistent-copy",
    .defect = "11J",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A near-copy keeps one name of its original",
    .why =
        "Two pieces of code are alike, and the second has another variable wherever the first has "
        "this one, but for one place. That place was probably missed when the code was copied.",
    .fix = "Use the other variable there too, or make one function of the two.",
    .bad = R"sol(
uint reserveA;
uint reserveB;
uint feeA;
uint feeB;
function collect(uint share) external {
    feeA += reserveA * share / (reserveA + 1000) + reserveA / 100;
    feeB += reserveB * share / (reserveA + 1000) + reserveB / 100;
})sol",
    .good = R"sol(
uint reserveA;
uint reserveB;
uint feeA;
uint feeB;
function collect(uint share) external {
    feeA += reserveA * share / (reserveA + 1000) + reserveA / 100;
    feeB += reserveB * share / (reserveB + 1000) + reserveB / 100;
})sol",
    .on_file = check,
};

}  // namespace solassay::rules::inconsistent_copy
