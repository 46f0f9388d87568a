#include "solidity/sema/checker.h"

#include <utility>

#include "base/limits.h"

namespace solassay::sema {

Checker::Checker(Program& program, FileScopes& scopes)
    : program_(program),
      ast_(program.ast()),
      types_(program.types_),
      inheritance_(program.inheritance()),
      scopes_(scopes),
      folded_(ast_.size()),
      file_directives_(ast_.files().size()) {}

void Checker::run() {
  for (NodeId id{0}; id.index < ast_.size(); ++id.index) index(id);
  for (const syntax::SourceFile& file : ast_.files()) {
    errors_ = 0;
    steps_ = Steps(1'000'000 + (std::size_t{100} * (file.root.index - file.first.index)));
    NodeId id = file.first;
    try {
      // Children come first, so only a reference to a later declaration makes this recurse.
      for (; id < file.root; ++id.index) {
        check(id);
        value_of(id);
      }
    } catch (const Steps::Exhausted&) {
      program_.diagnostics_.push_back(
          {ast_[id].span, syntax::Problem::Limit,
           "this is past the limit on work for one file, whose remaining code has no types",
           "shorten the chain of constants or the set of overloads that it uses"});
    }
  }
}

void Checker::index(NodeId id) {
  const NodeKind kind = ast_.kind(id);
  if (kind == NodeKind::Using && !ast_.contract_of(id))
    file_directives_[ast_.file_of(id)].push_back(id);
  if (kind != NodeKind::Struct && kind != NodeKind::Enum) return;
  std::uint32_t ordinal = 0;
  for (const NodeId field : ast_.children(id)) {
    fields_.try_emplace(pair_key(id.index, ast_.symbol(field).index), field);
    if (kind == NodeKind::Enum) ordinals_[field] = ordinal++;
  }
}

void Checker::report(Span span, syntax::Problem problem, std::string message, std::string remedy) {
  if (++errors_ > limits::kErrorsInFile) return;
  program_.diagnostics_.push_back({span, problem, std::move(message), std::move(remedy)});
}

TypeId Checker::check(NodeId id) {
  if (!id) return Types::kUnknown;
  if (meaning(id).type) return meaning(id).type;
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
