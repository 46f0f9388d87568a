// What a function computes, and from what.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "bench/generate/mutation.h"

namespace solassay::bench::generate {
namespace {

// A slip in the arguments of an event or an error changes nothing that matters.
bool matters(const Subject& s, NodeId id) {
  return !s.around(id, NodeKind::Emit) && !s.is_in_check(id);
}

bool is_assigned(const Subject& s, NodeId id) {
  const NodeId user = s.ast.parent(id);
  const syntax::Node& node = s.ast[user];
  return node.kind == NodeKind::Tuple || node.kind == NodeKind::Delete ||
         node.kind == NodeKind::Unary || (node.kind == NodeKind::Assign && s.ast.child(user) == id);
}

// Only a parameter is sure to be in scope and to have its value.
void swap_variable(const Subject& s, NodeId use) {
  const NodeId variable = s.program.target(use);
  const NodeId user = s.ast.parent(use);
  const bool is_key = s.ast.kind(user) == NodeKind::Index && s.ast.child(user, 1) == use &&
                      s.program.type(s.ast.child(user)).is(TypeKind::Mapping);
  const bool is_passed = s.ast.kind(user) == NodeKind::Call && s.changes_state(user);
  const bool is_operand =
      s.ast.kind(user) == NodeKind::Assign ||
      (s.ast.kind(user) == NodeKind::Binary && s.program.type(user).is(TypeKind::Integer));
  if (!s.is_parameter(variable) || !(is_key || is_passed || is_operand) || is_assigned(s, use) ||
      !matters(s, use))
    return;
  const std::vector<NodeId> near = s.all(NodeKind::Identifier, user);
  for (const NodeId other : s.ast.callable(s.function).parameters) {
    const auto names_it = [&](NodeId id) { return s.program.target(id) == other; };
    if (s.program.type_id(other) != s.program.type_id(variable) ||
        s.program.type(other).is_reference() || s.ast.name(other).empty() ||
        std::ranges::any_of(near, names_it))
      continue;
    s.add({"swap-variable",
           is_operand ? "11J 8B" : "8B 11F 11J",
           fmt::format("uses `{}` where it should use `{}`, in what should be {}",
                       s.ast.name(other), s.ast.name(variable), s.quote(user)),
           {{s.ast[use].span, std::string(s.ast.name(other))}},
           {use}});
  }
}

void swap_sign(const Subject& s, NodeId id) {
  using enum TokenKind;
  constexpr std::array<std::pair<TokenKind, TokenKind>, 4> kOpposites{
      {{Plus, Minus}, {Minus, Plus}, {PlusEqual, MinusEqual}, {MinusEqual, PlusEqual}}};
  const auto* const opposite =
      std::ranges::find(kOpposites, s.ast[id].op, &std::pair<TokenKind, TokenKind>::first);
  if (opposite == kOpposites.end() || !s.program.type(id).is(TypeKind::Integer) ||
      s.program[id].value || !matters(s, id))
    return;
  // The size of a buffer may have room to spare.
  if (const NodeId call = s.around(id, NodeKind::Call);
      call && s.ast.kind(s.callee(call)) == NodeKind::New)
    return;
  s.add({"swap-sign",
         "11J 8B 7A",
         fmt::format("has `{}` in what should be {}", syntax::spelling(opposite->second),
                     s.quote(id)),
         {s.with_operator(id, opposite->second)}});
}

// `a * b / c` as `a / c * b`.
void divide_first(const Subject& s, NodeId id) {
  const auto [product, divisor] = s.ast.parts<2>(id);
  const auto [a, b] = s.ast.parts<2>(s.ast.unwrapped(product));
  if (s.ast[id].op != TokenKind::Slash || s.ast[s.ast.unwrapped(product)].op != TokenKind::Star ||
      s.program[a].value || s.program.type_id(a) != s.program.type_id(id) || !matters(s, id))
    return;
  s.add({"divide-first",
         "7C 11E",
         fmt::format("divides before it multiplies in what should be {}, and loses precision",
                     s.quote(id)),
         {{s.ast[id].span, fmt::format("({} / {}) * {}", s.text(a), s.text(divisor), s.text(b))}}});
}

// Of a rounding mode, or of one of two functions such as `mulDivUp` and `mulDivDown`.
NodeId opposite_rounding(const Subject& s, NodeId declaration) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kWords{
      {{"Up", "Down"}, {"Ceil", "Floor"}, {"UP", "DOWN"}}};
  const std::string_view name = s.ast.name(declaration);
  for (const auto& [up, down] : kWords) {
    if (!name.ends_with(up) && !name.ends_with(down)) continue;
    const std::string wanted =
        name.ends_with(up) ? replace_all(name, up, down) : replace_all(name, down, up);
    for (const NodeId other : s.ast.children(s.ast.parent(declaration))) {
      if (s.ast.name(other) == wanted && s.ast.kind(other) == s.ast.kind(declaration) &&
          (s.ast.kind(other) == NodeKind::EnumValue ||
           s.program.type(other).key == s.program.type(declaration).key))
        return other;
    }
  }
  return {};
}

void flip_rounding(const Subject& s, NodeId use) {
  const NodeId declaration = s.program.target(use);
  const bool can_flip =
      s.ast.kind(declaration) == NodeKind::EnumValue ||
      (s.ast.kind(declaration) == NodeKind::Function && s.ast.contract_of(declaration) &&
       s.ast[declaration].mutability == syntax::Mutability::Pure);
  const NodeId other = can_flip && s.ast.kind(s.ast.parent(use)) == NodeKind::Call
                           ? opposite_rounding(s, declaration)
                           : NodeId{};
  if (!other || other == s.function) return;
  s.add({"flip-rounding",
         "11E 7C",
         fmt::format("rounds the wrong way, with `{}` in what should be {}", s.ast.name(other),
                     s.quote(s.ast.parent(use))),
         {{s.ast[use].name, std::string(s.ast.name(other))}}});
}

// `toUint64(x)` as `uint64(x)`.
void cast_unchecked(const Subject& s, NodeId call) {
  const NodeId callee = s.callee(call);
  const NodeId function = s.program.target(callee);
  if (s.ast.kind(function) != NodeKind::Function ||
      s.ast.callable(function).parameters.size() != 1 || !matters(s, call))
    return;
  const NodeId value = s.ast.child(call, 1) ? s.ast.child(call, 1) : s.ast.child(callee);
  const sema::Type& from = s.program.type(value);
  const sema::Type& to = s.program.type(call);
  const std::string type = fmt::format("{}int{}", to.is_signed ? "" : "u", to.bits);
  if (!from.is(TypeKind::Integer) || !to.is(TypeKind::Integer) || from.is_signed != to.is_signed ||
      to.bits >= from.bits || !s.has_parameter(value) || !s.ast.callable(function).body)
    return;
  const auto only_converts = [&](NodeId id) {
    return s.ast.child(id) &&
           s.text(s.ast.child(id)) ==
               fmt::format("{}({})", type, s.ast.name(s.ast.callable(function).parameters.front()));
  };
  if (std::ranges::none_of(s.all(NodeKind::Return, function), only_converts)) return;
  s.add({"unchecked-cast",
         "8A 7A",
         fmt::format("converts {} to `{}` with no check, so a large value is cut short",
                     s.quote(value), type),
         {{s.ast[call].span, fmt::format("{}({})", type, s.text(s.ast.unwrapped(value)))}},
         {callee},
         {},
         {value}});
}

// `abi.encode` as `abi.encodePacked`, where two values of dynamic length are neighbours.
void pack_hash(const Subject& s, NodeId call) {
  const NodeId hash = s.ast.parent(call);
  if (s.program[s.callee(call)].builtin != Builtin::Encode || s.ast.kind(hash) != NodeKind::Call ||
      s.program[s.callee(hash)].builtin != Builtin::Keccak256)
    return;
  const std::span<const NodeId> values = s.ast.children(call).subspan(1);
  const auto packs = [&](NodeId id) {
    const sema::Type& type = s.program.type(id);
    return type.kind < TypeKind::Slice &&
           (!type.is(TypeKind::Array) || !s.program.types()[type.inner].is_reference());
  };
  const auto both_vary = [&](NodeId a, NodeId b) {
    return s.program.type(a).is_array() && s.program.type(b).is_array() &&
           !s.program.type(a).number && !s.program.type(b).number;
  };
  if (std::ranges::all_of(values, packs) &&
      std::ranges::adjacent_find(values, both_vary) != values.end())
    s.add({"pack-hash",
           "11K 6E",
           "hashes values of dynamic length packed side by side, so different inputs can give one "
           "hash",
           {{s.ast[s.callee(call)].name, "encodePacked"}}});
}

// A balance that falls by an argument, with nothing but the compiler to stop it.
void allow_wraparound(const Subject& s, NodeId statement) {
  const NodeId change = s.ast.child(statement);
  if (s.ast[change].op != TokenKind::MinusEqual || s.is_unchecked(statement) ||
      !s.does(statement, Act::Write) || s.ast.kind(s.ast.parent(statement)) != NodeKind::Block ||
      s.all(NodeKind::Index, s.ast.child(change)).empty() ||
      !s.has_parameter(s.ast.child(change, 1)))
    return;
  const auto bounds = [&](const Check& check) {
    return contains(s.text(check.condition), s.text(s.ast.child(change)));
  };
  if (std::ranges::any_of(s.checks(), bounds)) return;
  const std::string indent = s.indent_of(statement);
  const std::string step =
      indent.substr(std::min(indent.size(), s.indent_of(s.ast.parent(statement)).size()));
  s.add({"allow-wraparound",
         "7A",
         fmt::format("does {} unchecked, so too large an amount wraps around", s.quote(change)),
         {{extent_of(s.ast, statement),
           fmt::format("unchecked {{\n{0}{1}{2};\n{0}}}", indent, step, s.text(change))}}});
}

void mutate_branch(const Subject& s, NodeId test) {
  const NodeId statement = s.ast.parent(test);
  const TokenKind op = s.ast[test].op;
  // A type that defines one operator need not define another.
  if (s.program.target(test)) return;
  if (s.ast.kind(statement) == NodeKind::If &&
      (op == TokenKind::EqualEqual || op == TokenKind::BangEqual) && matters(s, test) &&
      s.changes_state(statement)) {
    s.add({"negate-branch",
           "8B 11F",
           fmt::format("takes its branch in just the cases where {} does not hold", s.quote(test)),
           {s.with_operator(
               test, op == TokenKind::EqualEqual ? TokenKind::BangEqual : TokenKind::EqualEqual)}});
  }
  if (s.ast.kind(statement) == NodeKind::For && op == TokenKind::Less &&
      s.program[s.ast.child(test, 1)].builtin == Builtin::Length) {
    s.add({"loosen",
           "8B 1D",
           fmt::format("is off by one: its loop should run while {}, and it reads past the end",
                       s.quote(test)),
           {s.with_operator(test, TokenKind::LessEqual)}});
  }
}

}  // namespace

void mutate_values(const Subject& s) {
  for (const NodeId use : s.all(NodeKind::Identifier)) {
    swap_variable(s, use);
    flip_rounding(s, use);
  }
  for (const NodeId use : s.all(NodeKind::Member)) flip_rounding(s, use);
  for (const NodeId id : s.all(NodeKind::Assign)) swap_sign(s, id);
  for (const NodeId id : s.all(NodeKind::Binary)) {
    swap_sign(s, id);
    divide_first(s, id);
    mutate_branch(s, id);
  }
  for (const NodeId call : s.all(NodeKind::Call)) {
    cast_unchecked(s, call);
    pack_hash(s, call);
  }
  for (const NodeId statement : s.all(NodeKind::ExpressionStatement))
    allow_wraparound(s, statement);
}

}  // namespace solassay::bench::generate
