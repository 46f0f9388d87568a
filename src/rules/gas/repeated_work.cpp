#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::repeated_work {
namespace {

// How often one function does the same thing on one path.
class Tally {
 public:
  explicit Tally(const Entry& entry) : guards_(entry.trace->guards) {}

  std::size_t add(FrameId frame, TermId what, GuardId at) {
    auto& [count, last] = counts_[pair_key(frame.index, what.index)];
    if (count > 0 && guards_.shared(last, at) != last) --count;
    last = at;
    return ++count;
  }

 private:
  const Guards& guards_;
  FlatMap<std::uint64_t, std::pair<std::size_t, GuardId>> counts_;
};

void check_entry(Contract& c, const Entry& entry, Findings& out) {
  Tally tally(entry);
  for (const Effect* read : entry.reads) {
    if (tally.add(read->frame, read->result, read->guards) == 3)
      out.at(entry, *read,
             fmt::format("{} is read from storage for the third time", c.text(read->subject)));
  }
  for (const Site& site : entry.sites(Op::Apply)) {
    const bool hashes =
        site.inst->builtin == Builtin::Keccak256 || site.inst->builtin == Builtin::Sha256;
    if (hashes && c.ast.kind(site.inst->node) == NodeKind::Call &&
        tally.add({}, site.value, site.guards) == 2)
      out.at(entry, site.frame, site.inst->node, "this hash is worked out for the second time");
  }
  for (const Effect* write : entry.writes) {
    if (!c.adds(*write) || c[write->subject].is(TermKind::Length)) continue;
    if (write->in_loop && c.is_fixed(write->subject) && c.has(write->value, Part::Pass)) {
      out.at(entry, *write, fmt::format("{} is summed in storage", c.text(write->subject)));
    } else if (tally.add(write->frame, write->subject, write->guards) == 2) {
      out.at(entry, *write,
             fmt::format("{} is added to in storage for the second time", c.text(write->subject)));
    }
  }
  for (const Effect* call : entry.calls) {
    if (only_reads(c.ast, *call) && call->subject && c[call->subject].is(Builtin::This))
      out.at(entry, *call, "the contract reads its own state by an external call");
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_creation) check_entry(c, entry, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "repeated-work",
    .defect = "5B",
    .severity = Severity::Gas,
    .title = "A function repeats storage access, a hash or a call",
    .why =
        "Each read of storage, hash or external call costs gas again, though its result is already "
        "known.",
    .fix = "Keep the result in a local variable.",
    .bad = R"sol(
uint price;
function quote(uint n) external view returns (uint) { return n * price + price / 2 + price; })sol",
    .good = R"sol(
uint price;
function quote(uint n) external view returns (uint) {
    uint each = price;
    return n * each + each / 2 + each;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::repeated_work
