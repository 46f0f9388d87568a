#include "analysis/protocol/holdings.h"

namespace solassay::analysis {
namespace {

void add_variables(const std::set<NodeId>& variables, std::set<Holding>& found) {
  for (const NodeId variable : variables) {
    if (variable) found.insert({.variable = variable});
  }
}

}  // namespace

std::set<Holding> holdings_in(Contract& c, const Entry& entry, TermId value) {
  std::set<Holding> found;
  for (const TermId part : c.values_in(value)) {
    const Effect* call = c[part].is(TermKind::Result) ? c.call_of(entry, part) : nullptr;
    if (c.is_stored(part)) {
      found.insert({.place = c.terms().shape(c[part].place())});
    } else if (c.is_own_balance(part)) {
      found.insert({.is_ether = call == nullptr, .is_tokens = call != nullptr});
    } else if (call != nullptr && only_reads(c.ast, *call)) {
      for (const Implementation& callee : callees_of(c, *call)) {
        const FunctionSummary* summary = c.protocol.summary(callee);
        if (c.ast.kind(callee.function) == NodeKind::Variable)
          found.insert({.variable = callee.function});
        if (summary != nullptr) add_variables(summary->answer_variables, found);
      }
    }
  }
  return found;
}

std::set<Holding> holdings_changed(Contract& c, const Entry& entry, const Effect& effect) {
  if (effect.kind == EffectKind::Write) return {{.place = c.terms().shape(effect.subject)}};
  std::set<Holding> found;
  if (only_reads(c.ast, effect)) return found;
  for (const Payment& payment : entry.payments) {
    if (payment.call == &effect && (!payment.from || c[payment.to].is(Builtin::This)))
      found.insert({.is_ether = !payment.token, .is_tokens = !!payment.token});
  }
  for (const Implementation& callee : callees_of(c, effect)) {
    if (const FunctionSummary* summary = c.protocol.summary(callee))
      add_variables(summary->written_variables, found);
  }
  return found;
}

}  // namespace solassay::analysis
