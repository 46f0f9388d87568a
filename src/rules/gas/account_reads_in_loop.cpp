#include "analysis/protocol/loops.h"

#include "rules/findings.h"

namespace solassay::rules::account_reads_in_loop {
namespace {

void check(Contract& c, Findings& out) {
  for (const Loop& loop : c.get<Loops>().all) {
    const Entry& entry = *loop.entry;
    for (const Op op : {Op::Apply, Op::Assembly}) {
      for (const Site& site : entry.sites(op)) {
        const Builtin builtin = site.inst->builtin;
        const bool reads_account =
            builtin == Builtin::Balance || builtin == Builtin::Code ||
            builtin == Builtin::CodeHash ||
            (op == Op::Assembly && c.ast.name(site.inst->node).starts_with("extcode"));
        if (!reads_account || !loop.holds(site.frame, *site.inst)) continue;
        Ranges ranges = c.ranges(entry, site.guards);
        if (any(loop.exits, [&](TermId exit) {
              return c.is_order(exit) && ranges.of(c[exit].right()).most.bits() <= 16;
            }))
          continue;
        out.at(entry, site.frame, site.inst->node,
               fmt::format("{} runs on every pass of a loop with no bound",
                           out.code(site.inst->node)));
      }
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "account-reads-in-loop",
    .defect = "5E",
    .severity = Severity::Low,
    .confidence = Confidence::Medium,
    .title = "A loop reads other accounts with no bound",
    .why =
        "The prices of `BALANCE`, `EXTCODESIZE` and `EXTCODEHASH` have been raised several times. "
        "A loop of them that fits in a block today may not after the next change.",
    .fix = "Bound the number of passes, or keep the figure that the loop works out.",
    .bad = R"sol(
function sum(address[] calldata all) external view returns (uint total) {
    for (uint i; i < all.length; i++) total += all[i].balance;
})sol",
    .good = R"sol(
function sum(address[] calldata all) external view returns (uint total) {
    require(all.length <= 20);
    for (uint i; i < all.length; i++) total += all[i].balance;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::account_reads_in_loop
