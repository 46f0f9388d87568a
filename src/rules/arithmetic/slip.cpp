#include <algorithm>

#include "rules/file.h"
#include "solidity/sema/arithmetic.h"

namespace solassay::rules::slip {
namespace {

bool is_condition(const Program& program, NodeId id) {
  const Ast& ast = program.ast();
  while (ast.kind(ast.parent(id)) == NodeKind::Tuple && ast.children(ast.parent(id)).size() == 1)
    id = ast.parent(id);
  const NodeId user = ast.parent(id);
  const Builtin callee =
      ast.kind(user) == NodeKind::Call ? program[ast.child(user)].builtin : Builtin::None;
  return ((ast.kind(user) == NodeKind::If || ast.kind(user) == NodeKind::While) &&
          ast.child(user) == id) ||
         callee == Builtin::Require || callee == Builtin::Assert;
}

// `_limit = limit;` where the parameter is then never read.
bool is_backwards(const File& file, NodeId left, NodeId right) {
  const NodeId parameter = file.program.target(left);
  const NodeId variable = file.program.target(right);
  if (file.ast.kind(left) != NodeKind::Identifier || !parameter || !variable ||
      !file.ast.is_state_variable(variable))
    return false;
  const auto parameters = file.ast.callable(function_around(file.ast, left)).parameters;
  return std::ranges::find(parameters, parameter) != parameters.end() &&
         !file.usage.has(parameter, Usage::Way::Read);
}

// `x = x` is a way to quiet the warning about an unused variable, unless it hides one in storage.
bool only_quiets(const File& file, NodeId id) {
  const Ast& ast = file.ast;
  const NodeId contract = ast.contract_of(id);
  const sema::EntryId member =
      contract ? file.program.inheritance().members(contract, ast.symbol(id)) : sema::EntryId{};
  // In `if (false) { x = x; }` it quiets the warning that a function could be `view`.
  const NodeId branch = ast.parent(ast.parent(ast.parent(id)));
  return (ast.kind(branch) == NodeKind::If && ast.text(ast.child(branch)) == "false") ||
         ast.kind(id) == NodeKind::Tuple ||
         (ast.kind(id) == NodeKind::Identifier &&
          (!member ||
           ast.kind(file.program.inheritance()[member].declaration) != NodeKind::Variable));
}

void check_assignment(const File& file, NodeId id, Findings& out) {
  const Ast& ast = file.ast;
  const auto [left, right] = ast.parts<2>(id);
  if (ast[id].op != TokenKind::Equal) return;
  const std::string_view gap = ast.text({ast[left].span.end, ast[right].span.begin});
  const std::string_view value = ast.text(right);
  // `x=-1` is only terse, but `x =- 1` is a slip.
  if (gap.ends_with('=') &&
      (value.starts_with("+") ? !value.starts_with("++") : value.starts_with("- "))) {
    out.at(id, fmt::format("`={0}` assigns; `{0}=` was probably meant", value.front()));
  } else if (are_alike(file.program, left, right) && is_inert(file.program, left) &&
             !only_quiets(file, left)) {
    out.at(id, fmt::format("{} is assigned to itself", out.code(left)));
  } else if (is_backwards(file, left, right)) {
    out.at(id,
           fmt::format("this sets the parameter {}, and not {}", out.code(left), out.code(right)));
  } else if (is_condition(file.program, id) && is_inert(file.program, right) &&
             !sema::is_comparison(ast[ast.unwrapped(right)].op)) {
    out.at(id, "this condition assigns; `==` was probably meant");
  }
}

// The step of a loop moves a variable that its condition does not test.
void check_loop(const File& file, NodeId id, Findings& out) {
  const Ast& ast = file.ast;
  const auto [first, condition, step, body] = ast.parts<4>(id);
  const NodeId counter =
      ast.kind(first) == NodeKind::Declaration ? ast.child(ast.child(first)) : NodeId{};
  const NodeId stepped = file.program.target(ast.child(step));
  if (counter && condition && stepped && stepped != counter && !file.usage.is_written(counter) &&
      file.usage.has(counter, Usage::Way::Read) && !Subtree(ast, condition).any([&](NodeId part) {
        return file.program.target(part) == stepped;
      })) {
    out.at(step, fmt::format("the loop counts with {}, and steps {}", out.code(counter),
                             out.code(stepped)));
  }
}

// Yul takes the shift first. A whole number of bytes below a word is a shift, and not a value.
void check_shift(const File& file, NodeId id, Findings& out) {
  const Ast& ast = file.ast;
  if (ast.name(id) != "shr" && ast.name(id) != "sar") return;
  const auto [shift, word] = ast.parts<2>(id);
  const sema::NumberId value = word ? file.program[word].value : sema::NumberId{};
  if (!value || ast.kind(shift) != NodeKind::YulName || file.program[shift].value) return;
  const Number& bits = file.program.types()[value];
  if (bits > Number(0) && bits < Number(256) && (bits / Number(8)).is_integer())
    out.at(id, fmt::format("this shifts the number {} by {}; the operands are swapped",
                           out.code(word), out.code(shift)));
}

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeId id : file.nodes(NodeKind::Assign)) check_assignment(file, id, out);
  for (const NodeId id : file.nodes(NodeKind::YulCall)) check_shift(file, id, out);
  for (const NodeId id : file.nodes(NodeKind::For)) check_loop(file, id, out);
  for (const NodeId id : file.nodes(NodeKind::Binary)) {
    const auto [left, right] = ast.parts<2>(id);
    const NodeId base = ast.kind(left) == NodeKind::Binary ? ast.child(left, 1) : left;
    if (ast[id].op == TokenKind::Caret &&
        (ast.text(base) == "10" ||
         (ast.text(base) == "2" && ast.kind(ast.first_descendant(right)) == NodeKind::Number)))
      out.at(id, "`^` is exclusive or; `**` was probably meant");
    const bool is_statement = ast.kind(ast.parent(id)) == NodeKind::ExpressionStatement;
    if (ast[id].op == TokenKind::EqualEqual && is_statement &&
        file.program[left].builtin == Builtin::None &&
        file.program[right].builtin != Builtin::Sender)
      out.at(id, "this compares and drops the result; `=` was probably meant");
    const bool joins =
        ast[id].op == TokenKind::AmpAmp || ast[id].op == TokenKind::PipePipe ||
        ast[id].op == TokenKind::Minus ||
        (ast[id].op != TokenKind::End && file.program.type_id(id) == sema::Types::kBool);
    if (joins && are_alike(file.program, left, right) && is_inert(file.program, id) &&
        !file.program[id].value)
      out.at(id, fmt::format("both sides are {}", out.code(left))).lower_to(Severity::Low);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "slip",
    .defect = "8B",
    .severity = Severity::Medium,
    .title = "An operator or a name is not the one that was meant",
    .why =
        "`=+` assigns, `^` is no power, and an assignment of a thing to itself, to the parameter "
        "in place of the variable, or in place of a comparison compiles without doing what it "
        "seems to.",
    .fix = "Write the operator or the name that was meant.",
    .bad = R"sol(
int total;
function lower() external { total =- 1; })sol",
    .good = R"sol(
int total;
function lower() external { total -= 1; })sol",
    .on_file = check,
};

}  // namespace solassay::rules::slip
