#include "analysis/protocol/contract.h"
#include "rules/findings.h"

namespace solassay::rules::checked_wraparound {
namespace {

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const auto& [call, message] : entry.standard_calls) {
      if (!message.is(Standard::Kind::Average) || !message.name.ends_with("CumulativeLast"))
        continue;
      for (const Effect* sum : entry.sums) {
        if (sum->inst->is_checked && sum->inst->token == TokenKind::Minus &&
            c.is_stored(sum->value) && c.mentions(sum->subject, call->result))
          out.at(entry, *sum,
                 fmt::format("{} reverts once the pool's counter has wrapped",
                             out.code(sum->inst->node)))
              .caused_by(c.node);
      }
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
