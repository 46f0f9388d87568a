#include "solidity/ir/lowering.h"

#include <utility>

#include "solidity/syntax/dialects.h"

namespace solassay::ir {

using syntax::Keyword;

Lowering::Lowering(const Program& program, NodeId declaration, NodeId contract, std::size_t most)
    : program_(program),
      ast_(program.ast()),
      types_(program.types()),
      contract_(contract),
      out_(declaration, most) {}

Function Lowering::run() {
  Locals locals;
  scope_ = {.locals = &locals, .function_locals = &locals};
  const NodeId declaration = out_.function().declaration;
  if (ast_[declaration].has(syntax::Flag::Broken)) out_.function().is_exact = false;
  if (ast_.kind(declaration) == NodeKind::Contract) {
    lower_creation(declaration);
  } else {
    lower_function(declaration);
  }
  return out_.finish();
}

void Lowering::take_parameters(std::span<const NodeId> parameters) {
  std::uint32_t index = 0;
  for (const NodeId parameter : parameters) {
    declare(parameter, out_.emit({.op = Op::Parameter,
                                  .type = program_.type_id(parameter),
                                  .node = parameter,
                                  .index = index++}));
  }
}

void Lowering::lower_function(NodeId id) {
  const syntax::Callable parts = ast_.callable(id);
  take_parameters(parts.parameters);
  for (const NodeId result : parts.returns) declare(result, {});
  run_from(id, 0);
  InstList results;
  for (const NodeId result : parts.returns) {
    out_.function().results.push_back(program_.type_id(result));
    results.push_back(out_.get(local(result), id));
  }
  out_.emit({.op = Op::Return, .node = id}, results);
}

// Notes the arguments that the contract gives to the constructors of its bases.
void Lowering::pass_to_bases(NodeId contract, FlatMap<NodeId, NodeId>& arguments) {
  const NodeId constructor = program_.special_function(contract, Keyword::Constructor);
  for (const auto invocations :
       {ast_.children(ast_.child(contract)), ast_.callable(constructor).modifiers}) {
    for (const NodeId invocation : invocations) {
      const auto [path, list] = ast_.parts<2>(invocation);
      if (!ast_.children(list).empty()) arguments.try_emplace(program_.target(path), list);
    }
  }
}

// Arguments are worked out from the most derived contract up. Then, from the most basic one down,
// each contract's variables are set and its constructor runs.
void Lowering::lower_creation(NodeId contract) {
  const std::vector<NodeId> order = program_.inheritance().linearisation(contract);
  FlatMap<NodeId, NodeId> arguments;
  for (const NodeId base : order) {
    pass_to_bases(base, arguments);
    const auto parameters =
        ast_.callable(program_.special_function(base, Keyword::Constructor)).parameters;
    scope_.is_checked = ast_.version(base).since(8);
    if (base == contract) {
      take_parameters(parameters);
    } else {
      bind(parameters, ast_.children(arguments[base]), *scope_.locals);
    }
  }
  for (std::size_t i = order.size(); i-- > 0;) {
    scope_.is_checked = ast_.version(order[i]).since(8);
    for (const NodeId member : ast_.members(order[i])) {
      const NodeId initial =
          ast_.kind(member) == NodeKind::Variable ? ast_.child(member, 1) : NodeId{};
      if (!initial || ast_[member].mutability == sema::Mutability::Constant) continue;
      out_.note_step(ast_[member].span);
      const InstId given = value(initial);
      const InstId state = out_.emit({.op = Op::State,
                                      .type = program_.type_id(member),
                                      .node = member,
                                      .declaration = member});
      write({.place = state}, given, member);
    }
    if (const NodeId constructor = program_.special_function(order[i], Keyword::Constructor))
      run_from(constructor, 0);
  }
  out_.emit({.op = Op::Return, .node = contract});
}

void Lowering::bind(std::span<const NodeId> parameters, std::span<const NodeId> arguments,
                    Locals& into) {
  InstList given;
  for (const NodeId argument : arguments) given.push_back(value(argument));
  Locals* const outer = std::exchange(scope_.locals, &into);
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    declare(parameters[i],
            i < given.size() ? given[i] : unknown(parameters[i], program_.type_id(parameters[i])));
  }
  scope_.locals = outer;
}

