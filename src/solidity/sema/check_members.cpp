#include <fmt/core.h>
#include <algorithm>

#include "base/text.h"
#include "solidity/sema/checker.h"
#include "solidity/sema/type_text.h"

namespace solassay::sema {

using syntax::Keyword;
using syntax::Visibility;

NodeId Checker::field(NodeId holder, Symbol name) const {
  const auto found = index_.fields.find(pair_key(holder.index, name.index));
  return found == index_.fields.end() ? NodeId{} : found->second;
}

TypeId Checker::member(NodeId id) {
  const TypeId object = check(ast_.child(id));
  Candidates candidates;
  bool is_certain = own_members(id, object, candidates);
  if (candidates.empty() || call_of(id))
    is_certain = attached_functions(id, object, candidates) && is_certain;
  if (candidates.empty()) {
    if (!is_certain) return Types::kUnknown;
    report(ast_[id].name, syntax::Problem::Name,
           fmt::format("`{}` has no member `{}`", shorten(type_text(program_, object), 80),
                       shorten(ast_.name(id), 60)),
           "check its spelling, its visibility and the `using` directives");
    return Types::kUnknown;
  }
  const TypeId type = choose(id, candidates);
  if (const NodeId chosen = meaning(id).target; chosen && types_[object].is(TypeKind::Super)) {
    const NodeId contract = ast_.contract_of(id);
    return check(meaning(id).target = program_.dispatch_super(contract, contract, chosen));
  }
  return type;
}

// False if the type may have members that are not known.
bool Checker::own_members(NodeId id, TypeId object, Candidates& out) {
  const Type& type = types_[object];
  const Symbol name = ast_.symbol(id);
  switch (type.kind) {
    case TypeKind::Unknown:
      return false;
    case TypeKind::Struct:
      if (const NodeId found = field(type.declaration, name)) {
        out.push_back({types_.located(check(found), type.location, false), found});
      }
      return !scopes_.is_open(ast_.file_of(type.declaration));
    case TypeKind::Contract:
      contract_members(id, type.declaration, out);
      return inheritance_.is_complete(type.declaration);
    case TypeKind::Super:
      for (const NodeId found :
           overloads(inheritance_.members_after(type.declaration, type.declaration, name))) {
        if (ast_.kind(found) == NodeKind::Function) out.push_back(declared(found));
      }
      return inheritance_.is_complete(type.declaration);
    case TypeKind::Module:
      for (const NodeId found : scopes_.find(FileId{type.index}, name))
        out.push_back(declared(found));
      return !scopes_.is_open(FileId{type.index});
    case TypeKind::TypeName:
      return static_members(id, type.inner, out);
    case TypeKind::Magic:
      add_builtin(id, info_of(type.builtin).name, object, out);
      return true;
    case TypeKind::TypeQuery:
      add_builtin(id, "type", object, out);
      return true;
    case TypeKind::Address:
      add_builtin(id, "address", object, out);
      return true;
    case TypeKind::Function:
      add_builtin(id, "function", object, out);
      return true;
    default:
      if (type.is_array() || type.is(TypeKind::FixedBytes)) add_builtin(id, "array", object, out);
      return true;
  }
}

void Checker::contract_members(NodeId id, NodeId contract, Candidates& out) {
  for (const NodeId found : overloads(inheritance_.members(contract, ast_.symbol(id)))) {
    if (is_externally_visible(ast_, found) && meaning(found).detail)
      out.push_back({meaning(found).detail, found});
  }
  // In 0.4 a contract is also an address, but for the names that it declares.
  if (!since(id, 5)) add_builtin(id, "address", Types::kAddress, out);
}

bool Checker::static_members(NodeId id, TypeId named, Candidates& out) {
  const Type& type = types_[named];
  if (type.is(TypeKind::Contract)) {
    for (const NodeId found : overloads(inheritance_.members(type.declaration, ast_.symbol(id)))) {
      out.push_back({through_contract_name(found, id), found});
    }
    return inheritance_.is_complete(type.declaration);
  }
  if (type.is(TypeKind::ValueType)) add_builtin(id, "value type", named, out);
  if (type.is(TypeKind::Bytes) || type.is(TypeKind::String))
    add_builtin(id, "text type", named, out);
  if (const NodeId value =
          type.is(TypeKind::Enum) ? field(type.declaration, ast_.symbol(id)) : NodeId{}) {
    out.push_back(declared(value));
  }
  return true;
}

// The type of `Contract.declaration`.
TypeId Checker::through_contract_name(NodeId declaration, NodeId user) {
  const TypeId own = check(declaration);
  if (ast_.kind(declaration) != NodeKind::Function || !is_externally_visible(ast_, declaration))
    return own;
  const NodeId home = ast_.contract_of(declaration);
  if (ast_[home].keyword == Keyword::Library) {
    Type type = types_[meaning(declaration).detail];
    type.calling = Calling::Library;
    return types_.intern(type);
  }
  const bool can_call = inheritance_.derives(ast_.contract_of(user), home) &&
                        ast_[declaration].visibility != Visibility::External;
  if (can_call) return own;
  Type type = types_[own];
  type.calling = Calling::Uncallable;
  type.mutability = ast_[declaration].mutability;
  return types_.intern(type);
}

SmallVector<NodeId> Checker::directives_for(NodeId user, TypeId object) {
  const std::vector<NodeId>& of_file = index_.file_directives[ast_.file_of(user)];
  SmallVector<NodeId> directives(of_file.begin(), of_file.end());
  // Directives are inherited only before 0.7. They come last, so they do no harm later, and a file
  // may rely on them though its pragma also allows 0.7.
  const std::span<const NodeId> own =
      overloads(inheritance_.using_directives(ast_.contract_of(user)));
  directives.insert(directives.end(), own.begin(), own.end());
  const Type& type = types_[object];
  if (type.declaration &&
      (type.is(TypeKind::Struct) || type.is(TypeKind::Enum) || type.is(TypeKind::ValueType))) {
    for (const NodeId directive : index_.file_directives[ast_.file_of(type.declaration)]) {
      if (ast_[directive].has(syntax::Flag::Global)) directives.push_back(directive);
    }
  }
  file_.steps.take(directives.size());
  const auto plain = [&](TypeId id) {
    if (types_[id].is(TypeKind::Slice) || types_[id].is(TypeKind::Function)) id = types_.mobile(id);
    return id == Types::kPayable ? Types::kAddress : types_.located(id, DataLocation::Storage);
  };
  const TypeId wanted = plain(object);
  erase_if(directives, [&](NodeId directive) {
    const NodeId target = ast_.child(directive, 1);
    return target && plain(type_of(target).inner) != wanted;
  });
  return directives;
}

// False if a library that is not known may supply more.
bool Checker::attached_functions(NodeId id, TypeId object, Candidates& out) {
  const TypeKind kind = types_[object].kind;
  if (kind >= TypeKind::Tuple || kind == TypeKind::Unknown) return true;
  const NodeId contract = ast_.contract_of(id);
  bool is_certain = !contract || inheritance_.is_complete(contract);
  for (const NodeId directive : directives_for(id, object)) {
    for (const NodeId entry : ast_.children(ast_.child(directive))) {
      file_.steps.take();
      const NodeId path = ast_.child(entry);
      is_certain = is_certain && !type_of(path).is(TypeKind::Unknown);
      const NodeId target = meaning(path).target;
      if (ast_.kind(target) == NodeKind::Contract) {
        is_certain = is_certain && inheritance_.is_complete(target);
        for (const NodeId found : overloads(inheritance_.members(target, ast_.symbol(id))))
          attach(found, object, out);
      } else if (ast_.symbol(path) == ast_.symbol(id) && ast_[entry].op == syntax::TokenKind::End) {
        attach(target, object, out);
      }
    }
  }
  return is_certain;
}

void Checker::attach(NodeId function, TypeId object, Candidates& out) {
  if (ast_.kind(function) != NodeKind::Function) return;
  Type type = types_[through_contract_name(function, function)];
  const auto parameters = types_.components(type.key);
  if (parameters.empty() || !converts(object, parameters.front())) return;
  type.is_bound = true;
  out.push_back({types_.intern(type), function});
}

}  // namespace solassay::sema
