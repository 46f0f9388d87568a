#include <algorithm>
#include <utility>

#include "solidity/ir/lowering.h"

namespace solassay::ir {
namespace {

template <class Value, std::size_t Count>
Value find_or(const std::array<std::pair<std::string_view, Value>, Count>& table,
              std::string_view name, Value absent) {
  const auto found = std::ranges::find(table, name, &std::pair<std::string_view, Value>::first);
  return found == table.end() ? absent : found->second;
}

// Division is left out: by zero, it gives zero here and reverts in Solidity.
constexpr auto kOperators =
    std::to_array<std::pair<std::string_view, TokenKind>>({{"add", TokenKind::Plus},
                                                           {"sub", TokenKind::Minus},
                                                           {"mul", TokenKind::Star},
                                                           {"exp", TokenKind::StarStar},
                                                           {"and", TokenKind::Amp},
                                                           {"or", TokenKind::Pipe},
                                                           {"xor", TokenKind::Caret},
                                                           {"shl", TokenKind::LessLess},
                                                           {"shr", TokenKind::GreaterGreater},
                                                           {"eq", TokenKind::EqualEqual},
                                                           {"lt", TokenKind::Less},
                                                           {"gt", TokenKind::Greater}});

constexpr auto kBuiltins =
    std::to_array<std::pair<std::string_view, Builtin>>({{"caller", Builtin::Sender},
                                                         {"callvalue", Builtin::Value},
                                                         {"origin", Builtin::Origin},
                                                         {"address", Builtin::This},
                                                         {"gas", Builtin::Gas},
                                                         {"gasprice", Builtin::GasPrice},
                                                         {"timestamp", Builtin::Timestamp},
                                                         {"number", Builtin::BlockNumber},
                                                         {"coinbase", Builtin::Coinbase},
                                                         {"difficulty", Builtin::Difficulty},
                                                         {"prevrandao", Builtin::Prevrandao},
                                                         {"gaslimit", Builtin::GasLimit},
                                                         {"chainid", Builtin::ChainId},
                                                         {"basefee", Builtin::BaseFee},
                                                         {"blobbasefee", Builtin::BlobBaseFee},
                                                         {"slotnum", Builtin::SlotNumber},
                                                         {"blockhash", Builtin::Blockhash},
                                                         {"blobhash", Builtin::Blobhash},
                                                         {"balance", Builtin::Balance},
                                                         {"extcodehash", Builtin::CodeHash},
                                                         {"addmod", Builtin::Addmod},
                                                         {"mulmod", Builtin::Mulmod}});

constexpr auto kCalls = std::to_array<std::pair<std::string_view, ExternalKind>>(
    {{"call", ExternalKind::Call},
     {"callcode", ExternalKind::CallCode},
     {"delegatecall", ExternalKind::DelegateCall},
     {"staticcall", ExternalKind::StaticCall},
     {"create", ExternalKind::Create},
     {"create2", ExternalKind::Create}});

// One that keeps its operands as they are written.
Inst plain_instruction(std::string_view name, std::size_t operands) {
  Inst inst{.op = Op::Assembly, .builtin = find_or(kBuiltins, name, Builtin::None)};
  if (inst.builtin != Builtin::None) inst.op = operands == 0 ? Op::Environment : Op::Apply;
  if (name.starts_with("log")) inst.op = Op::Emit;
  if (name == "return" || name == "stop" || name == "selfdestruct" || name == "suicide")
    inst.op = Op::Halt;
  if (name == "selfdestruct" || name == "suicide") inst.builtin = Builtin::Selfdestruct;
  if (name == "revert" || name == "invalid") {
    inst.op = Op::Revert;
    inst.builtin = name == "revert" ? Builtin::Revert : Builtin::Assert;
  }
  return inst;
}

}  // namespace

void Lowering::yul_statement(NodeId id) {
  const sema::Depth depth(depth_, kMostLoweringDepth);
  const auto [first, second, third, fourth] = ast_.parts<4>(id);
  switch (ast_.kind(id)) {
    case NodeKind::YulBlock:
      for (const NodeId inner : ast_.children(id)) yul_statement(inner);
      return;
    case NodeKind::YulIf:
      if_statement(id);
      return;
    case NodeKind::YulSwitch:
      yul_switch(id);
      return;
    case NodeKind::YulFor:
      yul_statement(first);
      loop(id, second, fourth, third);
      return;
    case NodeKind::Break:
    case NodeKind::Continue:
      simple_statement(id);
      return;
    case NodeKind::YulFunction:
    case NodeKind::YulLabel:
      return;
    default:
      break;
  }
  out_.note_step(ast_[id].span);
  if (ast_.kind(id) == NodeKind::YulLeave) {
    out_.jump(scope_.on_return, id);
    return;
  }
  if (ast_.kind(id) != NodeKind::YulLet && ast_.kind(id) != NodeKind::YulAssign) {
    yul_value(id);
    return;
  }
  const auto targets = ast_.children(first);
  const InstList given = second ? spread(yul_value(second), targets, id) : InstList(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (ast_.kind(id) == NodeKind::YulLet) {
      declare(targets[i], given[i]);
    } else {
      yul_assign(targets[i],
                 given[i] ? coerce(given[i], Types::kWord, id) : unknown(id, Types::kWord));
    }
  }
}

void Lowering::yul_switch(NodeId id) {
  out_.note_step(ast_[ast_.child(id)].span);
  const InstId tested = yul_word(ast_.child(id));
  const Label after = out_.label();
  for (const NodeId branch : ast_.children(id).subspan(1)) {
    const auto [literal, body] = ast_.parts<2>(branch);
    const Label taken = out_.label();
    const Label other = out_.label();
    if (literal) {
      out_.branch(
          arithmetic(TokenKind::EqualEqual, tested, yul_word(literal), Types::kWord, literal),
          taken, other, literal);
    }
    out_.place(taken, branch);
    yul_statement(body);
    out_.jump(after, branch);
    out_.place(other, branch);
  }
  out_.place(after, id);
}

void Lowering::yul_assign(NodeId name, InstId word) {
  const NodeId declaration = program_.target(name);
  const VariableId variable = local(declaration);
  if (!variable) return;
  const TypeId type = out_.type_of(variable);
  if (ast_.symbol(declaration) != ast_.symbol(name)) {
    word = ast_.yul_suffix(name) == "slot"
               ? out_.emit({.op = Op::AtSlot, .type = type, .node = name}, {word})
               : out_.emit({.op = Op::Assembly, .type = type, .node = name},
                           {out_.get(variable, name), word});
  }
  write({.variable = variable}, word, name);
}

InstId Lowering::yul_value(NodeId id) {
  const sema::Depth depth(depth_, kMostLoweringDepth);
  if (ast_.kind(id) != NodeKind::YulCall && ast_.kind(id) != NodeKind::YulName) return value(id);
  const NodeId declaration = program_.target(id);
  if (ast_.kind(id) == NodeKind::YulName && declaration) return yul_name(id);
  const auto written = ast_.children(id);
  InstList operands(written.size());
  // Yul works out arguments from right to left.
  for (std::size_t i = written.size(); i-- > 0;) operands[i] = yul_word(written[i]);
  if (!declaration) return yul_instruction(id, operands);
  operands.resize(ast_.callable(declaration).parameters.size());
  for (InstId& operand : operands) operand = operand ? operand : unknown(id, Types::kWord);
  return out_.emit(
      {.op = Op::Call, .type = program_.type_id(id), .node = id, .declaration = declaration},
      operands);
}

InstId Lowering::yul_name(NodeId id) {
  const NodeId declaration = program_.target(id);
  Inst inst{.op = Op::Named,
            .type = program_.type_id(declaration),
            .node = id,
            .declaration = declaration,
            .number = program_[declaration].value};
  if (inst.number) inst.op = Op::Constant;
  if (ast_.is_state_variable(declaration) &&
      ast_[declaration].mutability != sema::Mutability::Constant)
    inst.op = Op::State;
  const VariableId variable = local(declaration);
  const InstId named = variable ? out_.get(variable, id) : out_.emit(inst);
  if (ast_.symbol(declaration) == ast_.symbol(id))
    return inst.op == Op::State ? load(named, id) : named;
  const std::string_view suffix = ast_.yul_suffix(id);
  if (suffix == "length")
    return load(out_.emit({.op = Op::Length, .type = Types::kWord, .node = id}, {named}), id);
  return out_.emit(
      {.op = suffix == "slot" ? Op::SlotOf : Op::Assembly, .type = Types::kWord, .node = id},
      {named});
}

InstId Lowering::yul_instruction(NodeId id, std::span<const InstId> operands) {
  const std::string_view name = ast_.name(id);
  if (const TokenKind op = find_or(kOperators, name, TokenKind::End);
      op != TokenKind::End && operands.size() == 2) {
    const bool is_shift = name.starts_with("sh");
    const bool was_checked = std::exchange(scope_.is_checked, false);
    const InstId result =
        arithmetic(op, operands[is_shift ? 1 : 0], operands[is_shift ? 0 : 1], Types::kWord, id);
    scope_.is_checked = was_checked;
    return result;
  }
  if (operands.size() == 1 && name == "iszero") {
    return arithmetic(TokenKind::EqualEqual, operands[0], zero(id, Types::kWord), Types::kWord, id);
  }
  if (operands.size() == 1 && name == "not") {
    return out_.emit({.op = Op::Unary, .token = TokenKind::Tilde, .type = Types::kWord, .node = id},
                     operands);
  }
  const bool loads = operands.size() == 1 && (name == "sload" || name == "tload");
  if (loads || (operands.size() == 2 && (name == "sstore" || name == "tstore"))) {
    const InstId slot = out_.emit(
        {.op = Op::AtSlot, .is_transient = name[0] == 't', .type = Types::kWord, .node = id},
        {operands[0]});
    return loads ? load(slot, id) : write({.place = slot}, operands[1], id);
  }
  if (name == "selfbalance") {
    const InstId self = out_.emit(
        {.op = Op::Environment, .builtin = Builtin::This, .type = Types::kWord, .node = id});
    return out_.emit(
        {.op = Op::Apply, .builtin = Builtin::Balance, .type = Types::kWord, .node = id}, {self});
  }
  if (find_or(kCalls, name, ExternalKind::Function) != ExternalKind::Function)
    return yul_external(id, operands);
  // Before 0.5, an instruction could take its arguments from the stack.
  const bool uses_stack = operands.empty() && (name == "sstore" || name == "sload");
  if (name.starts_with("jump") || uses_stack) out_.function().is_exact = false;
  Inst inst = plain_instruction(name, operands.size());
  inst.type = program_.type_id(id);
  inst.node = id;
  return out_.emit(inst, operands);
}

InstId Lowering::yul_external(NodeId id, std::span<const InstId> operands) {
  const ExternalKind kind = find_or(kCalls, ast_.name(id), ExternalKind::Call);
  const auto at = [&](std::size_t i) {
    return i < operands.size() ? operands[i] : unknown(id, Types::kWord);
  };
  const bool has_value = kind == ExternalKind::Call || kind == ExternalKind::CallCode;
  const std::size_t data = has_value ? 3 : 2;
  const Inst inst{.op = Op::External,
                  .external = kind,
                  .is_static = kind == ExternalKind::StaticCall,
                  .type = Types::kWord,
                  .node = id};
  if (kind == ExternalKind::Create)
    return out_.emit(inst, {operands.size() > 3 ? at(3) : InstId{}, at(0), {}, at(1), at(2)});
  return out_.emit(inst, {at(1), has_value ? at(2) : InstId{}, at(0), at(data), at(data + 1),
                          at(data + 2), at(data + 3)});
}

}  // namespace solassay::ir
