#include "analysis/protocol/signatures.h"

namespace solassay::analysis {

Signatures::Signatures(Contract& contract) {
  for (const Entry& entry : contract.entries()) {
    if (!entry.is_transaction || !changes_state(contract, entry)) continue;
    for (const Site& site : entry.sites(Op::Apply)) {
      if (site.inst->builtin != Builtin::Ecrecover) continue;
      const TermList given = contract.terms().items(contract[site.value].arguments());
      if (given.size() != 4) continue;
      Recovery recovery{&entry, site, given[0], given[3]};
      contract.find_decision(entry, [&](TermId atom) {
        if (contract.mentions(atom, site.value)) recovery.tests.push_back(atom);
        return false;
      });
      recovery.has_trusted_sender = any(contract.conditions(entry, {}), [&](TermId test) {
        return contract.facts().access().past(test) == Reach::Privileged &&
               !contract.has(test, Part::Signer);
      });
      all.push_back(std::move(recovery));
    }
  }
}

std::vector<const Effect*> writes_that_spend(Contract& c, const Signatures::Recovery& recovery) {
  const Entry& entry = *recovery.entry;
  std::vector<const Effect*> found;
  for (const Effect* write : entry.writes) {
    const auto reads_it = [&](TermId whole) {
      return any(c.all_in(whole), [&](TermId part) {
        return c.is_stored(part) && c.overlap(c[part].place(), write->subject);
      });
    };
    // A balance that runs out in the end spends nothing, but a total that the signature caps does.
    const auto is_spent = [&](TermId atom) {
      const Term& rest = c[c.unconverted(c[atom].right())];
      const bool is_rest_of_cap = rest.token == TokenKind::Minus && !reads_it(rest.left()) &&
                                  c.has(rest.left(), Part::Input) && reads_it(rest.right());
      const bool is_balance =
          c.is_order(atom) && !is_rest_of_cap &&
          (c.subtracts(*write) || (c.adds(*write) && !c.has(c[atom].right(), Part::Input)) ||
           (c.adds(*write) && reads_it(c[atom].right())));
      return !is_balance && !c.has(atom, Part::Clock) &&
             any(c.places_in(atom), [&](TermId place) { return c.overlap(place, write->subject); });
    };
    const auto is_reduced = [&](const Payment& payment) { return reads_it(payment.amount); };
    // A test that only picks between two ways of going on stops nothing.
    const auto stops = [&](const Guard* gate) {
      const auto is_behind = [&](const Effect* other) {
        return among(c.conditions_before(entry, other->guards), gate->condition);
      };
      return any(c.atoms(gate->condition), is_spent) &&
             (gate->is_required || all(entry.writes, is_behind));
    };
    if (reads_it(recovery.digest) || any(entry.gates, stops) || any(entry.payments, is_reduced))
      found.push_back(write);
  }
  return found;
}

}  // namespace solassay::analysis
