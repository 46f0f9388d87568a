#include "solidity/ir/text.h"

#include <fmt/core.h>
#include <algorithm>
#include <unordered_map>

#include "base/text.h"
#include "solidity/sema/type_text.h"

namespace solassay::ir {
namespace {

using sema::TypeKind;

class Writer {
 public:
  Writer(const Program& program, const Function& function)
      : program_(program),
        ast_(program.ast()),
        types_(program.types()),
        function_(function),
        names_(function.insts.size()),
        uses_(function.insts.size()),
        depths_(function.insts.size()) {}

  std::vector<Line> run() {
    for (const InstId id : function_.insts.ids()) {
      for (const InstId operand : function_.operands(id)) {
        if (operand) ++uses_[operand];
      }
    }
    for (const InstId id : function_.insts.ids()) {
      if (!stands_inline(id) && (uses_[id] > 0 || function_.insts[id].variable))
        names_[id] = new_name(id);
    }
    std::vector<Line> lines;
    for (const InstId id : function_.insts.ids()) {
      const Inst& inst = function_.insts[id];
      if (depths_[id] > 0) continue;
      std::string text = expression(id);
      if (!names_[id].empty()) {
        const bool tells_type = inst.variable || inst.op == Op::Parameter;
        text = fmt::format("{}{} = {}", names_[id], tells_type ? ": " + type_text(inst.type) : "",
                           text);
      }
      lines.push_back({inst.block, ast_[inst.node].span, std::move(text), id});
    }
    return lines;
  }

 private:
  // Nesting is bounded, since an inline value is written again at each of its uses.
  bool stands_inline(InstId id) {
    const Inst& inst = function_.insts[id];
    const bool is_leaf = inst.op >= Op::Constant && inst.op <= Op::Environment &&
                         inst.op != Op::Unknown && inst.builtin != Builtin::Gas &&
                         inst.operand_count == 0;
    const bool is_part =
        (inst.is_place() && inst.op != Op::Push) || inst.op == Op::Convert || inst.op == Op::SlotOf;
    if (uses_[id] == 0 || (!is_leaf && (!is_part || inst.variable)) ||
        (inst.op == Op::Zero && types_[inst.type].is_reference()))
      return false;
    std::uint32_t size = 1;
    for (const InstId operand : function_.operands(id)) size += depths_[operand];
    depths_[id] = size <= 12 ? size : 0;
    return depths_[id] > 0;
  }

  std::string new_name(InstId id) {
    const NodeId variable = function_.insts[id].variable;
    const std::string_view stem = variable ? ast_.name(variable) : "";
    const std::size_t count = versions_[stem]++;
    if (stem.empty()) return fmt::format("%{}", count);
    return count == 0 ? fmt::format("%{}", stem) : fmt::format("%{}.{}", stem, count);
  }

  [[nodiscard]] std::string type_text(TypeId type) const {
    return shorten(sema::short_type_text(program_, type), 200);
  }

  [[nodiscard]] std::string use(InstId id) const {
    return !id ? "" : (depths_[id] > 0 ? expression(id) : names_[id]);
  }

  [[nodiscard]] std::string list(InstId id, std::size_t from = 0) const {
    std::vector<std::string> parts;
    for (const InstId operand : function_.operands(id).subspan(from)) parts.push_back(use(operand));
    return "(" + join(parts, ", ") + ")";
  }

  [[nodiscard]] std::string function_name(const Inst& inst) const {
    if (inst.dispatch == Dispatch::Static &&
        ast_.kind(inst.declaration) == syntax::NodeKind::Function) {
      return ast_.qualified_name(inst.declaration);
    }
    return (inst.dispatch == Dispatch::Super ? "super." : "") +
           std::string(ast_.name(inst.declaration));
  }

  [[nodiscard]] std::string constant(const Inst& inst) const {
    if (ast_.kind(inst.declaration) == syntax::NodeKind::EnumValue) {
      return fmt::format("{}.{}", ast_.name(ast_.parent(inst.declaration)),
                         ast_.name(inst.declaration));
    }
    if (!inst.number) return excerpt(ast_.text(inst.node), 80);
    const std::string value = constant_text(program_, types_[inst.number], inst.type);
    // The name of a role or a slot says more than its hash.
    return inst.declaration && value.size() > 24 ? std::string(ast_.name(inst.declaration)) : value;
  }

