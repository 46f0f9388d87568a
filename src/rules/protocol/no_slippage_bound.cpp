#include "analysis/protocol/pools.h"
#include "analysis/protocol/value_flow.h"
#include "rules/findings.h"

namespace solassay::rules::no_slippage_bound {
namespace {

// A limit above this is `type(uint).max` or the like.
constexpr int kBitsOfNoLimit = 127;

TermList limits_of(const Contract& c, const Message& message) {
  TermList found;
  const TermId given = message.at(0);
  const TermList fields =
      c.type(given).is(TypeKind::Struct) ? c.terms().items(c[given].source()) : TermList();
  for (const Standard::Position position : message.standard->limits) {
    if (!position) continue;
    if (!message.standard->limits_in_struct) found.push_back(message.at(position));
    if (message.standard->limits_in_struct && *position + 1 < fields.size())
      found.push_back(fields[fields.size() - 1 - *position]);
  }
  return found;
}

// Whether what the trade brought is held against something afterwards.
bool is_checked_later(Contract& c, const Entry& entry, const Effect& call) {
  const auto is_outcome = [&](TermId part) {
    return (c[part].is(TermKind::Result) || c[part].is(Builtin::Balance)) &&
           c[part].time() >= c[call.result].time();
  };
  const auto has_outcome = [&](TermId side) {
    return c.is_made_of(side, Part::Result | Part::Balance) && any(c.values_in(side), is_outcome);
  };
  return any(c.checks(entry, call.guards), [&](TermId atom) {
    const auto [left, right] = c[atom].parts();
    const TermId bound = has_outcome(left) ? right : left;
    return c.is_order(atom) && has_outcome(left) != has_outcome(right) &&
           c.number(bound) == nullptr && !c.is_made_of(bound, Part::Balance);
  });
}

void check_trade(Contract& c, const Entry& entry, const StandardCall& trade, Findings& out) {
  const TermList limits = limits_of(c, trade.message);
  const auto is_none = [&](TermId limit) {
    const Number* number = c.number(limit);
    return number != nullptr && (*number <= Number(1) || number->bits() > kBitsOfNoLimit);
  };
  const auto quote = std::ranges::find_if(entry.standard_calls, [&](const StandardCall& one) {
    return one.message.is(Standard::Kind::Spot) && all(limits, [&](TermId limit) {
             return c.mentions_any(limit, results_of(c, entry, *one.call));
           });
  });
  const bool is_quoted = quote != entry.standard_calls.end();
  if (limits.empty() || (!all(limits, is_none) && !is_quoted) ||
      is_checked_later(c, entry, *trade.call))
    return;
  FindingBuilder& finding = out.at(
      entry, trade.call->frame, trade.call->inst->node,
      is_quoted ? fmt::format("the bound of `{}` is read from a pool in the same transaction",
                              trade.message.name)
                : fmt::format("`{}` accepts any price", trade.message.name));
  if (is_quoted) finding.note(quote->call->inst->node, "read here");
}

// A swap that takes the caller's funds itself. One that counts what was sent ahead is a router's to
// bound.
void check_own_swap(Contract& c, const Pools::Swap& swap, Findings& out) {
  const Entry& entry = *swap.entry;
  const auto bounds_it = [&](TermId atom) {
    const auto is_given = [&](TermId side) {
      return c.is_argument(side) && !c.mentions(swap.payout->amount, side);
    };
    return c.is_order(atom) && any(c[atom].parts(), is_given) && c.mentions(atom, swap.reserve_out);
  };
  const bool takes_funds = entry.is_payable || any(entry.payments, [&](const Payment& payment) {
                             return c.is_caller(payment.from);
                           });
  if (takes_funds && !any(c.checks(entry, swap.payout->call->guards), bounds_it))
    out.at_header(entry, *swap.payout->call,
                  fmt::format("the caller of {} cannot say the least that it will take",
                              out.code(entry.function)));
}

void check(Contract& c, Findings& out) {
  for (const Pools::Swap& swap : c.get<Pools>().swaps) check_own_swap(c, swap, out);
  for (const Entry& entry : c.entries()) {
    for (const StandardCall& one : entry.standard_calls) {
      if (entry.is_transaction && one.message.is(Standard::Kind::Trade))
        check_trade(c, entry, one, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "no-slippage-bound",
    .defect = "11C",
    .severity = Severity::Medium,
    .title = "A trade accepts any price",
    .why =
        "Whoever trades just before and just after it takes the difference. A bound that is read "
        "from the pool in the same transaction moves with the pool.",
    .fix = "Let the caller give the least that the trade must bring, or work it out from a feed.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IPool { function exchange(int128 i, int128 j, uint amount, uint least) external; }
contract Farm {
    IPool pool;
    address keeper = msg.sender;
    function sell(uint amount) external { require(msg.sender == keeper); pool.exchange(0, 1, amount, 0); }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IPool { function exchange(int128 i, int128 j, uint amount, uint least) external; }
contract Farm {
    IPool pool;
    address keeper = msg.sender;
    function sell(uint amount, uint least) external {
        require(msg.sender == keeper);
        pool.exchange(0, 1, amount, least);
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::no_slippage_bound
