#include "detectors/file.h"

namespace solassay::detectors {
namespace {

// The result of `value OP limit`, if the value's type settles it.
std::optional<bool> by_type(const Program& program, NodeId value, T op, NodeId limit) {
  const sema::Type& type = program.type(value);
  if (!program[limit].value || program[value].value || !type.is(TypeKind::Integer))
    return std::nullopt;
  const Number& bound = program.types()[program[limit].value];
  const Number span = Number::power_of_two(type.bits - (type.is_signed ? 1U : 0U));
  const Number least = type.is_signed ? Number() - span : Number();
  const Number most = span - Number(1);
  if ((op == T::GreaterEqual && bound <= least) || (op == T::LessEqual && bound >= most) ||
      (op == T::Less && bound > most))
    return true;
  if ((op == T::Less && bound <= least) || (op == T::Greater && bound >= most) ||
      (op == T::GreaterEqual && bound > most))
    return false;
  return bound > most && (op == T::EqualEqual || op == T::BangEqual)
             ? std::optional(op == T::BangEqual)
             : std::nullopt;
}

T mirrored(T op) {
  if (op == T::Less || op == T::Greater) return op == T::Less ? T::Greater : T::Less;
  if (op == T::LessEqual || op == T::GreaterEqual)
    return op == T::LessEqual ? T::GreaterEqual : T::LessEqual;
  return op;
}

// `x != 1 || x != 2`, and `x == 1 && x == 2`.
std::optional<bool> by_logic(const Program& program, NodeId id) {
  const Ast& ast = program.ast();
  const NodeId a = ast.unwrapped(ast.child(id, 0));
  const NodeId b = ast.unwrapped(ast.child(id, 1));
  const T test = ast[id].op == T::PipePipe ? T::BangEqual : T::EqualEqual;
  if (ast[a].op != test || ast[b].op != test || !are_alike(program, ast.child(a), ast.child(b)) ||
      !is_inert(program, id))
    return std::nullopt;
  const auto first = program[ast.child(a, 1)].value;
  const auto second = program[ast.child(b, 1)].value;
  return first && second && first != second ? std::optional(test == T::BangEqual) : std::nullopt;
}

std::optional<bool> result_of(const Program& program, NodeId id) {
  const T op = program.ast()[id].op;
  const auto [left, right] = program.ast().parts<2>(id);
  if (op == T::PipePipe || op == T::AmpAmp) return by_logic(program, id);
  if (program.type_id(id) != sema::Types::kBool || program.target(id)) return std::nullopt;
  if (are_alike(program, left, right) && is_inert(program, id))
    return op == T::EqualEqual || op == T::LessEqual || op == T::GreaterEqual;
  const std::optional<bool> known = by_type(program, left, op, right);
  return known ? known : by_type(program, right, mirrored(op), left);
}

void check(const File& file, Alerts& out) {
  for (const NodeId id : file.nodes(N::Binary)) {
    const std::optional<bool> result = result_of(file.program, id);
    if (!result) continue;
    const bool is_spare = *result && file.ast[id].op != T::PipePipe &&
                          file.ast[id].op != T::EqualEqual &&
                          file.ast[file.ast.unwrapped(file.ast.child(id))].op != T::Minus &&
                          file.ast.kind(file.ast.parent(id)) != N::For;
    out.at(id, fmt::format("{} is always {}", out.code(id), *result))
        .lower_to(Severity::Low, is_spare);
  }
}

}  // namespace

extern const Rule kConstantCondition{
    .id = "constant-condition",
    .defect = "3D",
    .severity = Severity::Medium,
    .title = "A check always passes or always fails",
    .why =
        "By the types alone, or because both sides are the same, the comparison has one result. "
        "The check is missing, or the function can never succeed.",
    .fix = "Compare what was meant: for an unsigned subtraction, compare its operands.",
    .bad = R"sol(
mapping(address => uint) credit;
function can(uint n) external view { unchecked { require(credit[msg.sender] - n >= 0); } })sol",
    .good = R"sol(
mapping(address => uint) credit;
function can(uint n) external view { require(credit[msg.sender] >= n); })sol",
    .on_file = check,
};

}  // namespace solassay::detectors