  [[nodiscard]] std::string conversion(InstId id) const {
    const sema::Type& to = types_[function_.insts[id].type];
    const sema::Type& from = types_[function_.insts[function_.operand(id)].type];
    const bool is_plain = from.is(TypeKind::StringLiteral) || from.is(TypeKind::Bool) ||
                          to.is(TypeKind::Function) ||
                          (from.is(TypeKind::Address) && to.is(TypeKind::Address)) ||
                          (to.is_reference() && to.location == from.location);
    if (is_plain) return use(function_.operand(id));
    if (to.is(TypeKind::Unknown)) return "unknown" + list(id);
    return (to.is_reference() ? "copy" : type_text(function_.insts[id].type)) + list(id);
  }

  [[nodiscard]] std::string external(InstId id) const {
    const Inst& inst = function_.insts[id];
    const bool creates = inst.external == ExternalKind::Create;
    std::vector<std::string> options;
    const std::array<std::string_view, 3> labels = {"salt", "value", "gas"};
    for (std::size_t i = creates ? 0 : 1; i < labels.size(); ++i) {
      if (const InstId option = function_.operand(id, i))
        options.push_back(fmt::format("{}: {}", labels.at(i), use(option)));
    }
    std::string member = kExternalKinds[inst.external];
    if (inst.external == ExternalKind::Function)
      member = inst.declaration ? ast_.name(inst.declaration) : "call";
    const std::string callee =
        creates ? "new " + type_text(inst.type) : use(function_.operand(id)) + "." + member;
    return fmt::format("{} {}{}{}", inst.is_static ? "static" : "external", callee,
                       options.empty() ? "" : "{" + join(options, ", ") + "}", list(id, 3));
  }

  [[nodiscard]] std::string phi(InstId id) const {
    const std::span<const BlockId> edges = function_.blocks[function_.insts[id].block].predecessors;
    std::vector<std::string> parts;
    parts.reserve(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i)
      parts.push_back(fmt::format("b{}: {}", edges[i].index, use(function_.operand(id, i))));
    return "phi(" + join(parts, ", ") + ")";
  }

  [[nodiscard]] std::string ending(InstId id) const {
    const Inst& inst = function_.insts[id];
    const auto [yes, no] = function_.blocks[inst.block].successors;
    const std::string given = inst.operand_count > 0 ? list(id) : "";
    if (inst.op == Op::Jump) return fmt::format("goto b{}", yes.index);
    if (inst.op == Op::Branch)
      return fmt::format("if {} goto b{} else b{}", use(function_.operand(id)), yes.index,
                         no.index);
    if (inst.op == Op::Return)
      return given.empty() ? "return" : "return " + given.substr(1, given.size() - 2);
    if (inst.op == Op::Halt)
      return (inst.builtin == Builtin::Selfdestruct ? "selfdestruct" : "halt") + given;
    if (inst.declaration) return fmt::format("revert {}{}", ast_.name(inst.declaration), list(id));
    return (inst.builtin == Builtin::Assert ? "panic" : "revert") + given;
  }

