#include "analysis/interfaces/message.h"

#include "base/text.h"

namespace solassay::analysis {
namespace {

using Kind = Message::Kind;

// These names are the token standards', and so part of the ABI.
Kind by_name(std::string_view name) {
  if (name == "transfer") return Kind::Transfer;
  return name == "transferFrom" || name == "safeTransferFrom" || name == "safeBatchTransferFrom"
             ? Kind::TransferFrom
             : Kind::Other;
}

Kind by_selector(const Terms& terms, TermId id) {
  while (terms[id].is(TermKind::Convert) || terms[id].token == TokenKind::LessLess)
    id = terms[id].parts()[0];
  const Term& term = terms[id];
  if (const Number* number = terms.number(id)) {
    // Assembly may put it anywhere in a word.
    const std::string hex = lower(number->hex()).substr(0, 8);
    if (hex == "a9059cbb") return Kind::Transfer;
    return hex == "23b872dd" || hex == "42842e0e" || hex == "b88d4fde" || hex == "f242432a"
               ? Kind::TransferFrom
               : Kind::Other;
  }
  if (!term.is(TermKind::Named)) return Kind::Raw;
  if (term.declaration) return by_name(terms.program().ast().name(term.declaration));
  if (!terms.program().types()[term.type].is(TypeKind::StringLiteral)) return Kind::Other;
  const std::string_view text = terms.program().types().literal_text(term.type);
  return text.empty() ? Kind::Empty : by_name(text.substr(0, text.find('(')));
}

// `new bytes(0)`
bool is_empty_array(const Terms& terms, const Term& term) {
  return term.is(TermKind::Opaque) && term.type == sema::Types::kBytes && term.source() &&
         terms.items(term.source()) == std::vector{Terms::kFalse};
}

}  // namespace

Message message_of(const Terms& terms, const Effect& call) {
  std::vector<TermId> items = terms.items(call.arguments);
  if (call.inst->external == ExternalKind::Function ||
      call.inst->external == ExternalKind::Create) {
    const NodeId callee = call.inst->declaration;
    return {callee ? by_name(terms.program().ast().name(callee)) : Kind::Other, std::move(items)};
  }
  if (items.empty() || is_empty_array(terms, terms[items.front()])) return {};
  if (const Term& first = terms[items.front()];
      first.builtin >= Builtin::Encode && first.builtin <= Builtin::EncodeCall) {
    items = terms.items(first.arguments());
    if (items.empty()) return {};
    if (first.is(Builtin::EncodeCall) && items.size() == 2) {
      const TermId function = items.front();
      items = terms.items(items.back());
      items.insert(items.begin(), function);
    }
  }
  const Kind kind = by_selector(terms, items.front());
  if (kind != Kind::Raw) items.erase(items.begin());
  return {kind, std::move(items)};
}

void add_payments(const Terms& terms, const Effect& call, std::vector<Payment>& payments) {
  if (call.inst->is_static || delegates(*call.inst)) return;
  if (call.value) payments.push_back({.call = &call, .to = call.subject, .amount = call.value});
  const auto [kind, given] = message_of(terms, call);
  if (kind == Kind::Transfer && given.size() == 2)
    payments.push_back({.call = &call, .token = call.subject, .to = given[0], .amount = given[1]});
  if (kind == Kind::TransferFrom && given.size() >= 3) {
    const TermId from = terms[given[0]].is(Builtin::This) ? TermId{} : given[0];
    payments.push_back({&call, call.subject, from, given[1], given[given.size() == 5 ? 3 : 2]});
  }
}

bool only_reads(const Ast& ast, const Effect& call) {
  const NodeId callee = call.inst->declaration;
  if (call.inst->is_static || !callee) return call.inst->is_static;
  return ast.kind(callee) == NodeKind::Variable || ast[callee].mutability == Mutability::View ||
         ast[callee].mutability == Mutability::Pure;
}

bool delegates(const ir::Inst& call) {
  return call.external == ExternalKind::DelegateCall || call.external == ExternalKind::CallCode;
}

bool is_low_level(const ir::Inst& call) {
  return call.external >= ExternalKind::Call && call.external <= ExternalKind::Send;
}

}  // namespace solassay::analysis
