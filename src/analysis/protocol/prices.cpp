#include "analysis/protocol/prices.h"

#include <set>

#include "analysis/protocol/amounts.h"
#include "analysis/protocol/pools.h"
#include "analysis/protocol/value_flow.h"

namespace solassay::analysis {
namespace {

// The pool, if the ratio sets a balance of another contract against a second one or its supply.
TermId pool_in(Contract& c, const Entry& entry, const StandardCall& asked) {
  const TermId pool = asked.message.at(0);
  if (asked.message.arguments.size() != 1 || c[pool].is(Builtin::This) || c.is_caller(pool))
    return {};
  const auto is_its_other_side = [&](TermId value) {
    const Effect* call = c[value].is(TermKind::Result) ? c.call_of(entry, value) : nullptr;
    if (call == nullptr) return false;
    const Message message = message_of(c.terms(), *call);
    return message.is(Standard::Kind::Balance)
               ? message.at(0) == pool && call->subject != asked.call->subject
               : message.name == "totalSupply" && call->subject == pool;
  };
  const auto is_price = [&](const Effect* sum) {
    const std::optional<Ratio> ratio =
        sum->inst->token == TokenKind::Slash ? ratio_of(c, sum->result) : std::nullopt;
    return ratio && among(ratio->factors, asked.call->result) && is_its_other_side(ratio->divisor);
  };
  return any(entry.sums, is_price) ? pool : TermId{};
}

// An average over a few blocks is moved by whoever builds them.
bool is_short_average(Contract& c, const Message& message) {
  constexpr int kShortestWindow = 60;
  return message.name == "observe" && message.standard != nullptr &&
         !c.has(message.at(0), Part::Input | Part::Storage | Part::Result) &&
         all(c.all_in(message.at(0)), [&](TermId part) {
           return c.number(part) == nullptr || *c.number(part) <= Number(kShortestWindow);
         });
}

// The entry point's first reading of a reserve of the contract's own pool stands for all of them.
void add_own_reserves(Contract& c, const Entry& entry,
                      std::map<NodeId, SpotPrices::Reading>& readings) {
  const Pools& pools = c.get<Pools>();
  const auto is_of_reserve = [&](const Effect* effect) {
    return pools.is_reserve(c, effect->subject);
  };
  const auto first = std::ranges::find_if(entry.reads, is_of_reserve);
  if (first == entry.reads.end() || entry.is_creation || any(entry.writes, is_of_reserve)) return;
  SpotPrices::Reading& reading = readings[(*first)->inst->node];
  reading.is_own = true;
  reading.calls.push_back({&entry, *first});
  for (const Effect* read : entry.reads) {
    if (is_of_reserve(read)) reading.results.push_back(read->result);
  }
}

// The calls of pools that the answers of the callees rest on, however far down.
std::set<NodeId> readings_behind(Contract& c, std::vector<Implementation> work) {
  std::set<NodeId> found;
  std::set<Implementation> seen;
  while (!work.empty()) {
    const Implementation next = work.back();
    work.pop_back();
    const FunctionSummary* summary = seen.insert(next).second ? c.protocol.summary(next) : nullptr;
    if (summary == nullptr) continue;
    c.facts().steps().take();
    found.insert(summary->spot_readings.begin(), summary->spot_readings.end());
    work.insert(work.end(), summary->answer_sources.begin(), summary->answer_sources.end());
  }
  return found;
}

}  // namespace

SpotPrices::SpotPrices(Contract& c) {
  const auto add = [&](NodeId node, const Use& call, TermId pool) {
    Reading& reading = readings[node];
    reading.calls.push_back(call);
    reading.pools.push_back(pool);
    std::ranges::copy(results_of(c, *call.entry, *call.effect),
                      std::back_inserter(reading.results));
  };
  std::map<NodeId, std::set<NodeId>> behind;
  for (const Entry& entry : c.entries()) {
    for (const StandardCall& asked : entry.standard_calls) {
      const TermId by_balance =
          asked.message.is(Standard::Kind::Balance) ? pool_in(c, entry, asked) : TermId{};
      if (by_balance || asked.message.is(Standard::Kind::Spot) ||
          is_short_average(c, asked.message))
        add(asked.call->inst->node, {&entry, asked.call},
            by_balance ? by_balance : asked.call->subject);
    }
    add_own_reserves(c, entry, readings);
    if (c.scope == Scope::Alone) continue;
    for (const Effect* call : entry.calls) {
      if (call->inst->external != ExternalKind::Function || call->inst->type == Types::kNothing ||
          call->inst->type == Types::kBool)
        continue;
      const auto [known, is_new] = behind.try_emplace(call->inst->node);
      if (is_new) known->second = readings_behind(c, callees_of(c, *call));
      for (const NodeId node : known->second) add(node, {&entry, call}, call->subject);
    }
  }
}

std::vector<Implementation> answer_sources(Contract& c, const Entry& entry) {
  std::vector<Implementation> found;
  if (!c.is_made_of(entry.trace->result, Part::Result)) return found;
  for (const TermId part : c.values_in(entry.trace->result)) {
    const Effect* call = c[part].is(TermKind::Result) ? c.call_of(entry, part) : nullptr;
    if (call != nullptr && !c.is_address(part) && only_reads(c.ast, *call))
      std::ranges::copy(callees_of(c, *call), std::back_inserter(found));
  }
  return found;
}

}  // namespace solassay::analysis
