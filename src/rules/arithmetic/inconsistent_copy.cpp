#include <algorithm>
#include <map>
#include <utility>

#include "rules/file.h"

namespace solassay::rules::inconsistent_copy {
namespace {

// One change shows no habit, and little code is alike by chance.
constexpr std::size_t kFewestChanges = 2;
constexpr std::size_t kFewestNodes = 12;
// Each piece is compared with only so many earlier ones of its size, and a run is no longer.
constexpr std::size_t kMostCompared = 4;

// Statements that follow each other, whose nodes do too.
struct Piece {
  NodeId first;
  NodeId last;

  [[nodiscard]] std::size_t size() const { return last.index - first.index; }
};

bool have_one_form(const Ast& ast, Piece a, Piece b) {
  if (a.size() != b.size() || a.size() < kFewestNodes) return false;
  for (; a.first <= a.last; ++a.first.index, ++b.first.index) {
    if (ast.kind(a.first) != ast.kind(b.first) || ast[a.first].op != ast[b.first].op) return false;
  }
  return true;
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

// An argument of a call may well be the one thing that all the calls share.
bool is_in_formula(const Ast& ast, NodeId id) {
  NodeId user = ast.parent(id);
  while (ast.kind(user) == NodeKind::Member || ast.kind(user) == NodeKind::Index)
    user = ast.parent(id = user);
  return ast.kind(user) != NodeKind::Call || ast.child(user) == id;
}

struct Uses {
  SmallVector<NodeId, 2> kept;     // In the copy.
  SmallVector<NodeId, 2> changed;  // In the copy.
  NodeId original;                 // Of the first that is kept.
};

void compare(const File& file, Piece original, Piece copy, Findings& out) {
  const Ast& ast = file.ast;
  std::map<syntax::Symbol, Uses> by_name;
  std::map<syntax::Symbol, std::size_t> in_copy;
  NodeId twin = copy.first;
  for (NodeId id = original.first; id <= original.last; ++id.index) {
    if (names_variable(file, id) && names_variable(file, twin)) {
      Uses& uses = by_name[ast.symbol(id)];
      const bool is_kept = ast.symbol(id) == ast.symbol(twin);
      (is_kept ? uses.kept : uses.changed).push_back(twin);
      if (is_kept) uses.original = id;
      ++in_copy[ast.symbol(twin)];
    }
    ++twin.index;
  }
  const auto renamed =
      std::ranges::count_if(by_name, [](const auto& one) { return !one.second.changed.empty(); });
  for (const auto& named : by_name) {
    const Uses& uses = named.second;
    if (uses.kept.size() != 1 || uses.changed.empty() ||
        (uses.changed.size() < kFewestChanges && std::cmp_less_equal(renamed, kFewestChanges)) ||
        in_copy[named.first] != 1)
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
    if (is_one_name && is_in_formula(ast, uses.kept.front()) &&
        are_declared_together(ast, file.program.target(other),
                              file.program.target(uses.kept.front())) &&
        std::ranges::any_of(by_name, is_beside_it) && !by_name.contains(ast.symbol(other)) &&
        file.program.type_id(other) == file.program.type_id(uses.kept.front()))
      out.at(uses.kept.front(), fmt::format("elsewhere this code has `{}` where its twin has `{}`",
                                            ast.name(other), ast.name(uses.kept.front())))
          .note(uses.original, "in the twin");
  }
}

bool renames_variable(const File& file, Piece a, Piece b) {
  for (; a.first <= a.last; ++a.first.index, ++b.first.index) {
    if (file.ast.symbol(a.first) != file.ast.symbol(b.first) && names_variable(file, a.first))
      return true;
  }
  return false;
}

void compare_both_ways(const File& file, Piece a, Piece b, Findings& out) {
  if (!have_one_form(file.ast, a, b) || !renames_variable(file, a, b)) return;
  compare(file, a, b, out);
  compare(file, b, a, out);
}

void compare_all(const File& file, std::span<const Piece> pieces, Findings& out) {
  if (pieces.size() < 2) return;
  FlatMap<std::size_t, SmallVector<Piece, 2>> by_size;
  for (const Piece piece : pieces) {
    if (piece.size() < kFewestNodes) continue;
    auto& earlier = by_size[piece.size()];
    for (const Piece other : std::span(earlier).last(std::min(earlier.size(), kMostCompared)))
      compare_both_ways(file, other, piece, out);
    earlier.push_back(piece);
  }
}

SmallVector<Piece> pieces_of(const Ast& ast, std::span<const NodeId> roots) {
  SmallVector<Piece> pieces;
  for (const NodeId root : roots) {
    if (root) pieces.push_back({ast.first_descendant(root), root});
  }
  return pieces;
}

// A body, and its last few statements, since a copy may start with checks of its own.
void add_body(const Ast& ast, NodeId body, std::vector<Piece>& pieces) {
  if (!body) return;
  const std::span<const NodeId> statements = ast.children(body);
  for (std::size_t start = 0; start < statements.size(); ++start) {
    const std::size_t length = statements.size() - start;
    if (start == 0 || (length > 1 && length <= kMostCompared))
      pieces.push_back({ast.first_descendant(statements[start]), statements.back()});
  }
}

// Some statements, and as many again straight after them.
void compare_runs(const File& file, std::span<const NodeId> statements, Findings& out) {
  for (std::size_t length = 2; length <= kMostCompared; ++length) {
    const auto run_at = [&](std::size_t start) {
      return Piece{file.ast.first_descendant(statements[start]), statements[start + length - 1]};
    };
    for (std::size_t start = 0; start + (2 * length) <= statements.size(); ++start)
      compare_both_ways(file, run_at(start), run_at(start + length), out);
  }
}

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeId block : file.nodes(NodeKind::Block)) {
    compare_all(file, pieces_of(ast, ast.children(block)), out);
    compare_runs(file, ast.children(block), out);
  }
  for (const NodeId branch : file.nodes(NodeKind::If))
    compare_all(file, pieces_of(ast, ast.children(branch).subspan(1)), out);
  std::vector<Piece> bodies;
  for (const NodeId function : file.nodes(NodeKind::Function))
    add_body(ast, ast.callable(function).body, bodies);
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
