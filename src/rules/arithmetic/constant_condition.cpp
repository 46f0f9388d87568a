#include "rules/file.h"

namespace solassay::rules::constant_condition {
namespace {

// The result of `value OP limit`, if the value's type settles it.
std::optional<bool> by_type(const Program& program, NodeId value, TokenKind op, NodeId limit) {
  const sema::Type& type = program.type(value);
  if (!program[limit].value || program[value].value || !type.is(TypeKind::Integer))
    return std::nullopt;
  const Number& bound = program.types()[program[limit].value];
  const Number span = Number::power_of_two(type.bits - (type.is_signed ? 1U : 0U));
  const Number least = type.is_signed ? Number() - span : Number();
  const Number most = span - Number(1);
  if ((op == TokenKind::GreaterEqual && bound <= least) ||
      (op == TokenKind::LessEqual && bound >= most) || (op == TokenKind::Less && bound > most))
    return true;
  if ((op == TokenKind::Less && bound <= least) || (op == TokenKind::Greater && bound >= most) ||
      (op == TokenKind::GreaterEqual && bound > most))
    return false;
  return bound > most && (op == TokenKind::EqualEqual || op == TokenKind::BangEqual)
             ? std::optional(op == TokenKind::BangEqual)
             : std::nullopt;
}

TokenKind mirrored(TokenKind op) {
  if (op == TokenKind::Less || op == TokenKind::Greater)
    return op == TokenKind::Less ? TokenKind::Greater : TokenKind::Less;
  if (op == TokenKind::LessEqual || op == TokenKind::GreaterEqual)
    return op == TokenKind::LessEqual ? TokenKind::GreaterEqual : TokenKind::LessEqual;
  return op;
}

// `x != 1 || x != 2`, and `x == 1 && x == 2`.
std::optional<bool> by_logic(const Program& program, NodeId id) {
  const Ast& ast = program.ast();
  const NodeId a = ast.unwrapped(ast.child(id, 0));
  const NodeId b = ast.unwrapped(ast.child(id, 1));
  const TokenKind test =
      ast[id].op == TokenKind::PipePipe ? TokenKind::BangEqual : TokenKind::EqualEqual;
  if (ast[a].op != test || ast[b].op != test || !are_alike(program, ast.child(a), ast.child(b)) ||
      !is_inert(program, id))
    return std::nullopt;
  const auto first = program[ast.child(a, 1)].value;
  const auto second = program[ast.child(b, 1)].value;
  return first && second && first != second ? std::optional(test == TokenKind::BangEqual)
                                            : std::nullopt;
}

std::optional<bool> result_of(const Program& program, NodeId id) {
  const TokenKind op = program.ast()[id].op;
  const auto [left, right] = program.ast().parts<2>(id);
  if (op == TokenKind::PipePipe || op == TokenKind::AmpAmp) return by_logic(program, id);
  if (program.type_id(id) != sema::Types::kBool || program.target(id)) return std::nullopt;
  if (are_alike(program, left, right) && is_inert(program, id))
    return op == TokenKind::EqualEqual || op == TokenKind::LessEqual ||
           op == TokenKind::GreaterEqual;
  const std::optional<bool> known = by_type(program, left, op, right);
  return known ? known : by_type(program, right, mirrored(op), left);
}

void check(const File& file, Findings& out) {
  for (const NodeId id : file.nodes(NodeKind::Binary)) {
    const std::optional<bool> result = result_of(file.program, id);
    if (!result) continue;
    const bool is_spare = *result && file.ast[id].op != TokenKind::PipePipe &&
                          file.ast[id].op != TokenKind::EqualEqual &&
                          file.ast[file.ast.unwrapped(file.ast.child(id))].op != TokenKind::Minus &&
                          file.ast.kind(file.ast.parent(id)) != NodeKind::For;
    out.at(id, fmt::format("{} is always {}", out.code(id), *result))
        .lower_to(Severity::Low, is_spare);
  }
}

}  // namespace

extern const Rule kRule{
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

}  // namespace solassay::rules::constant_condition
