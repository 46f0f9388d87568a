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
  const N kind = ast_.kind(id);
  if (kind == N::Using && !ast_.contract_of(id)) file_directives_[ast_.file_of(id)].push_back(id);
  if (kind != N::Struct && kind != N::Enum) return;
  std::uint32_t ordinal = 0;
  for (const NodeId field : ast_.children(id)) {
    fields_.try_emplace(pair_key(id.index, ast_.symbol(field).index), field);
    if (kind == N::Enum) ordinals_[field] = ordinal++;
  }
}

void Checker::report(syntax::Span span, syntax::Problem problem, std::string message,
                     std::string remedy) {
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
    case N::ElementaryType:
    case N::ArrayType:
    case N::MappingType:
    case N::FunctionType:
      return types_.type_name(type_name(id));
    case N::Identifier:
      return identifier(id);
    case N::Member:
      return member(id);
    case N::Index:
    case N::Slice:
      return subscript(id);
    case N::Call:
      return call(id);
    case N::CallOptions:
    case N::NamedArgument:
      return check(ast_.child(id));
    case N::New:
      return creation(id);
    case N::TypeQuery: {
      const TypeId queried = denoted(ast_.child(id));
      return queried == Types::kUnknown ? queried
                                        : types_.intern({.kind = K::TypeQuery, .inner = queried});
    }
    case N::Unary:
      return unary(id);
    case N::Delete:
      return Types::kNothing;
    case N::Binary:
      return binary(id);
    case N::Assign:
      return type_of(ast_.child(id)).is(K::Tuple) ? Types::kNothing : check(ast_.child(id));
    case N::Conditional:
      return common(types_.mobile(check(ast_.child(id, 1))),
                    types_.mobile(check(ast_.child(id, 2))));
    case N::Tuple:
      return tuple(id);
    case N::ArrayLiteral:
      return array_literal(id);
    case N::Number:
      return number(id);
    case N::String:
      return types_.string_literal(syntax::string_value(ast_.text(id)));
    case N::Bool:
      return Types::kBool;
    case N::YulCall:
    case N::YulName:
      return yul_name(id);
    default:
      return declaration(id);
  }
}

}  // namespace solassay::sema
