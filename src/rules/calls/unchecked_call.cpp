#include <algorithm>

#include "analysis/interfaces/message.h"
#include "rules/file.h"

namespace solassay::rules::unchecked_call {
namespace {

using ir::Function;
using ir::InstId;

enum class ResultUse : std::uint8_t { Dropped, Returned, Used };

// Follows a call's flag through one function. To log a failure is not to handle it.
ResultUse use_of(const Function& code, InstId call) {
  Table<InstId, bool> carries(code.insts.size());
  carries[call] = true;
  ResultUse use = ResultUse::Dropped;
  for (bool changed = true; std::exchange(changed, false);) {
    for (const InstId id : code.insts.ids()) {
      const ir::Inst& inst = code.insts[id];
      if (carries[id] || !std::ranges::any_of(code.operands(id), [&](InstId operand) {
            return operand && carries[operand];
          }))
        continue;
      if (inst.op == Op::Emit ||
          (inst.op == Op::Assembly && inst.type == sema::Types::kNothing &&
           inst.operand_count == 1) ||
          (inst.op == Op::Extract && inst.index > 0 && code.operand(id) == call))
        continue;
      if (inst.op == Op::Return) {
        use = ResultUse::Returned;
      } else if (inst.op >= Op::Phi && inst.op <= Op::Extract) {
        carries[id] = changed = true;
      } else {
        return ResultUse::Used;
      }
    }
  }
  return use;
}

bool can_say_false(const File& file, NodeId function) {
  const NodeId body = file.ast.callable(function).body;
  return !body || Subtree(file.ast, body).any([&](NodeId id) {
    return file.ast.kind(id) == NodeKind::Return &&
           (!file.ast.child(id) || file.program[file.ast.child(id)].value != sema::Types::kOne);
  });
}

// Wrapped ether reverts where it fails. It is known by the two functions that wrap and unwrap.
bool is_wrapped_ether(const File& file, NodeId receiver) {
  while (file.ast.kind(receiver) == NodeKind::Call &&
         file.program.type(file.ast.child(receiver)).is(TypeKind::TypeName))
    receiver = file.ast.child(receiver, 1);
  if (!file.program.type(receiver).is(TypeKind::Contract)) return false;
  const std::vector<NodeId> members =
      file.program.external_members(file.program.type(receiver).declaration);
  const auto has = [&](std::string_view name, std::size_t parameters, Mutability mutability) {
    return std::ranges::any_of(members, [&](NodeId id) {
      return file.ast.kind(id) == NodeKind::Function && file.ast.name(id) == name &&
             file.ast[id].mutability == mutability &&
             file.ast.callable(id).parameters.size() == parameters;
    });
  };
  return has("deposit", 0, Mutability::Payable) && has("withdraw", 1, Mutability::NonPayable);
}

bool is_token_call(const File& file, const ir::Inst& inst) {
  if (inst.external != ExternalKind::Function || inst.type != sema::Types::kBool ||
      file.ast.kind(inst.declaration) != NodeKind::Function)
    return false;
  const std::string_view name = file.ast.name(inst.declaration);
  if (name != "transfer" && name != "transferFrom") return false;
  const NodeId receiver = file.ast.child(file.ast.child(inst.node));
  // Any address can be cast to a type, or given as an argument of it.
  const bool is_declared = file.ast.kind(receiver) == NodeKind::Call
                               ? !file.program.type(file.ast.child(receiver)).is(TypeKind::TypeName)
                               : file.ast.is_state_variable(file.program.target(receiver));
  const std::vector<Implementation> known =
      is_declared ? file.protocol.implementers.of_call(inst.node) : std::vector<Implementation>();
  if (known.empty())
    return can_say_false(file, inst.declaration) && !is_wrapped_ether(file, receiver);
  return std::ranges::any_of(
      known, [&](const Implementation& one) { return can_say_false(file, one.function); });
}

// Whether the instruction gives a flag that says whether a call failed.
bool gives_flag(const File& file, const ir::Inst& inst, int depth) {
  if (inst.op == Op::External) return is_low_level(inst) || is_token_call(file, inst);
  const sema::Types& types = file.program.types();
  const auto results = types.components(inst.type);
  if (inst.op != Op::Call || depth == 0 ||
      (results.empty() ? inst.type : results.front()) != sema::Types::kBool)
    return false;
  const NodeId contract = file.ast.contract_of(inst.node);
  const Function* callee = file.module.function(file.module.callee(inst, contract), contract);
  if (callee == nullptr || callee->insts.size() > 500) return false;
  InstId id{0};
  while (id.index < callee->insts.size() && (!gives_flag(file, callee->insts[id], depth - 1) ||
                                             use_of(*callee, id) != ResultUse::Returned))
    ++id.index;
  return id.index < callee->insts.size();
}

// It spares lowering the many functions that make no such call.
bool may_drop_flag(const File& file, NodeId body) {
  const auto gives_bool = [&](NodeId id) {
    if (file.ast.kind(id) == NodeKind::YulCall || file.ast.kind(id) == NodeKind::Invocation)
      return file.ast.kind(id) == NodeKind::Invocation || contains(file.ast.name(id), "call");
    if (file.ast.kind(id) != NodeKind::Call ||
        file.program.type(file.ast.child(id)).mutability == Mutability::Pure)
      return false;
    const auto results = file.program.types().components(file.program.type_id(id));
    return (results.empty() ? file.program.type_id(id) : results.front()) == sema::Types::kBool;
  };
  return file.ast.kind(body) == NodeKind::Contract || Subtree(file.ast, body).any(gives_bool);
}

// `abi.decode` reverts on the empty answer of a question that failed.
bool decodes_answer(const Function& code, InstId call) {
  const auto is_answer = [&](InstId id) {
    return id && code.insts[id].op == Op::Extract && code.operand(id) == call;
  };
  for (const InstId id : code.insts.ids()) {
    if (code.insts[id].builtin == Builtin::Decode && is_answer(code.operand(id)))
      return code.insts[call].is_static;
  }
  return false;
}

// Whether the function reads a token's balance before the call and after it, and goes by the two.
// A transfer that fails then shows as nothing received.
bool measures_outcome(const File& file, const Function& code, InstId call) {
  const auto token_of = [&](InstId id) {
    InstId target = code.operand(id);
    while (target && (code.insts[target].op == Op::Convert || code.insts[target].op == Op::Load))
      target = code.operand(target);
    return std::pair(target && code.insts[target].op == Op::State ? InstId{} : target,
                     target ? code.insts[target].declaration : NodeId{});
  };
  bool is_read_before = false;
  for (const InstId id : code.insts.ids()) {
    const ir::Inst& inst = code.insts[id];
    const Standard* standard = inst.op == Op::External && inst.declaration
                                   ? standard_named(file.ast.name(inst.declaration), 1)
                                   : nullptr;
    if (standard == nullptr || standard->kind != Standard::Kind::Balance ||
        code.insts[call].op != Op::External || token_of(id) != token_of(call) ||
        use_of(code, id) == ResultUse::Dropped)
      continue;
    if (id > call && is_read_before) return true;
    is_read_before = is_read_before || id < call;
  }
  return false;
}

// What the caller pays for goes ahead, in whichever function books it.
bool takes_payment(const File& file, const Function& code, InstId call) {
  const ir::Inst& inst = code.insts[call];
  const InstId payer =
      inst.op == Op::External && !is_low_level(inst) ? code.operand(call, 3) : InstId{};
  const NodeId function = function_around(file.ast, inst.node);
  return payer && code.insts[payer].builtin == Builtin::Sender &&
         file.ast.name(inst.declaration) == "transferFrom" && function &&
         !sema::is_externally_visible(file.ast, function);
}

// A token refuses the contract's own transfer only when the contract is short of it, and no caller
// gains by that. One that refuses to take a caller's tokens leaves that caller with free credit.
bool pays_out_tokens(const File& file, const ir::Inst& call) {
  return call.op == Op::External && !is_low_level(call) &&
         file.ast.name(call.declaration) == "transfer";
}

std::string_view form_of(const ir::Inst& call) {
  if (call.op != Op::External) return "helper";
  if (call.external == ExternalKind::Send) return "send";
  return is_low_level(call) ? "low-level" : "token";
}

void check(const File& file, Findings& out) {
  for (const NodeId body : ir::bodies_in(file.program, file.ast.file_of(file.source.root))) {
    const Function* code = may_drop_flag(file, body)
                               ? file.module.function(body, file.ast.contract_of(body))
                               : nullptr;
    if (code == nullptr) continue;
    const bool keeps_books = std::ranges::any_of(code->insts, [](const ir::Inst& inst) {
      return inst.op == Op::Store || inst.op == Op::Delete;
    });
    for (const InstId id : code->insts.ids()) {
      const ir::Inst& inst = code->insts[id];
      if (!gives_flag(file, inst, 3) || use_of(*code, id) != ResultUse::Dropped) continue;
      // The precompiled contract that copies memory fails only with the whole call.
      const ir::Inst& target = code->insts[inst.op == Op::External ? code->operand(id) : id];
      if (target.op == Op::Constant && target.number &&
          file.program.types()[target.number] == Number(4))
        continue;
      const bool is_direct = inst.op == Op::External && is_low_level(inst) &&
                             file.ast.kind(inst.node) == NodeKind::Call;
      out.at(inst.node, fmt::format("nothing checks whether {} failed", out.code(inst.node)))
          .in_form(form_of(inst))
          .lower_to(Severity::Low,
                    (!is_direct && !keeps_books && !takes_payment(file, *code, id)) ||
                        decodes_answer(*code, id) || pays_out_tokens(file, inst) ||
                        measures_outcome(file, *code, id));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unchecked-call",
    .defect = "3A",
    .severity = Severity::Medium,
    .title = "The result of a call is ignored",
    .why =
        "`call`, `send` and `delegatecall` give `false` where others revert, and so do some "
        "tokens. The function then goes on as if the payment was made.",
    .fix = "Require the result, or handle the failure.",
    .bad = R"sol(
function pay(address payable to) external payable { to.send(msg.value); })sol",
    .good = R"sol(
function pay(address payable to) external payable { require(to.send(msg.value)); })sol",
    .on_file = check,
};

}  // namespace solassay::rules::unchecked_call
