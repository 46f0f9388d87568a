#include "base/text.h"
#include "solidity/sema/checker.h"

namespace solassay::sema {

void Checker::add_builtin(NodeId id, std::string_view owner, TypeId object, Candidates& out) {
  const Builtin builtin = find_builtin(owner, ast_.name(id));
  if (builtin == Builtin::None) return;
  if ((builtin == Builtin::Push || builtin == Builtin::Pop) && !types_[object].in_storage()) return;
  out.push_back({builtin_type(builtin, id, object), {}, builtin});
}

TypeId Checker::builtin_function(Builtin builtin, const TypeList& parameters,
                                 const TypeList& results) {
  return types_.intern({.kind = TypeKind::Function,
                        .calling = Calling::Builtin,
                        .mutability = info_of(builtin).mutability,
                        .builtin = builtin,
                        .inner = types_.tuple(results),
                        .key = types_.tuple(parameters)});
}

TypeId Checker::builtin_type(Builtin builtin, NodeId user, TypeId object) {
  const Type& owner = types_[object];
  const NodeId contract = ast_.contract_of(user);
  switch (builtin) {
    case Builtin::This:
      return contract ? type_of(contract).inner : Types::kUnknown;
    case Builtin::Super:
      return contract ? types_.intern({.kind = TypeKind::Super, .declaration = contract})
                      : Types::kUnknown;
    case Builtin::Msg:
    case Builtin::Block:
    case Builtin::Tx:
    case Builtin::Abi:
      return types_.intern({.kind = TypeKind::Magic, .builtin = builtin});
    case Builtin::Require:
    case Builtin::Revert: {
      TypeList parameters;
      if (builtin == Builtin::Require) parameters.push_back(Types::kBool);
      if (const NodeId reason = ast_.child(call_of(user), parameters.size() + 1)) {
        parameters.push_back(type_of(reason).is(TypeKind::ErrorValue) ? check(reason)
                                                                      : Types::kString);
      }
      return builtin_function(builtin, parameters, {});
    }
    case Builtin::Length:
      return owner.is(TypeKind::FixedBytes) ? Types::integer(8, false) : Types::kWord;
    case Builtin::Push:
    case Builtin::Pop:
      return array_function(builtin, user, object);
    case Builtin::Concat:
      return builtin_function(builtin, {}, {types_.located(object, DataLocation::Memory)});
    case Builtin::Selector:
      return Types::fixed_bytes(owner.calling == Calling::Event ? 32 : 4);
    case Builtin::SetValue:
    case Builtin::SetGas: {
      Type setter = types_[builtin_function(builtin, {Types::kWord}, {object})];
      if (!since(user, 5)) setter.mutability = Mutability::NonPayable;
      return types_.intern(setter);
    }
    case Builtin::Wrap:
      return builtin_function(builtin, {owner.inner}, {object});
    case Builtin::Unwrap:
      return builtin_function(builtin, {object}, {owner.inner});
    case Builtin::Min:
    case Builtin::Max:
      return owner.inner;
    default: {
      const unsigned series = ast_.version(user).series();
      TypeId& known = builtin_types_[pair_key(static_cast<std::uint32_t>(builtin), series)];
      return known = known ? known : listed_type(builtin, series);
    }
  }
}

TypeId Checker::listed_type(Builtin builtin, unsigned series) {
  const BuiltinInfo& info = info_of(builtin);
  const bool is_payable =
      series >= 5 && (series < 8 || (builtin != Builtin::Sender && builtin != Builtin::Origin));
  const auto listed = [&](std::string_view names) {
    TypeList list;
    for (const std::string& name : split(names, " ")) {
      const TypeId type = name == "calldata" ? Types::kCalldata : types_.elementary(name);
      list.push_back(type == Types::kPayable && !is_payable ? Types::kAddress : type);
    }
    return list;
  };
  TypeList results = listed(info.results);
  if (info.parameters == "-") return results.front();
  // In 0.4, hashes and low-level calls pack any arguments, and a call gives only its success.
  if (series < 5 && info.parameters == "bytes")
    return builtin_function(builtin, {}, {results.front()});
  return builtin_function(builtin, listed(info.parameters), results);
}

TypeId Checker::array_function(Builtin builtin, NodeId user, TypeId array) {
  const TypeId element =
      types_[array].is(TypeKind::Array) ? types_[array].inner : Types::fixed_bytes(1);
  TypeList parameters;
  TypeList results;
  if (since(user, 8)) parameters.push_back(types_.located(array, DataLocation::Storage));
  if (builtin == Builtin::Push && ast_.child(call_of(user), 1)) {
    parameters.push_back(element);
    if (!since(user, 6)) results.push_back(Types::kWord);
  } else if (builtin == Builtin::Push) {
    results.push_back(element);
  }
  Type type = types_[builtin_function(builtin, parameters, results)];
  type.is_bound = since(user, 8);
  return types_.intern(type);
}

}  // namespace solassay::sema
