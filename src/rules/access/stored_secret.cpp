#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::stored_secret {
namespace {

// The place of a value that no getter shows and that code does not count with. Or none.
TermId hidden_place(Contract& c, TermId value) {
  const TermList places = c.places_in(value);
  if (places.size() != 1 ||
      (!c.is_stored(c.unconverted(value)) && !c[value].is(Builtin::Keccak256) &&
       !c[value].is(Builtin::Sha256)) ||
      c.is_address(value) || c[value].is(TermKind::Choice) ||
      c.is_made_of(value, Part::Input | Part::Caller))
    return {};
  const TermId place = places.front();
  const NodeId variable = c[c.terms().root(place)].declaration;
  const sema::Type& type = c.type(place);
  if (!variable || c.ast[variable].visibility == Visibility::Public || c.is_address(place) ||
      type.is(TypeKind::Bool) || type.is(TypeKind::Unknown) || type.is(TypeKind::Enum) ||
      c[place].is(TermKind::Length))
    return {};
  const auto is_shown = [&](const Use& read) {
    return !read.entry->is_transaction && read.entry->trace->result == read.effect->result &&
           !c.has(read.entry->trace->success
                      ? read.entry->trace->guards[read.entry->trace->success].condition
                      : TermId{},
                  Part::Caller);
  };
  const auto is_count = [&](const Use& write) {
    return c.adds(*write.effect) || c.subtracts(*write.effect) ||
           c.is_made_of(write.effect->value, Part::Value | Part::Result) ||
           (c.is_made_of(write.effect->value, Part::Storage | Part::Clock) &&
            !c.is_made_of(write.effect->value, Part::Hash) &&
            c[c.unconverted(write.effect->value)].token != TokenKind::Percent);
  };
  const auto is_priced = [&](const Use& read) {
    return any(read.entry->payments, [&](const Payment& payment) {
      return among(c.values_in(payment.amount), read.effect->result);
    });
  };
  return any(c.reads_of(place), is_shown) || any(c.reads_of(place), is_priced) ||
                 any(c.writes_to(place), is_count) || c.writes_to(place).empty()
             ? TermId{}
             : place;
}

bool is_guessable(Contract& c, const Entry& entry, const Guard& gate, TermId hashed) {
  Ranges ranges = c.ranges(entry, gate.previous);
  return all(c.inputs_in(hashed), [&](TermId input) {
    return c.type(input).is(TypeKind::Integer) &&
           (ranges.of(input).most - ranges.of(input).least).bits() <= 32;
  });
}

// Whether knowing the value gives the caller anything. It does not if the number is itself the
// amount that is moved, or if all that follows touches only the caller's own records.
bool opens_something(Contract& c, const Entry& entry, TermId guess) {
  const auto is_amount = [&](const Payment& payment) { return payment.amount == guess; };
  const auto is_own_credit = [&](const Payment& payment) {
    return c.is_caller(payment.to) && c.is_made_of(payment.amount, Part::OwnRecord);
  };
  const auto is_own_record = [&](const Effect* write) {
    const bool is_total = c.is_fixed(write->subject) && (c.adds(*write) || c.subtracts(*write));
    return is_total || c.has(write->subject, Part::Sender);
  };
  return !any(entry.payments, is_amount) &&
         (entry.payments.empty() || entry.payments.size() < entry.calls.size() ||
          !all(entry.payments, is_own_credit) || !all(entry.writes, is_own_record));
}

void check_gate(Contract& c, const Entry& entry, const Guard* gate, Findings& out) {
  for (const TermId atom : c.atoms(gate->condition)) {
    if (c[atom].token != TokenKind::EqualEqual || !c.has(atom, Part::Storage) ||
        !c.is_made_of(atom, Part::Input))
      continue;
    const auto [guess, secret] = c.is_made_of(c[atom].left(), Part::Input)
                                     ? std::pair(c[atom].left(), c[atom].right())
                                     : std::pair(c[atom].right(), c[atom].left());
    const TermId place = hidden_place(c, secret);
    if (!place || c.is_address(guess) || !opens_something(c, entry, guess) ||
        c.is_made_of(guess, Part::Storage | Part::Signer | Part::Pass) ||
        any(c.values_in(guess), [&](TermId part) { return c[part].is(TermKind::Length); }))
      continue;
    const bool is_sealed = c.is_made_of(guess, Part::Hash) && !c.is_made_of(secret, Part::Hash);
    if (is_sealed && !is_guessable(c, entry, *gate, guess)) continue;
    out.at(entry, gate->frame, gate->node,
           fmt::format(fmt::runtime(is_sealed ? "{} is the hash of a number small enough to guess"
                                              : "{} serves as a secret, but anyone can read it"),
                       c.text(place)))
        .note(c[c.terms().root(place)].declaration, "declared here")
        .lower_to(Severity::Medium, entry.payments.empty())
        .lower_to(Severity::Low, c.get<Authority>().is_administrative(entry, {}));
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction || !changes_state(c, entry)) continue;
    for (const Guard* gate : entry.gates) check_gate(c, entry, gate, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "stored-secret",
    .defect = "2D",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A secret is kept in storage",
    .why =
        "`private` hides a variable from other contracts only. Anyone can read storage, and can "
        "try every value behind the hash of a small number.",
    .fix = "Store only the hash of a long secret or of one with a salt, made off the chain.",
    .bad = R"sol(
uint private pin;
constructor(uint chosen) payable { pin = chosen; }
function open(uint guess) external {
    require(guess == pin);
    payable(msg.sender).transfer(1 ether);
})sol",
    .good = R"sol(
bytes32 private seal;
constructor(bytes32 hashed) payable { seal = hashed; }
function open(bytes32 secret) external {
    require(keccak256(abi.encode(secret)) == seal);
    payable(msg.sender).transfer(1 ether);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::stored_secret
