#include <fmt/core.h>
#include <algorithm>

#include "base/text.h"
#include "solidity/sema/checker.h"

namespace solassay::sema {

using syntax::Visibility;

// The type of a name that refers to the declaration.
TypeId Checker::declaration(NodeId id) {
  switch (ast_.kind(id)) {
    case NodeKind::Contract:
      return types_.type_name(
          types_.intern({.kind = TypeKind::Contract, .bits = 160, .declaration = id}));
    case NodeKind::Struct:
      return types_.type_name(types_.intern({.kind = TypeKind::Struct,
                                             .location = DataLocation::Storage,
                                             .is_pointer = true,
                                             .declaration = id}));
    case NodeKind::Enum:
      return types_.type_name(
          types_.intern({.kind = TypeKind::Enum, .bits = 8, .declaration = id}));
    case NodeKind::EnumValue:
      return type_of(ast_.parent(id)).inner;
    case NodeKind::ValueType:
      return types_.type_name(types_.intern(
          {.kind = TypeKind::ValueType, .declaration = id, .inner = denoted(ast_.child(id))}));
    case NodeKind::Import:
      if (!ast_.imported(id)) return Types::kUnknown;
      return types_.intern({.kind = TypeKind::Module, .index = ast_.imported(id).index});
    case NodeKind::Variable:
      return variable(id);
    case NodeKind::Function:
    case NodeKind::Modifier:
    case NodeKind::Event:
    case NodeKind::Error:
    case NodeKind::YulFunction:
      return callable(id);
    case NodeKind::YulVariable:
    case NodeKind::YulLabel:
      return Types::kWord;
    default:
      return Types::kUnknown;
  }
}

TypeId Checker::denoted(NodeId type_name) {
  const Type& type = type_of(type_name);
  if (type.is(TypeKind::TypeName)) return type.inner;
  if (!type.is(TypeKind::Unknown)) {
    report(ast_[type_name].span, syntax::Problem::Type,
           fmt::format("`{}` is no type", printable(shorten(ast_.text(type_name), 60))),
           "name a contract, struct, enum or value type");
  }
  return Types::kUnknown;
}

TypeId Checker::type_name(NodeId id) {
  const auto [first, second] = ast_.parts<2>(id);
  switch (ast_.kind(id)) {
    case NodeKind::ElementaryType:
      if (ast_[id].mutability == Mutability::Payable) return Types::kPayable;
      return types_.located(types_.elementary(ast_.name(id)), DataLocation::Storage);
    case NodeKind::ArrayType:
      return array_of(denoted(first), second, DataLocation::Storage);
    case NodeKind::MappingType:
      return types_.intern({.kind = TypeKind::Mapping,
                            .location = DataLocation::Storage,
                            .inner = types_.located(check(second), DataLocation::Storage, false),
                            .key = types_.located(check(first), DataLocation::Memory)});
    default:
      return callable(id);
  }
}

TypeId Checker::array_of(TypeId element, NodeId length, DataLocation location) {
  if (!length) return types_.array(element, {}, location);
  const NumberId count = value_of(length);
  if (count && types_[count].fits(256, false)) return types_.array(element, count, location);
  if (!type_of(length).is(TypeKind::Unknown)) {
    report(ast_[length].span, syntax::Problem::Type,
           "the array's length is no constant whole number",
           "use a literal, or constants that do not depend on themselves");
  }
  return types_.array(element, {}, location);
}

TypeId Checker::variable(NodeId id) {
  const syntax::Node& node = ast_[id];
  const NodeId owner = ast_.owner(id);
  const TypeId written = ast_.child(id) ? denoted(ast_.child(id)) : inferred(id);
  if (ast_.kind(owner) == NodeKind::Contract || ast_.kind(owner) == NodeKind::SourceUnit) {
    const bool is_constant = node.mutability == Mutability::Constant;
    const TypeId type =
        types_.located(written, is_constant ? DataLocation::Memory : DataLocation::Storage, false);
    if (node.visibility == Visibility::Public) meaning(id).detail = getter(id, type);
    return type;
  }
  if (node.location != DataLocation::None) return types_.located(written, node.location);
  // Only 0.4 lets a variable leave its location unsaid.
  const NodeKind place = ast_.kind(owner);
  if (place == NodeKind::Struct || place == NodeKind::MappingType || place == NodeKind::Declaration)
    return written;
  const bool is_external_parameter = ast_[owner].visibility == Visibility::External &&
                                     place == NodeKind::Function &&
                                     ast_.parent(id) == ast_.child(owner);
  return types_.located(written,
                        is_external_parameter ? DataLocation::Calldata : DataLocation::Memory);
}

TypeId Checker::inferred(NodeId id) {
  const NodeId owner = ast_.owner(id);
  if (ast_.kind(owner) != NodeKind::Declaration) return types_.mobile(check(ast_.child(id, 1)));
  const TypeId value = check(ast_.child(owner, 1));
  const auto variables = ast_.children(ast_.parent(id));
  if (!types_[value].is(TypeKind::Tuple)) return types_.mobile(value);
  const auto values = types_.components(value);
  file_.steps.take(variables.size());
  auto position = static_cast<std::size_t>(std::ranges::find(variables, id) - variables.begin());
  // In `var (, x) = f()`, the gap takes all values but the last.
  if (!variables.front() && variables.back()) position += values.size() - variables.size();
  return position < values.size() && values[position] ? types_.mobile(values[position])
                                                      : Types::kUnknown;
}

TypeId Checker::tuple_of(std::span<const NodeId> nodes) {
  if (nodes.empty()) return Types::kNothing;
  TypeList parts;
  parts.reserve(nodes.size());
  for (const NodeId node : nodes) parts.push_back(node ? check(node) : TypeId{});
  return types_.tuple(parts);
}

// Callers pass in memory what the callee sees in calldata.
TypeId Checker::in_memory(TypeId tuple) {
  const auto given = types_.components(tuple);
  const auto is_calldata = [&](TypeId part) {
    return types_[part].location == DataLocation::Calldata;
  };
  if (std::ranges::none_of(given, is_calldata)) return tuple;
  TypeList parts(given.begin(), given.end());
  for (TypeId& part : parts)
    part = is_calldata(part) ? types_.located(part, DataLocation::Memory) : part;
  return types_.tuple(parts);
}

TypeId Checker::callable(NodeId id) {
  const syntax::Node& node = ast_[id];
  const syntax::Callable parts = ast_.callable(id);
  Type type{.kind = node.kind == NodeKind::Modifier ? TypeKind::Modifier : TypeKind::Function,
            .mutability = node.mutability,
            .declaration = node.kind == NodeKind::FunctionType ? NodeId{} : id,
            .inner = tuple_of(parts.returns),
            .key = tuple_of(parts.parameters)};
  if (node.kind == NodeKind::Event) type.calling = Calling::Event;
  if (node.kind == NodeKind::Error) {
    type.calling = Calling::Error;
    type.mutability = Mutability::Pure;
    if (since(id, 8, 26))
      type.inner = types_.tuple(std::array{types_.intern({.kind = TypeKind::ErrorValue})});
  }
  if (node.kind == NodeKind::FunctionType && node.visibility == Visibility::External)
    type.calling = Calling::External;

  Type outside = type;
  outside.key = in_memory(type.key);
  outside.inner = in_memory(type.inner);
  if (node.kind == NodeKind::Function) outside.calling = Calling::External;
  meaning(id).detail = types_.intern(outside);
  // An internal call carries no ether.
  if (type.calling == Calling::Internal && type.mutability == Mutability::Payable) {
    type.mutability = Mutability::NonPayable;
  }
  return types_.intern(type);
}

TypeId Checker::getter(NodeId id, TypeId type) {
  TypeList parameters;
  while (types_[type].is(TypeKind::Mapping) || types_[type].is(TypeKind::Array)) {
    parameters.push_back(types_[type].is(TypeKind::Mapping) ? types_[type].key : Types::kWord);
    type = types_[type].inner;
  }
  TypeList results;
  if (!types_[type].is(TypeKind::Struct)) {
    results.push_back(type);
  } else {
    for (const NodeId field : ast_.children(types_[type].declaration)) {
      file_.steps.take();
      if (!type_of(field).is(TypeKind::Mapping) && !type_of(field).is(TypeKind::Array))
        results.push_back(check(field));
    }
  }
  for (TypeId& result : results) result = types_.located(result, DataLocation::Memory);
  return types_.intern({.kind = TypeKind::Function,
                        .calling = Calling::External,
                        .mutability = Mutability::View,
                        .declaration = id,
                        .inner = types_.tuple(results),
                        .key = types_.tuple(parameters)});
}

}  // namespace solassay::sema
