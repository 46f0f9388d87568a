#include "analysis/protocol/accruals.h"

#include <set>
#include <utility>

#include "analysis/protocol/amounts.h"

namespace solassay::analysis {
namespace {

const Effect* checkpoint_of(Contract& c, const Entry& entry, const Effect& span) {
  const TermId now = c.unconverted(span.subject);
  const TermId last = c.unconverted(span.value);
  if (!c.is_stored(last) || !c.is_made_of(now, Part::Clock | Part::Storage)) return nullptr;
  const auto found = std::ranges::find_if(entry.writes, [&](const Effect* write) {
    const TermId value = c.unconverted(write->value);
    if (write < &span || write->subject != c[last].place() || c.adds(*write)) return false;
    if (c.is_stored(value))
      return among(c.places_in(now), c[value].place()) && c[value].place() != write->subject;
    return c.is_made_of(value, Part::Clock) && c.is_made_of(now, Part::Clock) &&
           !c.mentions(value, span.result);
  });
  return found == entry.writes.end() ? nullptr : *found;
}

// What the span is multiplied or divided by, anywhere in the amount.
void add_factors(Contract& c, TermId amount, Accruals::Accrual& accrual) {
  const TermList own = c.places_in(accrual.span->result);
  for (const TermId part : c.values_in(amount)) {
    const Term& term = c[part];
    TermList sides{term.left(), term.right()};
    if (term.token != TokenKind::Star && term.token != TokenKind::Slash)
      sides = ratio_of(c, part) ? c.terms().items(term.source()) : TermList();
    if (erase_if(sides, [&](TermId side) { return c.mentions(side, accrual.span->result); }) == 0)
      continue;
    for (const TermId side : sides) {
      std::ranges::copy_if(
          c.places_in(side), std::back_inserter(accrual.factors), [&](TermId place) {
            return !among(own, place) && !among(accrual.factors, place) &&
                   c.type(place).is(TypeKind::Integer) && !c[place].is(TermKind::Length);
          });
    }
  }
}

// Also of `index = supply == 0 ? index : index + x`.
TermId growth_of(const Contract& c, const Effect& write) {
  const Term& value = c[write.value];
  for (const TermId side :
       value.is(TermKind::Choice) ? value.parts() : std::array{write.value, TermId{}}) {
    Effect branch = write;
    branch.value = side;
    if (c.adds(branch)) return change_of(c, branch);
  }
  return {};
}

void find_gain(Contract& c, Accruals::Accrual& accrual) {
  for (const Effect* write : accrual.entry->writes) {
    const TermId change = write > accrual.span && write->subject != accrual.checkpoint->subject
                              ? growth_of(c, *write)
                              : TermId{};
    if (!change || !c.mentions(change, accrual.span->result)) continue;
    add_factors(c, change, accrual);
    accrual.gain = write;
    return;
  }
}

}  // namespace

Accruals::Accruals(Contract& c) {
  std::set<std::pair<NodeId, TermId>> seen;
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction || entry.writes.empty()) continue;
    for (const Effect* span : entry.sums) {
      const Effect* checkpoint =
          span->inst->token == TokenKind::Minus ? checkpoint_of(c, entry, *span) : nullptr;
      if (checkpoint == nullptr ||
          !seen.emplace(checkpoint->inst->node, c.terms().shape(checkpoint->subject)).second)
        continue;
      Accrual accrual{&entry, span, checkpoint};
      accrual.is_by_clock = c.is_made_of(checkpoint->value, Part::Clock);
      find_gain(c, accrual);
      all.push_back(std::move(accrual));
    }
  }
}

}  // namespace solassay::analysis
