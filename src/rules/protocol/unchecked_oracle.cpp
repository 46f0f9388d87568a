#include "analysis/protocol/value_flow.h"
#include "rules/findings.h"

namespace solassay::rules::unchecked_oracle {
namespace {

constexpr std::uint8_t kAnswer = 1;
constexpr std::uint8_t kStartTime = 2;
constexpr std::uint8_t kUpdateTime = 3;

TermId result_at(const Contract& c, std::span<const TermId> results, std::uint8_t position) {
  const auto found = std::ranges::find_if(results, [&](TermId id) {
    return c[id].component == position && !c.type(id).is(TypeKind::Tuple);
  });
  return found == results.end() ? TermId{} : *found;
}

bool is_compared(Contract& c, const Entry& entry, TermId value, Part with) {
  return any(entry.sites(Op::Binary), [&](const Site& site) {
    if (c[site.value].type != Types::kBool) return false;
    if (with != Part::None) return c.has(site.value, with) && c.mentions(site.value, value);
    return any(site.operands, [&](TermId side) { return c.unconverted(side) == value; });
  });
}

// Whoever gets the value may check it.
bool is_passed_on(Contract& c, const Entry& entry, TermId value) {
  return c.mentions(entry.trace->result, value) ||
         any(entry.writes, [&](const Effect* write) { return c.mentions(write->value, value); });
}

bool is_used(Contract& c, const Entry& entry, TermId answer) {
  const auto has_it = [&](const Effect* call) {
    return c.mentions(call->arguments, answer) || c.mentions(call->value, answer);
  };
  // A record that a page only shows prices nothing.
  const bool is_answer = !c.type(entry.trace->result).is_reference() &&
                         !any(c.terms().items(entry.trace->result),
                              [&](TermId part) { return c.type(part).is_reference(); });
  return (is_answer && is_passed_on(c, entry, answer)) || any(entry.calls, has_it) ||
         any(entry.sums, [&](const Effect* sum) { return c.mentions(sum->result, answer); });
}

void check_round(Contract& c, const Entry& entry, const Effect& call, Findings& out) {
  const TermList results = results_of(c, entry, call);
  const TermId answer = result_at(c, results, kAnswer);
  if (!answer || !is_used(c, entry, answer)) return;
  const auto has_age = [&](std::uint8_t position) {
    const TermId time = result_at(c, results, position);
    return time && (is_compared(c, entry, time, Part::Clock) || is_passed_on(c, entry, time));
  };
  // An adapter that gives the time on leaves both checks to its caller.
  const bool is_adapter = is_passed_on(c, entry, result_at(c, results, kUpdateTime));
  if (!has_age(kUpdateTime) && !has_age(kStartTime)) {
    out.at(entry, call.frame, call.inst->node,
           fmt::format("nothing checks the age of {}", out.code(call.inst->node)))
        .caused_by(c.node);
  } else if (!is_adapter && !is_compared(c, entry, answer, Part::None)) {
    out.at(entry, call.frame, call.inst->node,
           fmt::format("nothing checks that {} is positive", out.code(call.inst->node)));
  }
}

// `(, uint rate) = oracle.get()`, where the first result says whether the second is good.
void check_flag(Contract& c, const Entry& entry, const Effect& call, Findings& out) {
  const auto types = c.program.types().components(call.inst->type);
  if (call.inst->external != ExternalKind::Function || types.size() != 2 ||
      (types[0] == Types::kBool) == (types[1] == Types::kBool))
    return;
  const std::uint8_t flag = types[0] == Types::kBool ? 0 : 1;
  const TermList results = results_of(c, entry, call);
  const TermId number = result_at(c, results, flag == 0 ? 1 : 0);
  const auto decides = [&](const Guard* check) {
    return c.is_order(check->condition) && c.mentions(check->condition, number);
  };
  const auto scales = [&](const Effect* sum) {
    return sum->inst->token == TokenKind::Star && (sum->subject == number || sum->value == number);
  };
  if (c.type(number).is(TypeKind::Integer) && !result_at(c, results, flag) &&
      entry.is_transaction && (any(entry.sums, scales) || any(entry.checks, decides)))
    out.at(entry, call.frame, call.inst->node,
           fmt::format("{} says whether its number is good, and nothing reads that",
                       out.code(call.inst->node)));
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const auto& [call, message] : entry.standard_calls) {
      if (message.is(Standard::Kind::FeedRound)) check_round(c, entry, *call, out);
      const auto is_dated = [&](TermId result) {
        return is_compared(c, entry, result, Part::Clock);
      };
      const auto asks_time = [&, &feed = call->subject](const Effect* other) {
        return other->subject == feed && is_dated(other->result);
      };
      if (message.is(Standard::Kind::FeedAnswer) && is_used(c, entry, call->result) &&
          !any(entry.calls, asks_time))
        out.at(entry, call->frame, call->inst->node,
               fmt::format("nothing checks the age of {}", out.code(call->inst->node)))
            .caused_by(c.node);
    }
    for (const Effect* call : entry.calls) check_flag(c, entry, *call, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unchecked-oracle",
    .defect = "11B",
    .severity = Severity::Medium,
    .title = "An oracle's answer is used without a check",
    .why =
        "A feed that has stopped keeps giving its last answer, and one that has failed may give "
        "zero or less. Funds then move at a price that is no longer true.",
    .fix = "Require that the answer is positive, and that its time is within the feed's heartbeat.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IFeed { function latestRoundData() external view returns (uint80, int, uint, uint, uint80); }
contract Prices {
    IFeed feed;
    function price() external view returns (uint) {
        (, int answer,,,) = feed.latestRoundData();
        return uint(answer);
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IFeed { function latestRoundData() external view returns (uint80, int, uint, uint, uint80); }
contract Prices {
    IFeed feed;
    function price() external view returns (uint) {
        (, int answer,, uint time,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - time <= 1 hours);
        return uint(answer);
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::unchecked_oracle
