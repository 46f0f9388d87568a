#include "analysis/protocol/pools.h"

#include "analysis/protocol/amounts.h"
#include "analysis/protocol/authority.h"

namespace solassay::analysis {
namespace {

void add_swaps(Contract& c, const Entry& entry, const Payment& payout,
               std::vector<Pools::Swap>& swaps) {
  const auto sets_price = [&](const Effect* write) {
    return !c.has(write->subject, Part::Caller) && c.mentions(payout.amount, write->subject) &&
           change_of(c, *write);
  };
  for (const Effect* out : entry.writes) {
    if (!c.subtracts(*out) || !sets_price(out) ||
        change_of(c, *out) != c.unconverted(payout.amount))
      continue;
    for (const Effect* in : entry.writes) {
      if (c.adds(*in) && in->subject != out->subject && sets_price(in) &&
          change_of(c, *in) != change_of(c, *out) && c.mentions(payout.amount, change_of(c, *in)) &&
          c.get<Authority>().opening(entry, payout.call->guards))
        swaps.push_back({&entry, in->subject, out->subject, &payout});
    }
  }
}

}  // namespace

Pools::Pools(Contract& c) {
  for (const Entry& entry : c.entries()) {
    for (const Payment& payment : entry.payments) {
      if (entry.is_transaction && !payment.from && c.has(payment.amount, Part::Storage))
        add_swaps(c, entry, payment, swaps);
    }
  }
}

bool Pools::is_reserve(const Contract& c, TermId place) const {
  const TermId shape = c.terms().shape(place);
  return any(swaps, [&](const Swap& swap) {
    return shape == c.terms().shape(swap.reserve_in) || shape == c.terms().shape(swap.reserve_out);
  });
}

}  // namespace solassay::analysis
