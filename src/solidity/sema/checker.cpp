#include "solidity/sema/checker.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"

namespace solassay::sema {

Checker::Index::Index(const Ast& ast)
    : file_directives(ast.files().size()), bodies(ast.files().size()) {
  for (const FileId file : ast.files().ids()) {
    const auto add = [&](NodeId id) {
      const NodeKind kind = ast.kind(id);
      if (kind == NodeKind::Function || kind == NodeKind::Modifier) {
        if (const NodeId body = ast.callable(id).body) bodies[file].push_back(body);
      }
      if (kind != NodeKind::Struct && kind != NodeKind::Enum) return;
      std::uint32_t ordinal = 0;
      for (const NodeId field : ast.children(id)) {
        fields.try_emplace(pair_key(id.index, ast.symbol(field).index), field);
        if (kind == NodeKind::Enum) ordinals[field] = ordinal++;
      }
    };
    for (const NodeId item : ast.children(ast.files()[file].root)) {
      add(item);
      if (ast.kind(item) == NodeKind::Using) file_directives[file].push_back(item);
      if (ast.kind(item) == NodeKind::Contract) std::ranges::for_each(ast.members(item), add);
    }
  }
}

Checker::Checker(Program& program, const FileScopes& scopes, const Index& index)
    : program_(program),
      ast_(program.ast()),
      types_(program.types_),
      inheritance_(program.inheritance()),
      index_(index),
      scopes_(scopes) {}

Checker::FileState Checker::check_declarations(FileId file) {
  const syntax::SourceFile& source = ast_.files()[file];
  file_ = {Steps(1'000'000 + (std::size_t{100} * (source.root.index - source.first.index)))};
  NodeId next = source.first;
  for (const NodeId body : index_.bodies[file]) {
    check_nodes(next, ast_.first_descendant(body));
    next = {body.index + 1};
  }
  check_nodes(next, source.root);
  return std::move(file_);
}

Checker::FileState Checker::check_bodies(FileId file, FileState state) {
  file_ = std::move(state);
  first_own_ = ast_.files()[file].first;
  end_of_own_ = ast_.files()[file].root;
  // A file's steps must not depend on which files the thread had before it.
  overloads_.clear();
  for (const NodeId body : index_.bodies[file])
    check_nodes(ast_.first_descendant(body), {body.index + 1});
  return std::move(file_);
}

void Checker::check_nodes(NodeId first, NodeId end) {
  if (file_.is_past_limit) return;
  NodeId id = first;
  try {
    // Children come first, so only a reference to a later declaration makes this recurse.
    for (; id < end; ++id.index) {
      check(id);
      value_of(id);
    }
  } catch (const Steps::Exhausted&) {
    file_.is_past_limit = true;
    file_.diagnostics.push_back(
        {ast_[id].span, syntax::Problem::Limit,
         "this is past the limit on work for one file, some of whose code has no types",
         "shorten the chain of constants or the set of overloads that it uses"});
  }
}

void Checker::report(Span span, syntax::Problem problem, std::string message, std::string remedy) {
  if (file_.diagnostics.size() < limits::kErrorsInFile)
    file_.diagnostics.push_back({span, problem, std::move(message), std::move(remedy)});
}

TypeId Checker::check_anew(NodeId id) {
  // A declaration of a file that was past its limit.
  if (!may_write(id)) return Types::kUnknown;
  const Depth depth(depth_, limits::kNesting + 64);
  meaning(id).type = Types::kUnknown;  // What a cycle finds.
  const NodeId outer = std::exchange(current_, id);
  const TypeId type = compute(id);
  current_ = outer;
  return meaning(id).type = type ? type : Types::kUnknown;
}

TypeId Checker::compute(NodeId id) {
  switch (ast_.kind(id)) {
    case NodeKind::ElementaryType:
    case NodeKind::ArrayType:
    case NodeKind::MappingType:
    case NodeKind::FunctionType:
      return types_.type_name(type_name(id));
    case NodeKind::Identifier:
      return identifier(id);
    case NodeKind::Member:
      return member(id);
    case NodeKind::Index:
    case NodeKind::Slice:
      return subscript(id);
    case NodeKind::Call:
      return call(id);
    case NodeKind::CallOptions:
    case NodeKind::NamedArgument:
      return check(ast_.child(id));
    case NodeKind::New:
      return creation(id);
    case NodeKind::TypeQuery: {
      const TypeId queried = denoted(ast_.child(id));
      return queried == Types::kUnknown
                 ? queried
                 : types_.intern({.kind = TypeKind::TypeQuery, .inner = queried});
    }
    case NodeKind::Unary:
      return unary(id);
    case NodeKind::Delete:
      return Types::kNothing;
    case NodeKind::Binary:
      return binary(id);
    case NodeKind::Assign:
      return type_of(ast_.child(id)).is(TypeKind::Tuple) ? Types::kNothing : check(ast_.child(id));
    case NodeKind::Conditional:
      return common(types_.mobile(check(ast_.child(id, 1))),
                    types_.mobile(check(ast_.child(id, 2))));
    case NodeKind::Tuple:
      return tuple(id);
    case NodeKind::ArrayLiteral:
      return array_literal(id);
    case NodeKind::Number:
      return number(id);
    case NodeKind::String:
      return types_.string_literal(syntax::string_value(ast_.text(id)));
    case NodeKind::Bool:
      return Types::kBool;
    case NodeKind::YulCall:
    case NodeKind::YulName:
      return yul_name(id);
    default:
      return declaration(id);
  }
}

}  // namespace solassay::sema
