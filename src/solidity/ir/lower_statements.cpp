#include <utility>

#include "solidity/ir/lowering.h"
#include "solidity/syntax/dialects.h"

namespace solassay::ir {

void Lowering::statement(NodeId id) {
  if (!id) return;
  const sema::Depth depth(depth_, kMostLoweringDepth);
  switch (ast_.kind(id)) {
    case NodeKind::Block: {
      const bool was_checked = scope_.is_checked;
      scope_.is_checked = was_checked && !ast_[id].has(syntax::Flag::Unchecked);
      for (const NodeId inner : ast_.children(id)) statement(inner);
      scope_.is_checked = was_checked;
      return;
    }
    case NodeKind::If:
      if_statement(id);
      return;
    case NodeKind::While:
      loop(id, ast_.child(id, 0), ast_.child(id, 1), {});
      return;
    case NodeKind::DoWhile:
      loop(id, ast_.child(id, 1), ast_.child(id, 0), {});
      return;
    case NodeKind::For:
      statement(ast_.child(id, 0));
      loop(id, ast_.child(id, 1), ast_.child(id, 3), ast_.child(id, 2));
      return;
    case NodeKind::Try:
      try_statement(id);
      return;
    case NodeKind::Placeholder:
      run_from(scope_.function, scope_.next_modifier);
      return;
    case NodeKind::Assembly:
      yul_statement(ast_.child(id));
      return;
    default:
      simple_statement(id);
      return;
  }
}

void Lowering::simple_statement(NodeId id) {
  out_.note_step(ast_[id].span);
  switch (ast_.kind(id)) {
    case NodeKind::Declaration:
      declaration(id);
      return;
    case NodeKind::Break:
    case NodeKind::Continue:
      if (const Label to = ast_.kind(id) == NodeKind::Break ? scope_.on_break : scope_.on_continue)
        out_.jump(to, id);
      return;
    case NodeKind::Return:
      return_statement(id);
      return;
    case NodeKind::Throw:
    case NodeKind::Revert:
      revert(id, Builtin::Revert, ast_.child(id));
      return;
    case NodeKind::Invalid:
      out_.emit({.op = Op::CallValue, .node = id}, {unknown(id, Types::kUnknown)});
      return;
    default:
      value(ast_.child(id));
  }
}

void Lowering::declaration(NodeId id) {
  const auto variables = ast_.children(ast_.child(id));
  const NodeId initial = ast_.child(id, 1);
  const InstList given =
      initial ? spread(value(initial), variables, id) : InstList(variables.size());
  const bool is_hoisted = !syntax::has_block_scopes(ast_, ast_.file_of(id));
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (!variables[i]) continue;
    if (!is_hoisted) {
      declare(variables[i], given[i]);
    } else if (given[i]) {
      write({.variable = local(variables[i])}, given[i], variables[i]);
    }
  }
}

// `&&`, `||` and `!` become branches, so that each edge has one plain condition.
void Lowering::test(NodeId condition, Label yes, Label no) {
  const sema::Depth depth(depth_, kMostLoweringDepth);
  const NodeId id = ast_.unwrapped(condition);
  const TokenKind op = ast_[id].op;
  if (const NumberId known = program_[id].value) {
    out_.jump(types_[known].sign() != 0 ? yes : no, id);
    return;
  }
  if (ast_.kind(id) == NodeKind::Unary && op == TokenKind::Bang) {
    test(ast_.child(id), no, yes);
    return;
  }
  if (ast_.kind(id) == NodeKind::Binary && (op == TokenKind::AmpAmp || op == TokenKind::PipePipe)) {
    const Label second = out_.label();
    test(ast_.child(id, 0), op == TokenKind::AmpAmp ? second : yes,
         op == TokenKind::AmpAmp ? no : second);
    out_.place(second, id);
    test(ast_.child(id, 1), yes, no);
    return;
  }
  const bool is_yul = ast_.kind(ast_.parent(id)) >= NodeKind::YulBlock;
  out_.branch(coerce(is_yul ? yul_value(id) : value(id), Types::kBool, id), yes, no, id);
}