// Runs the function's modifiers from that one on, and inside them its body.
void Lowering::run_from(NodeId function, std::size_t modifier) {
  const sema::Depth depth(depth_, kMostLoweringDepth);
  const syntax::Callable parts = ast_.callable(function);
  const Scope outer = scope_;
  scope_ = {.locals = outer.function_locals,
            .function_locals = outer.function_locals,
            .function = function,
            .is_checked = ast_.version(function).since(8)};
  NodeId used;
  for (; modifier < parts.modifiers.size() && !used; ++modifier) {
    const NodeId invocation = parts.modifiers[modifier];
    used = program_.target(ast_.child(invocation));
    if (ast_.kind(used) == NodeKind::Modifier &&
        ast_.kind(ast_.child(invocation)) == NodeKind::Identifier)
      used = program_.dispatch(contract_, used);
    if (ast_.kind(used) == NodeKind::Modifier && ast_.callable(used).body) continue;
    // A modifier whose code is not known may check or do anything.
    if (ast_.kind(used) != NodeKind::Contract) {
      out_.note_step(ast_[invocation].span);
      out_.emit({.op = Op::CallValue, .node = invocation},
                {unknown(ast_.child(invocation), Types::kUnknown)});
    }
    used = {};
  }
  Scope inner = scope_;
  Locals locals;
  if (used) {
    const NodeId invocation = parts.modifiers[modifier - 1];
    if (ast_[used].has(syntax::Flag::Broken)) out_.function().is_exact = false;
    out_.note_step(ast_[invocation].span);
    bind(ast_.callable(used).parameters, ast_.children(ast_.child(invocation, 1)), locals);
    inner.locals = &locals;
    inner.next_modifier = modifier;
  } else {
    inner.returns = parts.returns;
  }
  run_body(used ? ast_.callable(used).body : parts.body, inner);
  scope_ = outer;
}

void Lowering::run_body(NodeId body, Scope scope) {
  if (!body) return;
  const syntax::Version version = ast_.version(body);
  scope.is_checked = version.since(8);
  scope.on_return = out_.label();
  scope_ = scope;
  if (ast_.kind(body) == NodeKind::YulBlock) {
    yul_statement(body);
  } else {
    for (NodeId id = syntax::has_block_scopes(ast_, ast_.file_of(body))
                         ? body
                         : ast_.first_descendant(body);
         id < body; ++id.index) {
      if (ast_.kind(id) == NodeKind::Variable && ast_.kind(ast_.owner(id)) == NodeKind::Declaration)
        declare(id, {});
    }
    statement(body);
  }
  out_.place(scope.on_return, body);
}

VariableId Lowering::declare(NodeId variable, InstId value) {
  const TypeId type = program_.type_id(variable);
  const VariableId id = (*scope_.locals)[variable] = out_.declare(type, variable);
  out_.set(id, value ? coerce(value, type, variable) : zero(variable, type), variable);
  return id;
}

VariableId Lowering::local(NodeId declaration) const {
  const auto found = scope_.locals->find(declaration);
  return found == scope_.locals->end() ? VariableId{} : found->second;
}

InstId Lowering::coerce(InstId value, TypeId type, NodeId node) {
  Inst inst = out_[value];
  if (inst.type == type) return value;
  const sema::Type& wanted = types_[type];
  if (inst.op == Op::Constant && types_[inst.type].is(TypeKind::Rational) &&
      types_[inst.number].fits(wanted.bits, wanted.is_signed)) {
    inst.type = type;
    return out_.emit(inst);
  }
  return out_.emit({.op = Op::Convert, .type = type, .node = node}, {value});
}

InstId Lowering::extract(InstId tuple, std::size_t position, NodeId node) {
  const auto components = types_.components(out_[tuple].type);
  if (position >= components.size() || !components[position]) {
    return out_.emit({.op = Op::Convert, .type = Types::kUnknown, .node = node}, {tuple});
  }
  if (out_[tuple].op == Op::Tuple) return out_.function().operand(tuple, position);
  return out_.emit({.op = Op::Extract,
                    .type = components[position],
                    .node = node,
                    .index = static_cast<std::uint32_t>(position)},
                   {tuple});
}

InstList Lowering::spread(InstId value, std::span<const NodeId> targets, NodeId node) {
  const std::size_t count = types_.components(out_[value].type).size();
  if (targets.size() == 1 && count == 0) return {value};
  // In 0.4, a gap at the front stands for all the values that are left over.
  const bool aligns_right =
      !targets.empty() && !targets.front() && targets.back() && count > targets.size();
  const std::size_t skipped = aligns_right ? count - targets.size() : 0;
  InstList parts(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (targets[i]) parts[i] = extract(value, skipped + i, node);
  }
  return parts;
}

}  // namespace solassay::ir
