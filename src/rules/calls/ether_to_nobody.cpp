#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::ether_to_nobody {
namespace {

bool is_tested(Contract& c, const Entry& entry, GuardId at, TermId address) {
  const TermList homes = c.places_in(address);
  const auto is_its_record = [&](TermId place) {
    return any(homes, [&](TermId home) {
      return any(c.keys(home), [&](TermId key) { return among(c.keys(place), key); });
    });
  };
  return any(c.checks(entry, at), [&](TermId atom) {
    const Term& test = c[atom];
    if (!c.is_order(atom) && !c.is_made_of(atom, Part::Result) && c.mentions(atom, address) &&
        (test.token != TokenKind::BangEqual || test.right() == Terms::kFalse) &&
        !test.is(TermKind::Not))
      return true;
    // A record that must exist has been filled in.
    return c.needs_a_record(atom) && !c.has(atom, Part::Value) &&
           (c.mentions(atom, address) || any(c.places_in(atom), is_its_record)) &&
           !c.is_made_of(atom, Part::Result);
  });
}

void check_recipient(Contract& c, const Entry& entry, const Effect& effect, Findings& out) {
  const TermId to = c.unconverted(effect.subject);
  if (!to || (c.is_caller(to) && !c.is_stored(to))) return;
  const auto is_read_after = [&](const Effect& write) {
    const auto read = std::ranges::find(entry.reads, to, &Effect::result);
    return read != entry.reads.end() && *read > &write &&
           entry.trace->guards.shared(write.guards, effect.guards) == write.guards;
  };
  const auto clears_it = [&](const Effect* write) {
    return c.is_stored(to) && write < &effect && write->value == Terms::kFalse &&
           alias(c.terms(), write->subject, c[to].place()) == Alias::Must && is_read_after(*write);
  };
  if (to == Terms::kFalse || any(entry.writes, clears_it)) {
    out.at(entry, effect, "this ether goes to the zero address");
    return;
  }
  if (is_tested(c, entry, effect.guards, to)) return;
  if (c.is_made_of(to, Part::Input) && !c.has(to, Part::Storage | Part::Result)) {
    out.at(entry, effect, fmt::format("{} gets ether and may be the zero address", c.text(to)))
        .lower_to(Severity::Low);
    return;
  }
  if (!c.is_stored(to)) return;
  const TermId place = c[to].place();
  const auto writes = c.writes_to(place);
  const auto is_careless = [&](const Use& write) {
    return write.entry->is_transaction && c[write.effect->value].is(TermKind::Parameter) &&
           !is_tested(c, *write.entry, write.effect->guards, write.effect->value);
  };
  const bool is_unset =
      c.is_fixed(place) ? !any(writes, [](const Use& write) { return write.entry->is_creation; })
                        : c[place].is_step() && any(c.keys(place), [&](TermId key) {
                            return c.is_made_of(key, Part::Input | Part::Caller);
                          });
  // An amount from the same record is zero too while the record is blank.
  const auto is_sibling = [&](TermId source) {
    return any(c.writes_to(source), [&](const Use& one) {
      return any(writes, [&](const Use& other) { return one.entry == other.entry; });
    });
  };
  if (any(writes, is_careless) ||
      (is_unset && c.is_whole() && !any(c.places_in(effect.value), is_sibling))) {
    out.at(entry, effect, fmt::format("{} gets ether and may still be zero", c.text(to)))
        .lower_to(Severity::Low, !writes.empty());
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* call : entry.calls) {
      if (call->value && message_of(c.terms(), *call).kind == Message::Kind::Empty)
        check_recipient(c, entry, *call, out);
    }
    for (const Effect* end : entry.destructions) check_recipient(c, entry, *end, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "ether-to-nobody",
    .defect = "4B",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "Ether may go to an address that nobody controls",
    .why =
        "A payment to the zero address succeeds, and the ether is gone. An argument, or a record "
        "that was never filled in, can be zero.",
    .fix = "Require that the recipient is not zero, or let recipients withdraw for themselves.",
    .bad = R"sol(
function forward(address payable to) external payable { to.transfer(msg.value); })sol",
    .good = R"sol(
function forward(address payable to) external payable {
    require(to != address(0));
    to.transfer(msg.value);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::ether_to_nobody
