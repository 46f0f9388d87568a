#include "analysis/protocol/amounts.h"
#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::unspent_approval {
namespace {

// The record that lets the caller move this amount or token, by the atom. Or none.
TermId approval_in(Contract& c, TermId atom, TermId moved) {
  const Term& test = c[atom];
  if (c.is_order(atom) && test.left() == moved && c.is_stored(test.right())) {
    const TermId place = c[test.right()].place();
    return c.has(place, Part::Sender) && c.keys(place).size() > 1 && c.has(place, Part::Input)
               ? place
               : TermId{};
  }
  if (c.is_stored(atom) && c.has(test.place(), Part::Sender) &&
      any(c.keys(test.place()), [&](TermId key) { return among(c.values_in(key), moved); }))
    return test.place();
  return {};
}

void check_move(Contract& c, const Use& move, TermId moved, Findings& out) {
  const Entry& entry = *move.entry;
  if (!c.is_argument(moved)) return;
  for (const TermId atom : c.checks(move)) {
    const TermId place = approval_in(c, atom, moved);
    // A list that only an administrator writes is a standing right.
    const auto is_given = [&](const Use& write) {
      return write.entry->is_transaction && write.effect->value != Terms::kFalse &&
             !c.adds(*write.effect) &&
             (c.is_stored(atom) || c.has(write.effect->subject, Part::Sender));
    };
    if (place && any(c.writes_to(place), is_given) &&
        !any(entry.writes, [&](const Effect* write) { return c.same_root(write->subject, place); }))
      out.at_caller(entry, *move.effect,
                    fmt::format("{} allows this, and is left as it was", c.text(place)))
          .note(c.writes_to(place).front().effect->inst->node, "given here")
          .caused_by(entry.function)
          .lower_to(Severity::Medium, c.is_stored(atom));
  }
}

// What the caller may take is a stored amount that others lower, and it stays as it was.
void check_allotment(Contract& c, const Use& call, Findings& out) {
  const Entry& entry = *call.entry;
  if (!entry.writes.empty()) return;
  const Message message = message_of(c.terms(), *call.effect);
  if (message.kind != Message::Kind::Other || only_reads(c.ast, *call.effect) ||
      !any(message.arguments, [&](TermId given) { return c[given].is(Builtin::This); }))
    return;
  for (const TermId atom : c.checks(call)) {
    const TermId place = c[c[atom].right()].place();
    if (c.is_order(atom) && c.is_argument(c[atom].left()) &&
        among(message.arguments, c[atom].left()) && c.is_stored(c[atom].right()) &&
        !c.is_fixed(place) &&
        any(c.writes_to(place), [&](const Use& write) { return c.subtracts(*write.effect); }))
      out.at(entry, *call.effect,
             fmt::format("{} allows this, and is left as it was", c.text(place)))
          .caused_by(entry.function);
  }
}

std::vector<const Effect*> records_written(const Contract& c, const Entry& entry) {
  std::vector<const Effect*> found = entry.writes;
  erase_if(found, [&](const Effect* write) { return c.is_fixed(write->subject); });
  return found;
}

// The record of whom a token's holder has let move it: one function stores nothing else of the
// token, for the holder, and another that changes the holder accepts it.
TermId delegate_of(Contract& c, TermId holder) {
  const auto reads = [&](const Use& use, TermId place) {
    return any(c.checks(use), [&](TermId test) {
      return c[test].token == TokenKind::EqualEqual &&
             any(c.places_in(test), [&](TermId one) { return c.overlap(one, place); });
    });
  };
  for (const Entry& entry : c.entries()) {
    const std::vector<const Effect*> stored = records_written(c, entry);
    const Effect* grant = stored.size() == 1 ? stored.front() : nullptr;
    if (grant != nullptr && c.is_argument(grant->value) && c.is_address(grant->value) &&
        c[grant->subject].key() && !c.overlap(grant->subject, holder) &&
        reads({&entry, grant}, holder) &&
        any(c.writes_to(holder),
            [&](const Use& move) {
              return (records_written(c, *move.entry).size() > 1 ||
                      !reads({&entry, grant}, grant->subject)) &&
                     reads(move, grant->subject);
            }) &&
        any(c.writes_to(holder),
            [&](const Use& move) { return c.is_argument(move.effect->value); }))
      return grant->subject;
  }
  return {};
}

// An approval that outlives a change of holder lets its owner take the token back.
void check_handover(Contract& c, const Use& write, Findings& out) {
  const Entry& entry = *write.entry;
  const TermId holder = write.effect->subject;
  const TermList keys = c.is_address(holder) ? c.keys(holder) : TermList();
  if (keys.size() != 1 || !c.is_argument(keys.front()) || c.is_address(keys.front()) ||
      !c.is_chosen(write.effect->value) || c.get<Authority>().is_fresh(write))
    return;
  const TermId delegate = delegate_of(c, holder);
  const TermList& known = c.conditions(entry, write.effect->guards);
  const auto clears = [&](const Effect* other) {
    const auto is_no_hurdle = [&](TermId test) {
      return among(known, test) || c[test].is(TermKind::Or) ||
             any(c.places_in(test), [&](TermId place) { return place == other->subject; }) ||
             any(entry.checks, [&](const Guard* check) { return check->condition == test; });
    };
    return c.overlap(other->subject, delegate) &&
           all(c.conditions_before(entry, other->guards), is_no_hurdle);
  };
  if (delegate && !any(entry.writes, clears))
    out.at(entry, *write.effect,
           fmt::format("{} changes the holder, and can leave {} as it was",
                       out.code(entry.function), c.text(delegate)))
        .caused_by(entry.function)
        .lower_to(Severity::Medium);
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction || entry.has_unknown) continue;
    for (const Payment& payment : entry.payments) {
      if (!payment.from) check_move(c, {&entry, payment.call}, payment.amount, out);
    }
    for (const Effect* call : entry.calls) check_allotment(c, {&entry, call}, out);
    for (const Effect* write : entry.writes) {
      if (c.subtracts(*write) && is_account_record(c, write->subject) &&
          !c.has(write->subject, Part::Sender))
        check_move(c, {&entry, write}, change_of(c, *write), out);
      check_handover(c, {&entry, write}, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unspent-approval",
    .defect = "11F",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "An approval is used and not spent",
    .why =
        "The function checks that the caller was approved for this amount or this token, moves it, "
        "and leaves the approval as it was. The caller can use it again.",
    .fix = "Lower or clear the approval when it is used.",
    .bad = R"sol(
mapping(address => uint) held;
mapping(address => mapping(address => uint)) allowed;
function allow(address spender, uint amount) external { allowed[msg.sender][spender] = amount; }
function move(address from, address to, uint amount) external {
    require(amount <= allowed[from][msg.sender]);
    held[from] -= amount;
    held[to] += amount;
})sol",
    .good = R"sol(
mapping(address => uint) held;
mapping(address => mapping(address => uint)) allowed;
function allow(address spender, uint amount) external { allowed[msg.sender][spender] = amount; }
function move(address from, address to, uint amount) external {
    allowed[from][msg.sender] -= amount;
    held[from] -= amount;
    held[to] += amount;
})sol",
    .supersedes = "repeatable-withdrawal",
    .on_contract = check,
};

}  // namespace solassay::rules::unspent_approval
