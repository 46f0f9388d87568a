#include <algorithm>

#include "base/text.h"
#include "solidity/sema/arguments.h"
#include "solidity/sema/checker.h"

namespace solassay::sema {
namespace {

using syntax::Keyword;

std::int64_t worth_of(Keyword unit) {
  // clang-format off
  switch (unit) {
    case Keyword::Gwei: return 1'000'000'000;
    case Keyword::Szabo: return 1'000'000'000'000;
    case Keyword::Finney: return 1'000'000'000'000'000;
    case Keyword::Ether: return 1'000'000'000'000'000'000;
    case Keyword::Minutes: return 60;
    case Keyword::Hours: return 3'600;
    case Keyword::Days: return 86'400;
    case Keyword::Weeks: return 604'800;
    case Keyword::Years: return 31'536'000;
    default: return 1;
  }
  // clang-format on
}

}  // namespace

TypeId Checker::number(NodeId id) {
  const std::string_view digits = ast_.name(id);
  std::optional<Number> value = Number::parse(digits);
  if (value) value = *value * Number(worth_of(ast_[id].keyword));
  const TypeId plain = constant_type(id, value);
  if (!digits.starts_with("0x") || plain == Types::kUnknown) return plain;
  const std::size_t count =
      digits.size() - 2 - static_cast<std::size_t>(std::ranges::count(digits, '_'));
  if (count == 40 && ast_.kind(ast_.parent(id)) < NodeKind::YulBlock) {
    meaning(id).value = types_[plain].number;
    return since(id, 5) && !since(id, 8) ? Types::kPayable : Types::kAddress;
  }
  Type type = types_[plain];
  type.bits = static_cast<std::uint16_t>(count <= 64 ? count * 4 : 0);
  return types_.intern(type);
}

TypeId Checker::subscript(NodeId id) {
  TypeId object = check(ast_.child(id));
  if (types_[object].is(TypeKind::Slice)) object = types_[object].inner;
  const Type& type = types_[object];
  if (ast_.kind(id) == NodeKind::Slice) {
    return type.is_array()
               ? types_.intern(
                     {.kind = TypeKind::Slice, .location = type.location, .inner = object})
               : Types::kUnknown;
  }
  if (type.is(TypeKind::TypeName))
    return types_.type_name(array_of(type.inner, ast_.child(id, 1), DataLocation::Memory));
  if (type.is(TypeKind::Mapping) || type.is(TypeKind::Array)) return type.inner;
  return type.is(TypeKind::Bytes) || type.is(TypeKind::FixedBytes) ? Types::fixed_bytes(1)
                                                                   : Types::kUnknown;
}

TypeId Checker::tuple(NodeId id) {
  const auto components = ast_.children(id);
  return components.size() == 1 ? check(components.front()) : tuple_of(components);
}

TypeId Checker::array_literal(NodeId id) {
  const auto elements = ast_.children(id);
  TypeId element = types_.mobile(check(ast_.child(id)));
  for (const NodeId next : elements) element = common(element, check(next));
  return types_.array(element, types_.intern(Number(std::ssize(elements))), DataLocation::Memory);
}

TypeId Checker::creation(NodeId id) {
  const TypeId created = denoted(ast_.child(id));
  if (types_[created].is_array()) {
    return builtin_function(Builtin::NewArray, {Types::kWord},
                            {types_.located(created, DataLocation::Memory)});
  }
  if (!types_[created].is(TypeKind::Contract)) return Types::kUnknown;
  file_.steps.take(ast_.members(types_[created].declaration).size());
  const NodeId constructor =
      program_.special_function(types_[created].declaration, Keyword::Constructor);
  return types_.intern(
      {.kind = TypeKind::Function,
       .calling = Calling::Creation,
       .mutability = constructor ? ast_[constructor].mutability : Mutability::NonPayable,
       .declaration = constructor,
       .inner = types_.tuple(std::array{created}),
       .key = constructor ? type_of(constructor).key : Types::kNothing});
}

TypeId Checker::single(TypeId tuple) {
  const auto components = types_.components(tuple);
  return components.size() == 1 ? components.front() : (tuple ? tuple : Types::kUnknown);
}

TypeId Checker::call(NodeId id) {
  const TypeId callee = check(ast_.child(id));
  const Type& type = types_[callee];
  if (type.is(TypeKind::TypeName)) {
    return types_[type.inner].is(TypeKind::Struct) ? construction(id, type.inner)
                                                   : conversion(id, type.inner);
  }
  if (!type.is(TypeKind::Function)) return Types::kUnknown;
  meaning(id).detail = callee;
  if (ast_[id].has(syntax::Flag::Braced) && type.declaration &&
      ast_.kind(type.declaration) != NodeKind::Variable) {
    const auto parameters =
        ast_.callable(type.declaration).parameters.subspan(type.is_bound ? 1 : 0);
    const SmallVector<NodeId> arguments =
        ordered_arguments(ast_, id, type.declaration, type.is_bound);
    for (std::size_t i = 0; i < std::min(arguments.size(), parameters.size()); ++i) {
      if (arguments[i]) meaning(arguments[i]).target = parameters[i];
    }
  }
  return type.builtin == Builtin::Decode ? decoded(ast_.child(id, 2)) : single(type.inner);
}

TypeId Checker::construction(NodeId id, TypeId structure) {
  const NodeId declaration = types_[structure].declaration;
  TypeList fields;
  for (const NodeId field : ast_.children(declaration)) {
    file_.steps.take();
    if (!type_of(field).is(TypeKind::Mapping))
      fields.push_back(types_.located(check(field), DataLocation::Memory));
  }
  for (const NodeId argument : ast_.children(id)) {
    if (ast_.kind(argument) == NodeKind::NamedArgument)
      meaning(argument).target = field(declaration, ast_.symbol(argument));
  }
  const TypeId result = types_.located(structure, DataLocation::Memory);
  meaning(id).detail = types_.intern({.kind = TypeKind::Function,
                                      .mutability = Mutability::Pure,
                                      .declaration = declaration,
                                      .inner = types_.tuple(std::array{result}),
                                      .key = types_.tuple(fields)});
  return result;
}

TypeId Checker::conversion(NodeId id, TypeId to) {
  const TypeId argument = check(ast_.child(id, 1));
  const Type& from = types_[argument];
  if (types_[to].is_reference()) {
    return types_.located(to, from.is_reference() ? from.location : DataLocation::Memory);
  }
  if (to != Types::kAddress || !since(id, 5) || since(id, 8)) return to;
  // From 0.5 to 0.7, `address(x)` is payable unless `x` is known to refuse ether.
  if (from.is(TypeKind::Contract)) return accepts_ether(from.declaration) ? Types::kPayable : to;
  return from.is(TypeKind::Address) || from.is(TypeKind::TypeName)
             ? (argument == Types::kPayable ? argument : to)
             : Types::kPayable;
}

bool Checker::accepts_ether(NodeId contract) {
  return std::ranges::any_of(inheritance_.linearisation(contract), [&](NodeId base) {
    file_.steps.take(ast_.members(base).size() + 1);
    if (program_.special_function(base, Keyword::Receive)) return true;
    const NodeId fallback = program_.special_function(base, Keyword::Fallback);
    return fallback && ast_[fallback].mutability == Mutability::Payable;
  });
}

// What `abi.decode` gives for its list of types.
TypeId Checker::decoded(NodeId type_names) {
  const TypeId given = check(type_names);
  TypeList parts(types_.components(given).begin(), types_.components(given).end());
  if (!types_[given].is(TypeKind::Tuple)) parts = {given};
  for (TypeId& part : parts) {
    part = types_[part].is(TypeKind::TypeName)
               ? types_.located(types_[part].inner, DataLocation::Memory)
               : Types::kUnknown;
    if (part == Types::kAddress) part = Types::kPayable;
  }
  return single(types_.tuple(parts));
}

}  // namespace solassay::sema
