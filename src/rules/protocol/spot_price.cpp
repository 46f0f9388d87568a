#include "analysis/protocol/authority.h"
#include "analysis/protocol/prices.h"
#include "analysis/protocol/value_flow.h"
#include "rules/findings.h"

namespace solassay::rules::spot_price {
namespace {

// To trade with the pool at its own price risks only the trade, which is a matter of slippage.
bool is_trade(Contract& c, const Stake& stake, const SpotPrices::Reading& reading, NodeId node) {
  const NodeId asked =
      c.ast.kind(node) == NodeKind::Call ? c.program.target(c.ast.child(node)) : node;
  const NodeId interface = asked ? c.ast.contract_of(asked) : NodeId{};
  const Entry& entry = *stake.entry;
  // The address of a pool may be worked out twice, so its interface tells it too.
  const auto is_with_pool = [&](const Effect* call) {
    const NodeId callee = call->inst->declaration;
    return !only_reads(c.ast, *call) && (among(reading.pools, call->subject) ||
                                         (callee && c.ast.contract_of(callee) == interface &&
                                          message_of(c.terms(), *call).standard == nullptr));
  };
  const auto is_called_back = [&](const Effect* call) {
    return c[call->subject].is(Builtin::Sender) && call->inst->declaration &&
           c.ast.contract_of(call->inst->declaration) == interface;
  };
  const bool trades = any(entry.calls, is_with_pool) || any(entry.calls, is_called_back) ||
                      any(entry.standard_calls, [](const StandardCall& one) {
                        return one.message.is(Standard::Kind::Trade);
                      });
  if (!trades || stake.kind == Stake::Kind::Credit) return false;
  return stake.kind != Stake::Kind::Booking || is_with_pool(stake.effect) ||
         !any(message_of(c.terms(), *stake.effect).arguments,
              [&](TermId given) { return c.is_caller(given); });
}

// Whether a check holds the price against a feed or an average.
bool is_confirmed(Contract& c, const Stake& stake, const ValueFlow& flow) {
  const Entry& entry = *stake.entry;
  TermList steady;
  for (const StandardCall& one : entry.standard_calls) {
    if ((one.message.is(Standard::Kind::Average) && !flow.reaches(one.call->result)) ||
        one.message.is(Standard::Kind::Counter) || one.message.is(Standard::Kind::FeedRound) ||
        one.message.is(Standard::Kind::FeedAnswer))
      std::ranges::copy(results_of(c, entry, *one.call), std::back_inserter(steady));
  }
  return any(entry.checks, [&](const Guard* check) {
    return flow.reaches(check->condition) && c.mentions_any(check->condition, steady);
  });
}

void check(Contract& c, Findings& out) {
  for (const auto& [node, reading] : c.get<SpotPrices>().readings) {
    const ValueFlow flow(c, reading.results);
    for (const Stake& stake : flow.stakes()) {
      if (is_trade(c, stake, reading, node) || is_confirmed(c, stake, flow)) continue;
      const auto own = std::ranges::find(reading.calls, stake.entry, &Use::entry);
      // The pool's own trades read the same reserves.
      if (reading.is_own && own == reading.calls.end()) continue;
      const Use& read = own == reading.calls.end() ? reading.calls.front() : *own;
      FindingBuilder& finding =
          out.at(*read.entry, read.effect->frame, read.effect->inst->node,
                 fmt::format("one trade can move {}, and funds in {} depend on it", out.code(node),
                             out.code(stake.entry->function)));
      finding.note(stake.node, fmt::format("it decides {}", stake.words()))
          .caused_by(node)
          .lower_to(Severity::Medium, own == reading.calls.end() ||
                                          c.get<Authority>().is_administrative(*stake.entry, {}));
      if (node != read.effect->inst->node) finding.note(node, "the pool is asked here");
      break;
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "spot-price",
    .defect = "11A",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "Funds depend on a price that one trade can move",
    .why =
        "A pool's reserves, balances and quotes are what the last trade left. A caller can borrow, "
        "move the pool, use the price and move it back, all in one transaction.",
    .fix = "Use a feed or an average over time, or refuse a spot price that is far from one.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IPair { function getReserves() external view returns (uint112, uint112, uint32); }
contract Desk {
    IPair pair;
    mapping(address => uint) credit;
    function buy() external payable {
        (uint ether_, uint coins,) = pair.getReserves();
        credit[msg.sender] += msg.value * coins / ether_;
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IAverage { function price() external view returns (uint); }
contract Desk {
    IAverage average;
    mapping(address => uint) credit;
    function buy() external payable { credit[msg.sender] += msg.value * average.price() / 1e18; }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::spot_price
