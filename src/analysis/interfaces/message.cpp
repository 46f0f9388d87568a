#include "analysis/interfaces/message.h"

#include "base/text.h"

namespace solassay::analysis {
namespace {

using Kind = Message::Kind;

Message with_standard(TermList arguments, std::string_view name, const Standard* standard) {
  Message message{Kind::Other, std::move(arguments), name, standard};
  if (message.is(Standard::Kind::Transfer)) message.kind = Kind::Transfer;
  if (message.is(Standard::Kind::TransferFrom)) message.kind = Kind::TransferFrom;
  return message;
}

Message of_function(const Ast& ast, NodeId function, TermList arguments) {
  const std::string_view name = function ? ast.name(function) : "";
  const std::size_t count = ast.kind(function) == NodeKind::Function
                                ? ast.callable(function).parameters.size()
                                : arguments.size();
  Message message = with_standard(std::move(arguments), name, standard_named(name, count));
  message.function = function;
  return message;
}

// The first of the words is a selector, a function or a signature.
Message of_words(const Terms& terms, TermList words) {
  TermId id = words.front();
  while (terms[id].is(TermKind::Convert) || terms[id].token == TokenKind::LessLess)
    id = terms[id].parts()[0];
  const Term& term = terms[id];
  const Number* number = terms.number(id);
  if (number == nullptr && !term.is(TermKind::Named)) return {Kind::Raw, std::move(words)};
  words.erase(words.begin());
  if (number != nullptr) {
    // Assembly may put it anywhere in a word, and a number has no zero in front.
    const std::string digits = lower(number->hex());
    const Standard* standard =
        standard_with_selector((digits.size() % 2 == 0 ? digits : "0" + digits).substr(0, 8));
    return with_standard(std::move(words), standard != nullptr ? standard->name() : "", standard);
  }
  if (term.declaration)
    return of_function(terms.program().ast(), term.declaration, std::move(words));
  if (!terms.program().types()[term.type].is(TypeKind::StringLiteral))
    return {Kind::Other, std::move(words)};
  const std::string_view text = terms.program().types().literal_text(term.type);
  if (text.empty()) return {Kind::Empty, std::move(words)};
  const std::string_view name = text.substr(0, text.find('('));
  const Standard* standard = standard_named(name, words.size());
  return with_standard(std::move(words), name, standard);
}

// `new bytes(0)`
bool is_empty_array(const Terms& terms, const Term& term) {
  return term.is(TermKind::Opaque) && term.type == sema::Types::kBytes && term.source() &&
         terms.items(term.source()) == TermList{Terms::kFalse};
}

}  // namespace

Message message_of(const Terms& terms, const Effect& call) {
  TermList items = terms.items(call.arguments);
  if (call.inst->external == ExternalKind::Function || call.inst->external == ExternalKind::Create)
    return of_function(terms.program().ast(), call.inst->declaration, std::move(items));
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
  return of_words(terms, std::move(items));
}

void add_payments(const Terms& terms, const Effect& call, const Message& message,
                  std::vector<Payment>& payments) {
  if (call.inst->is_static || delegates(*call.inst)) return;
  if (call.value) payments.push_back({.call = &call, .to = call.subject, .amount = call.value});
  if (message.kind != Kind::Transfer && message.kind != Kind::TransferFrom) return;
  const TermId from = message.at(message.standard->from);
  if (const TermId amount = message.at(message.standard->amount))
    payments.push_back({&call, call.subject, terms[from].is(Builtin::This) ? TermId{} : from,
                        message.at(message.standard->to), amount});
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
