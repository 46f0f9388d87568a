
#include "analysis/protocol/contract.h"
#include "rules/findings.h"

namespace solassay::rules::checked_wraparound {
namespace {

// A pool's counters, what is added to them, and the places that they are stored in.
class Counters {
 public:
  explicit Counters(Contract& contract) : c_(contract) {
    for (const Entry& entry : c_.entries()) {
      for (const auto& [call, message] : entry.standard_calls) {
        if (message.is(Standard::Kind::Counter)) known_[call->result] = true;
      }
    }
  }

  [[nodiscard]] bool are_read() const { return !known_.empty(); }

  bool has(TermId value) {
    const auto [known, is_new] = known_.try_emplace(value = c_.unconverted(value), false);
    if (!is_new || !value) return known->second;
    const Term& term = c_[value];
    const auto is_stored_here = [&](const Use& write) {
      return c_.terms().shape(write.effect->subject) == c_.terms().shape(term.place()) &&
             has(write.effect->value);
    };
    const bool found = c_.is_stored(value)
                           ? any(c_.writes_to(term.place()), is_stored_here)
                           : (term.is(TermKind::Choice) || term.token == TokenKind::Plus) &&
                                 any(term.parts(), [&](TermId part) { return has(part); });
    return known_[value] = found;
  }

 private:
  Contract& c_;
  FlatMap<TermId, bool> known_;
};

// A counter that is kept from one side of a boundary, and turned round on each crossing:
// `outside = global - outside`. Only differences of such counters mean anything.
bool is_one_sided(Contract& c, TermId value, int depth = 0) {
  const Term& term = c[value];
  if (term.is(TermKind::Choice) || term.token == TokenKind::Minus)
    return depth < 3 && is_one_sided(c, term.parts()[1], depth + 1);
  return c.is_stored(value) && !c.is_fixed(term.place()) &&
         any(c.writes_to(term.place()), [&](const Use& write) {
           const Term& stored = c[write.effect->value];
           return stored.token == TokenKind::Minus && c.number(stored.left()) == nullptr &&
                  c[stored.right()].place() == write.effect->subject;
         });
}

// `global - below - above`
void check_range(Contract& c, const Entry& entry, const Effect& sum, Findings& out) {
  if (sum.inst->is_checked && sum.inst->token == TokenKind::Minus &&
      c[sum.subject].token == TokenKind::Minus && is_one_sided(c, sum.value) &&
      is_one_sided(c, c[sum.subject].right()))
    out.at(entry, sum,
           fmt::format("{} is meant to wrap below zero, and reverts instead",
                       out.code(sum.inst->node)))
        .caused_by(entry.trace->frames[sum.frame].function);
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* sum : entry.sums) check_range(c, entry, *sum, out);
  }
  Counters counters(c);
  if (!counters.are_read()) return;
  for (const Entry& entry : c.entries()) {
    for (const Effect* sum : entry.sums) {
      const TokenKind op = sum->inst->token;
      if (sum->inst->is_checked && (op == TokenKind::Plus || op == TokenKind::Minus) &&
          counters.has(sum->subject) && (op == TokenKind::Plus || counters.has(sum->value)))
        out.at(entry, *sum,
               fmt::format("{} reverts once the pool's counter wraps", out.code(sum->inst->node)))
            .caused_by(c.node);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "checked-wraparound",
    .defect = "7A",
    .severity = Severity::Medium,
    .title = "A counter that is meant to wrap goes through checked arithmetic",
    .why =
        "A pool's cumulative price passes the top of its type on purpose, and only a difference of "
        "two readings has a meaning. Since 0.8 that difference reverts once it has wrapped, and "
        "keeps reverting.",
    .fix = "Take the difference in an `unchecked` block.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IPair { function price0CumulativeLast() external view returns (uint); }
contract Average {
    IPair pair;
    uint last;
    uint rise;
    function update() external {
        uint sum = pair.price0CumulativeLast();
        rise = sum - last;
        last = sum;
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IPair { function price0CumulativeLast() external view returns (uint); }
contract Average {
    IPair pair;
    uint last;
    uint rise;
    function update() external {
        uint sum = pair.price0CumulativeLast();
        unchecked { rise = sum - last; }
        last = sum;
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::checked_wraparound