void Lowering::if_statement(NodeId id) {
  const auto [condition, then, otherwise] = ast_.parts<3>(id);
  const Label yes = out_.label();
  const Label after = out_.label();
  const Label no = otherwise ? out_.label() : after;
  out_.note_step(ast_[condition].span);
  test(condition, yes, no);
  out_.place(yes, id);
  if (ast_.kind(id) == NodeKind::YulIf) {
    yul_statement(then);
  } else {
    statement(then);
  }
  if (otherwise) {
    out_.jump(after, id);
    out_.place(no, id);
    statement(otherwise);
  }
  out_.place(after, id);
}

void Lowering::loop(NodeId id, NodeId tested, NodeId body, NodeId step) {
  const Label top = out_.label();
  const Label next = out_.label();
  const Label after = out_.label();
  const bool is_yul = ast_.kind(id) == NodeKind::YulFor;
  const bool tests_last = ast_.kind(id) == NodeKind::DoWhile;
  out_.place_loop(top, id);
  if (tested && !tests_last) {
    const Label inside = out_.label();
    out_.note_step(ast_[tested].span);
    test(tested, inside, after);
    out_.place(inside, id);
  }
  const Scope outer = scope_;
  scope_.on_break = after;
  scope_.on_continue = next;
  is_yul ? yul_statement(body) : statement(body);
  scope_ = outer;
  out_.place(next, id);
  if (is_yul) {
    yul_statement(step);
  } else if (step) {
    out_.note_step(ast_[step].span);
    value(step);
  }
  if (tests_last) {
    out_.note_step(ast_[tested].span);
    test(tested, top, after);
  }
  out_.jump(top, id);
  out_.place(after, id);
}

void Lowering::return_statement(NodeId id) {
  if (const NodeId returned = ast_.child(id)) {
    const InstList given = spread(value(returned), scope_.returns, id);
    for (std::size_t i = 0; i < given.size(); ++i)
      write({.variable = local(scope_.returns[i])}, given[i], id);
  }
  out_.jump(scope_.on_return, id);
}

void Lowering::try_statement(NodeId id) {
  const auto parts = ast_.children(id);
  out_.note_step(ast_[parts.front()].span);
  const InstId result = value(parts.front());
  const Label after = out_.label();
  for (const NodeId clause : parts.subspan(1)) {
    const auto variables = ast_.children(ast_.child(clause));
    const bool is_success = clause == parts[1];
    const Label taken = out_.label();
    const Label other = out_.label();
    // Solidity picks a named clause before the one that takes any error, wherever that stands.
    if (is_success || ast_.symbol(clause) || clause != parts.back()) {
      const InstId condition =
          is_success ? out_.emit({.op = Op::Succeeded, .type = Types::kBool, .node = id}, {result})
                     : unknown(clause, Types::kBool);
      out_.branch(condition, taken, other, clause);
    }
    out_.place(taken, clause);
    const InstList given = is_success ? spread(result, variables, clause) : InstList();
    for (std::size_t i = 0; i < variables.size(); ++i) {
      declare(variables[i],
              is_success ? given[i] : unknown(variables[i], program_.type_id(variables[i])));
    }
    statement(ast_.child(clause, 1));
    out_.jump(after, clause);
    out_.place(other, clause);
  }
  out_.emit({.op = Op::Revert, .builtin = Builtin::Revert, .node = id});
  out_.place(after, id);
}

void Lowering::revert(NodeId node, Builtin cause, NodeId reason) {
  Inst inst{.op = Op::Revert, .builtin = cause, .node = node};
  InstList given;
  const sema::Type& error = program_.type(ast_.child(reason));
  if (ast_.kind(reason) == NodeKind::Call && error.is(TypeKind::Function) &&
      error.calling == sema::Calling::Error) {
    inst.declaration = error.declaration;
    given = arguments(reason, error);
  } else if (reason) {
    given = {value(reason)};
  }
  out_.emit(inst, given);
}

}  // namespace solassay::ir
