#include <set>

#include "analysis/protocol/amounts.h"
#include "analysis/protocol/authority.h"
#include "analysis/protocol/handover.h"
#include "analysis/protocol/holdings.h"
#include "rules/findings.h"

namespace solassay::rules::half_updated_rate {
namespace {

using Holdings = std::set<Holding>;

// A division of some of the protocol's state by other state.
struct Rate {
  const Entry* entry = nullptr;
  const Effect* division = nullptr;
  Holdings above;
  Holdings below;
};

struct Rates {
  explicit Rates(Contract& c) {
    for (const Entry& entry : c.entries()) {
      for (const Effect* sum : entry.sums) {
        const std::optional<Ratio> ratio =
            sum->inst->token == TokenKind::Slash ? ratio_of(c, sum->result) : std::nullopt;
        // SafeMath divides a product by its factor again, to check it.
        if (entry.is_creation || !ratio || among(ratio->factors, ratio->divisor) ||
            !c.is_made_of(sum->value, Part::Storage | Part::Result | Part::Balance))
          continue;
        all.push_back(
            {&entry, sum, holdings_in(c, entry, sum->subject), holdings_in(c, entry, sum->value)});
      }
    }
  }

  std::vector<Rate> all;
};

bool meets(const Holdings& a, const Holdings& b) {
  return any(a, [&](const Holding& one) { return b.contains(one); });
}

struct Halves {
  Holdings early;
  Holdings late;
};

// A receiver runs once its funds have moved, and a payer before.
Halves halves_of(Contract& c, const Entry& entry, const Effect& call, Handover::To to) {
  Halves halves;
  const auto after = effects_after(*entry.trace, entry.id_of(call));
  if (entry.is_payable) halves.early.insert({.is_ether = true});
  for (const auto* effects : {&entry.writes, &entry.calls}) {
    for (const Effect* effect : *effects) {
      const bool is_late = effect == &call ? to == Handover::To::Payer : effect > &call;
      if ((effect > &call && !after[entry.id_of(*effect)]) ||
          (effect->kind == EffectKind::Write && !change_of(c, *effect)))
        continue;
      (is_late ? halves.late : halves.early).merge(holdings_changed(c, entry, *effect));
    }
  }
  std::erase_if(halves.early, [&](const Holding& one) { return halves.late.contains(one); });
  return halves;
}

// A `view` that gives the rate is there for others to price by, whether or not they are in sight.
bool is_read_by_others(Contract& c, const Rate& rate, const Handover& handover) {
  return c.protocol.is_called_from_outside(rate.entry->function) ||
         (handover.to == Handover::To::Stranger &&
          c.mentions(rate.entry->trace->result, rate.division->result) &&
          !c.has(rate.entry->trace->result, Part::Caller));
}

void check_call(Contract& c, const Entry& entry, const Effect& call, Findings& out) {
  const Handover handover = handover_of(c, entry, call);
  if (handover.to == Handover::To::Nobody || handover.needs_token_hook ||
      c.get<Rates>().all.empty() || c.get<Authority>().is_administrative(entry, call.guards))
    return;
  const Halves halves = halves_of(c, entry, call, handover.to);
  for (const Rate& rate : c.get<Rates>().all) {
    const Entry& reader = *rate.entry;
    const auto is_skewed = [&](const Holdings& one, const Holdings& other) {
      return meets(halves.early, one) && !meets(halves.late, one) && meets(halves.late, other) &&
             !meets(halves.early, other);
    };
    if ((!is_skewed(rate.above, rate.below) && !is_skewed(rate.below, rate.above)) ||
        is_locked_out(c, {&entry, &call}, reader, rate.division->guards))
      continue;
    if (reader.is_transaction ? c.get<Authority>().is_administrative(reader, rate.division->guards)
                              : !is_read_by_others(c, rate, handover))
      continue;
    out.at_caller(entry, call,
                  fmt::format("during this call, {} reads {} with only one side updated",
                              out.code(reader.function), c.text(rate.division->result)))
        .note(rate.division->inst->node, "read here, and no lock stops it")
        .caused_by(entry.function)
        .lower_to(Severity::Low, !handover.is_certain());
    return;
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* call : entry.calls) {
      if (entry.is_transaction &&
          (call != entry.calls.back() || (!entry.writes.empty() && entry.writes.back() > call) ||
           !entry.payments.empty()))
        check_call(c, entry, *call, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "half-updated-rate",
    .defect = "1A",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A rate can be read while only one of its sides has changed",
    .why =
        "The function changes one side of a ratio, hands over control, and then changes the other. "
        "Meanwhile the callee can trade at that ratio, here or in a contract that reads it through "
        "a `view`.",
    .fix =
        "Change both sides before the call, or put the lock on every function that reads the "
        "ratio.",
    .bad = R"sol(
uint supply;
uint pot;
mapping(address => uint) shares;
function join() external payable { shares[msg.sender] += msg.value * supply / pot; }
function leave(uint burnt) external {
    uint amount = burnt * pot / supply;
    shares[msg.sender] -= burnt;
    supply -= burnt;
    (bool ok,) = msg.sender.call{value: amount}("");
    require(ok);
    pot -= amount;
})sol",
    .good = R"sol(
uint supply;
uint pot;
mapping(address => uint) shares;
function join() external payable { shares[msg.sender] += msg.value * supply / pot; }
function leave(uint burnt) external {
    uint amount = burnt * pot / supply;
    shares[msg.sender] -= burnt;
    supply -= burnt;
    pot -= amount;
    (bool ok,) = msg.sender.call{value: amount}("");
    require(ok);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::half_updated_rate