  [[nodiscard]] std::string expression(InstId id) const {
    const Inst& inst = function_.insts[id];
    const auto at = [&](std::size_t position) { return use(function_.operand(id, position)); };
    const bool wraps =
        !inst.is_checked && (inst.token == TokenKind::Plus || inst.token == TokenKind::Minus ||
                             inst.token == TokenKind::Star || inst.token == TokenKind::StarStar);
    const std::string_view mode = wraps ? "unchecked " : "";
    // clang-format off
    switch (inst.op) {
      case Op::Parameter: return fmt::format("parameter {}", inst.index);
      case Op::Constant: return constant(inst);
      case Op::Zero: return types_[inst.type].is_reference() ? "empty" : constant_text(program_, {}, inst.type);
      case Op::Unknown: case Op::Get: case Op::Set: return "unknown `" + excerpt(ast_.text(inst.node), 40) + "`";
      case Op::Named: return (inst.operand_count > 0 ? at(0) + "." : "") + function_name(inst);
      case Op::Environment: return builtin_text(inst.builtin);
      case Op::Phi: return phi(id);
      case Op::Unary: return fmt::format("{}{}{}", mode, syntax::spelling(inst.token), at(0));
      case Op::Binary: return fmt::format("{}{} {} {}", mode, at(0), syntax::spelling(inst.token), at(1));
      case Op::Convert: return conversion(id);
      case Op::Tuple: return list(id);
      case Op::Extract: return fmt::format("{}#{}", at(0), inst.index);
      case Op::Aggregate: return (inst.declaration ? function_name(inst) : type_text(inst.type)) + list(id);
      case Op::Slice: return fmt::format("{}[{}:{}]", at(0), at(1), at(2));
      case Op::Apply: return inst.operand_count > 0 ? builtin_text(inst.builtin) + list(id) : excerpt(ast_.text(inst.node), 80);
      case Op::Assembly: return std::string(ast_.name(inst.node)) + list(id);
      case Op::State: return std::string(ast_.name(inst.declaration));
      case Op::Field: return fmt::format("{}.{}", at(0), ast_.name(inst.declaration));
      case Op::Element: return fmt::format("{}[{}]", at(0), at(1));
      case Op::Length: return at(0) + ".length";
      case Op::AtSlot: return (inst.is_transient ? "transient" : "storage") + list(id);
      case Op::SlotOf: return at(0) + ".slot";
      case Op::Load: return "load " + at(0);
      case Op::Store: return fmt::format("store {}, {}", at(0), at(1));
      case Op::Delete: return "delete " + at(0);
      case Op::Push: return "push " + at(0);
      case Op::Pop: return "pop " + at(0);
      case Op::Call: return "call " + function_name(inst) + list(id);
      case Op::CallValue: return "call " + at(0) + list(id, 1);
      case Op::External: return external(id);
      case Op::Succeeded: return "succeeded" + list(id);
      case Op::Emit: return "emit " + (inst.declaration ? function_name(inst) : "log") + list(id);
      case Op::Jump: case Op::Branch: case Op::Return: case Op::Revert: case Op::Halt: break;
    }
    // clang-format on
    return ending(id);
  }

  const Program& program_;
  const syntax::Ast& ast_;
  const Types& types_;
  const Function& function_;
  Table<InstId, std::string> names_;
  Table<InstId, std::uint32_t> uses_;
  Table<InstId, std::uint32_t> depths_;  // Zero unless it stands inline.
  std::unordered_map<std::string_view, std::size_t> versions_;
};

}  // namespace

std::vector<Line> ssa_lines(const Program& program, const Function& function) {
  return Writer(program, function).run();
}

std::string constant_text(const Program& program, const sema::Number& value, TypeId type) {
  const sema::Type& of = program.types()[type];
  if (of.is(TypeKind::Bool)) return value.sign() != 0 ? "true" : "false";
  const bool is_bytes =
      of.is(TypeKind::FixedBytes) || of.is(TypeKind::Address) || of.is(TypeKind::Contract);
  const bool is_hex = value.sign() > 0 && value.is_integer() && (is_bytes || value.bits() > 100);
  return is_hex ? "0x" + value.hex() : value.text();
}

std::string builtin_text(Builtin builtin) {
  if (builtin == Builtin::Gas) return "gasleft()";
  const sema::BuiltinInfo& info = sema::info_of(builtin);
  const bool has_owner = builtin >= Builtin::Sender && builtin <= Builtin::Decode;
  return has_owner ? fmt::format("{}.{}", info.owner, info.name) : std::string(info.name);
}

std::string excerpt(std::string_view source, std::size_t bytes) {
  std::string line;
  for (source = trim(source); !source.empty() && line.size() <= bytes + 4;) {
    const std::string_view gap(source.begin(), std::ranges::find_if_not(source, is_space));
    source.remove_prefix(gap.size());
    // A formatter breaks a long call where one line would have no space.
    const bool is_break = contains(gap, "\n") && (line.ends_with('(') || line.ends_with('[') ||
                                                  contains(".)],", source.substr(0, 1)));
    if (!gap.empty() && !is_break) line += ' ';
    line += source.front();
    source.remove_prefix(1);
  }
  return printable(shorten(line, bytes));
}

}  // namespace solassay::ir
