#include "analysis/protocol/value_flow.h"

#include <utility>

#include "analysis/protocol/amounts.h"

namespace solassay::analysis {

std::string_view Stake::words() const {
  constexpr std::array kWords = {"this payment", "this credit", "the amount in this call",
                                 "this check"};
  return kWords.at(static_cast<std::size_t>(kind));
}

ValueFlow::ValueFlow(Contract& contract, std::span<const TermId> sources)
    : c_(contract), reached_(contract.terms().size()) {
  for (const TermId source : sources) reached_[source.index] = true;
  ByShape<bool, greater_of> stored(c_.terms());
  for (bool changed = true; std::exchange(changed, false);) {
    c_.facts().steps().take(reached_.size() / 16);
    for (std::size_t i = 0; i < reached_.size(); ++i)
      reached_[i] = reached_[i] || follows(TermId::at(i), stored);
    for (const Flow& flow : c_.facts().flows()) {
      if (reaches(flow.from) && !reaches(flow.to) && c_.number(flow.to) == nullptr)
        reached_[flow.to.index] = changed = true;
    }
    for (const Entry& entry : c_.entries()) {
      for (const Effect* write : entry.writes)
        changed = (reaches(write->value) && stored.add(write->subject, true)) || changed;
    }
  }
}

bool ValueFlow::follows(TermId id, const ByShape<bool, greater_of>& stored) const {
  const Term& term = c_[id];
  const auto [first, second] = term.parts();
  if (c_.is_stored(id)) return stored.at(term.place());
  if (term.is_step()) return reaches(first);
  if (term.is(TermKind::Result))
    return reaches(second) &&
           c_.program.type(c_.ast.child(term.declaration)).mutability != Mutability::NonPayable;
  const auto is_span = [&](TermId side) {
    return c_[plain(c_, side)].token == TokenKind::Minus && c_.is_made_of(side, Part::Clock);
  };
  return (reaches(first) || reaches(second)) &&
         (term.token != TokenKind::Star || !any(term.parts(), is_span));
}

void ValueFlow::add_stakes(const Entry& entry, std::vector<Stake>& found) const {
  const auto add = [&](Stake::Kind kind, const Effect* effect) {
    found.push_back({kind, &entry, effect, effect->inst->node});
  };
  for (const Payment& payment : entry.payments) {
    if (reaches(payment.amount)) add(Stake::Kind::Payment, payment.call);
  }
  bool books = !entry.payments.empty();
  for (const Effect* write : entry.writes) {
    const TermId change = change_of(c_, *write);
    if (!change || c_[write->subject].is(TermKind::Length) ||
        !is_account_record(c_, write->subject))
      continue;
    books = true;
    if (reaches(change)) add(Stake::Kind::Credit, write);
  }
  for (const Effect* call : entry.calls) {
    if (!reaches(call->arguments) || only_reads(c_.ast, *call)) continue;
    const Message message = message_of(c_.terms(), *call);
    if (message.standard == nullptr && any(message.arguments, [&](TermId given) {
          return c_.is_address(given) && c_.is_chosen(given);
        }))
      add(Stake::Kind::Booking, call);
  }
  // A bound that the caller gives, or a constant one, protects no funds but the caller's.
  const auto is_backed = [&](TermId side) {
    return c_.is_made_of(side, Part::Storage | Part::Result);
  };
  for (const Guard* check : entry.checks) {
    if (books && reaches(check->condition) && c_.is_order(check->condition) &&
        all(c_[check->condition].parts(), is_backed))
      found.push_back({Stake::Kind::Check, &entry, nullptr, check->node});
  }
}

std::vector<Stake> ValueFlow::stakes() const {
  std::vector<Stake> found;
  for (const Entry& entry : c_.entries()) {
    if (entry.is_transaction) add_stakes(entry, found);
  }
  return found;
}

TermList results_of(const Contract& c, const Entry& entry, const Effect& call) {
  TermList found{call.result};
  for (const TermId value : entry.trace->frames[call.frame].values) {
    if (c[value].is(TermKind::Result) && c[value].time() == c[call.result].time() &&
        !among(found, value))
      found.push_back(value);
  }
  return found;
}

}  // namespace solassay::analysis
