#include <map>
#include <optional>
#include <utility>

#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::same_key_twice {
namespace {

// The one pair of keys in which two places of one shape differ, if the caller picks both.
std::optional<std::pair<TermId, TermId>> keys_apart(const Contract& c, TermId a, TermId b) {
  const TermList ours = c.keys(a);
  const TermList theirs = c.keys(b);
  std::optional<std::pair<TermId, TermId>> found;
  const auto is_picked = [&](TermId key) { return c.is_argument(key) || c.is_caller(key); };
  for (std::size_t i = 0; i < ours.size() && ours.size() == theirs.size(); ++i) {
    if (ours[i] == theirs[i]) continue;
    if (found || !is_picked(ours[i]) || !is_picked(theirs[i])) return std::nullopt;
    found.emplace(ours[i], theirs[i]);
  }
  return found;
}

// Whether the second write rests on a reading from before the first.
bool overwrites(Contract& c, const Entry& entry, const Effect& first, const Effect& second) {
  bool is_read_before = false;
  for (const Effect* read : entry.reads) {
    if (read > &second || alias(c.terms(), read->subject, second.subject) != Alias::Must) continue;
    if (read > &first) return false;
    is_read_before = true;
  }
  const auto rests_on_old = [&](const Effect& write) {
    return !keeps_value(c.terms(), write) && any(c.places_in(write.value), [&](TermId place) {
      return alias(c.terms(), place, write.subject) == Alias::Must;
    });
  };
  // `sum = held[from] + held[to]; held[from] = 0; held[to] = sum;`
  const bool is_merged =
      first.value == Terms::kFalse && among(c.places_in(second.value), first.subject);
  return is_read_before && (rests_on_old(first) || is_merged) && rests_on_old(second) &&
         effects_after(*entry.trace, entry.id_of(first))[entry.id_of(second)];
}

void check_pair(Contract& c, const Entry& entry, const Effect& first, const Effect& second,
                Findings& out) {
  const auto keys = keys_apart(c, first.subject, second.subject);
  if (!keys || !overwrites(c, entry, first, second)) return;
  const auto [one, other] = *keys;
  const auto tells_apart = [&, a = one, b = other](TermId atom) {
    const auto [left, right] = c[atom].parts();
    return (c[atom].token == TokenKind::BangEqual || c[atom].token == TokenKind::Less) &&
           ((c.mentions(left, a) && c.mentions(right, b) && !c.mentions(left, b)) ||
            (c.mentions(left, b) && c.mentions(right, a) && !c.mentions(left, a)));
  };
  if (any(c.checks(entry, second.guards), tells_apart)) return;
  out.at(entry, second,
         fmt::format("if {} is {}, this undoes the write of {}", c.text(other), c.text(one),
                     c.text(first.subject)))
      .note(first.inst->node, "written here, after both were read");
}

// A payment for each item of the caller's list, with nothing to stop an item that comes again.
void check_list(Contract& c, const Entry& entry, const Payment& payment, Findings& out) {
  const auto is_item = [&](TermId id) { return c.is_argument(id) && c.has(id, Part::Pass); };
  const auto is_read_by_item = [&](TermId part) {
    return c.is_stored(part)
               ? any(c.keys(c[part].place()), is_item)
               : c.is_own_balance(part) && is_item(c[part].target()) && part != payment.amount;
  };
  if (payment.from || !c.is_caller(payment.to) || !c.has(payment.amount, Part::Pass) ||
      !any(c.values_in(payment.amount), is_read_by_item))
    return;
  const auto marks = [&](const Effect* write) {
    return write->in_loop && any(c.all_in(write->subject), [&](TermId part) {
             return c[part].is_carried() && c.mentions(payment.amount, part);
           });
  };
  const auto may_mark = [&](const Effect* call) {
    return call->in_loop && call != payment.call && !only_reads(c.ast, *call);
  };
  const auto compares_items = [&](const Site& site) {
    return c[site.value].type == Types::kBool && any(site.operands, is_item) &&
           all(site.operands, [&](TermId side) {
             return is_item(side) || (c[side].is_carried() && c.has(side, Part::Input));
           });
  };
  if (!any(entry.writes, marks) && !any(entry.calls, may_mark) &&
      !any(entry.sites(Op::Binary), compares_items) && !entry.has_unknown &&
      c.get<Authority>().opening(entry, payment.call->guards) &&
      !c.get<Authority>().wants_proof(entry, payment.call->guards))
    out.at(entry, *payment.call, "an item that the caller lists twice is paid for twice");
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Payment& payment : entry.payments) check_list(c, entry, payment, out);
    std::map<TermId, const Effect*> last;
    for (const Effect* write :
         entry.is_transaction ? std::span(entry.writes) : std::span<const Effect* const>()) {
      const Effect* before = std::exchange(last[c.terms().shape(write->subject)], write);
      if (before != nullptr && before->subject != write->subject)
        check_pair(c, entry, *before, *write, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "same-key-twice",
    .defect = "11G",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "Two keys that may be one are taken to differ",
    .why =
        "If two records are both read before either is written, and their keys are equal, the "
        "second write undoes the first: a transfer to oneself makes money. Likewise an item that a "
        "caller lists twice is paid for twice.",
    .fix = "Refuse equal keys, or read each record just before it is written.",
    .bad = R"sol(
mapping(address => uint) held;
function move(address to, uint amount) external {
    uint mine = held[msg.sender];
    uint theirs = held[to];
    held[msg.sender] = mine - amount;
    held[to] = theirs + amount;
})sol",
    .good = R"sol(
mapping(address => uint) held;
function move(address to, uint amount) external {
    held[msg.sender] -= amount;
    held[to] += amount;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::same_key_twice
