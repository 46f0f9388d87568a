#include "analysis/protocol/unprotected_writes.h"

#include "rules/openings.h"

namespace solassay::rules::open_withdrawal {
namespace {

// A payment from the contract's own funds to an address that the caller picks.
class Payout {
 public:
  Payout(Contract& contract, const Entry& entry, const Payment& payment)
      : c_(contract),
        authority_(contract.get<Authority>()),
        entry_(entry),
        payment_(payment),
        asked_(c_.inputs_in(payment.amount)) {}

  bool is_earned() {
    if (entry_.has_unknown || authority_.is_paid(entry_, payment_.call->guards) ||
        authority_.wants_proof(entry_, payment_.call->guards, payment_.amount) ||
        c_.is_made_of(payment_.amount, Part::Value | Part::Unknown))
      return true;
    if (is_loan() || is_bought() || is_booked_as_debt() || is_booked_elsewhere() ||
        authority_.is_owed(entry_, asked_) || is_guess() ||
        authority_.is_vetted(entry_, payment_.call->guards, payment_.to))
      return true;
    // A pool may hand anyone what a call of this one brought in.
    if (c_.is_made_of(payment_.amount, Part::Result) &&
        any(c_.values_in(payment_.amount), [&](TermId part) { return is_proceeds(part); }))
      return true;
    const auto is_ceiling = [&](TermId part) {
      return c_.is_stored(part) && is_own(part) &&
             c_.ranges(entry_, payment_.call->guards).is_below(payment_.amount, part, false);
    };
    if (any(c_.values_in(payment_.amount), is_ceiling)) return true;
    if (!asked_.empty())
      return any(c_.checks(entry_, payment_.call->guards),
                 [&](TermId atom) { return caps(atom); }) ||
             (authority_.is_entitled(entry_, payment_.call->guards) && debits_own() &&
              any(c_.checks(entry_, payment_.call->guards), [&](TermId atom) {
                return c_.is_order(atom) && c_.mentions_any(c_[atom].left(), asked_) &&
                       !c_.has(atom, Part::Balance);
              }));
    return is_own(payment_.amount) ||
           (authority_.is_entitled(entry_, payment_.call->guards) &&
            (!c_.is_own_balance(c_.unconverted(payment_.amount)) || debits_own()));
  }

  // Whether it may be a reward for doing the contract's chores.
  bool is_tip() {
    const auto is_due = [&](TermId atom) {
      return c_.has(atom, Part::Clock | Part::Block) ||
             (c_.is_made_of(atom, Part::Result) &&
              !c_.mentions(atom, c_[payment_.call->result].arguments()
                                     ? c_[payment_.call->result].arguments()
                                     : payment_.to));
    };
    // Work that changes nothing which the payment waits for can be done, and paid, for ever.
    const auto ends_chore = [&](const Effect* write) {
      return any(c_.checks(entry_, payment_.call->guards), [&](TermId atom) {
        return any(c_.places_in(atom),
                   [&](TermId place) { return c_.overlap(place, write->subject); });
      });
    };
    const bool is_all =
        c_.is_made_of(payment_.amount, Part::Balance) && !c_[payment_.amount].is(TermKind::Binary);
    return asked_.empty() && !is_all &&
           (any(entry_.writes, ends_chore) || entry_.payments.size() > 1) &&
           (c_.number(payment_.amount) != nullptr || entry_.payments.size() > 1 ||
            any(c_.checks(entry_, payment_.call->guards), is_due));
  }

 private:
  bool is_own_place(TermId place) {
    return c_.has(place, Part::Caller | Part::This) || any(c_.keys(place), [&](TermId key) {
             return key == payment_.to || authority_.acts_for(entry_, payment_.call->guards, key);
           });
  }

  bool is_own(TermId value) {
    return any(c_.values_in(value), [&](TermId part) {
      return c_.is_stored(part)
                 ? is_own_place(c_[part].place())
                 : c_[part].is(TermKind::Result) && c_.has(c_[part].arguments(), Part::Caller) &&
                       (!c_.is_chosen(c_[part].target()) ||
                        authority_.is_vetted(entry_, payment_.call->guards, c_[part].target()));
    });
  }

  bool debits_own() {
    return any(entry_.writes, [&](const Effect* write) {
      return is_own_place(write->subject) && (asked_.empty() || !c_.has(write->value, Part::Input));
    });
  }

  // Whether the atom bounds what is asked for by something of the caller's, or looks it up.
  bool caps(TermId atom) {
    const Term& test = c_[atom];
    if (!c_.mentions_any(atom, asked_) || !is_own(atom)) return false;
    const bool looks_up = c_.number(test.left()) != nullptr && c_.is_stored(test.right());
    return !c_.is_order(atom) || looks_up ||
           (c_.mentions_any(test.left(), asked_) && is_own(test.right())) ||
           (is_own(test.left()) && c_.mentions_any(test.left(), asked_));
  }

  bool is_proceeds(TermId part) {
    const Effect* call = c_[part].is(TermKind::Result) ? c_.call_of(entry_, part) : nullptr;
    return call != nullptr && !only_reads(c_.ast, *call);
  }

  // What is asked for goes into a record of the caller's, which a later check then bounds.
  bool is_booked_as_debt() {
    return !asked_.empty() && any(entry_.writes, [&](const Effect* debt) {
      return c_.adds(*debt) && c_.mentions_any(debt->value, asked_) &&
             is_own_place(debt->subject) &&
             any(c_.checks(entry_, payment_.call->guards), [&](TermId atom) {
               return c_.is_order(atom) && c_.has(c_[atom].right(), Part::Storage | Part::Result) &&
                      any(c_.places_in(c_[atom].left()),
                          [&](TermId place) { return place == debt->subject; });
             });
    });
  }

  // A contract that the caller does not pick is first told who takes how much, and can refuse.
  bool is_booked_elsewhere() {
    return any(entry_.calls, [&](const Effect* call) {
      const Message message = message_of(c_.terms(), *call);
      return call < payment_.call && message.kind == Message::Kind::Other &&
             !only_reads(c_.ast, *call) && !c_.is_chosen(call->subject) &&
             among(message.arguments, payment_.amount) &&
             any(
                 message.arguments, [&](TermId given) { return c_.is_caller(given); }) &&
             !any(
                 entry_.payments, [&](const Payment& other) { return other.call == call; }) &&
             c_.must_succeed(entry_, *call) && c_.always_follows(entry_, *payment_.call, {call});
    });
  }

  // What the contract holds beyond its books was sent ahead, and sets or covers the amount.
  bool is_bought() {
    return any(entry_.sums, [&](const Effect* surplus) {
      const auto covers = [&](TermId atom) {
        return c_.is_order(atom) && c_.mentions(c_[atom].right(), surplus->result) &&
               c_.mentions_any(c_[atom].left(), asked_);
      };
      return surplus->inst->token == TokenKind::Minus && surplus < payment_.call &&
             c_.is_made_of(surplus->subject, Part::Balance) &&
             c_.is_stored(c_.unconverted(surplus->value)) &&
             (payment_.token || payment_.amount != surplus->result) &&
             (c_.mentions(payment_.amount, surplus->result) ||
              any(c_.checks(entry_, payment_.call->guards), covers));
    });
  }

  // The funds must be back before the call ends.
  bool is_loan() {
    const bool is_pulled =
        any(entry_.payments, [&](const Payment& other) { return other.from == payment_.to; });
    const auto has_later_balance = [&](TermId side) {
      return c_.is_made_of(side, Part::Balance) && any(c_.values_in(side), [&](TermId part) {
               return c_.is_own_balance(part) &&
                      c_[part].time() >= c_[payment_.call->result].time();
             });
    };
    const auto is_floor = [&](TermId side) {
      return c_.number(side) == nullptr && !has_later_balance(side);
    };
    return is_pulled || any(c_.checks(entry_, payment_.call->guards), [&](TermId atom) {
             const auto [left, right] = c_[atom].parts();
             if (c_[atom].token == TokenKind::EqualEqual && has_later_balance(left))
               return is_floor(right);
             return c_[atom].is(TermKind::Binary) && has_later_balance(right) && is_floor(left);
           });
  }

  // Other rules judge secrets and draws.
  bool is_guess() {
    return any(c_.conditions_before(entry_, payment_.call->guards), [&](TermId test) {
      const bool is_match =
          c_[test].token == TokenKind::EqualEqual && c_.is_made_of(test, Part::Input) &&
          c_.is_made_of(test, Part::Storage | Part::Block) && !c_.is_address(c_[test].left());
      return is_match && !c_.mentions_any(test, asked_);
    });
  }

  Contract& c_;
  Authority& authority_;
  const Entry& entry_;
  const Payment& payment_;
  TermList asked_;
};

void check_payment(Contract& c, const Entry& entry, const Payment& payment, Findings& out) {
  if (payment.from || !c.is_made_of(payment.to, Part::Input | Part::Sender | Part::Origin) ||
      payment.amount == Terms::kFalse)
    return;
  const auto opening = c.get<Authority>().opening(entry, payment.call->guards, true);
  Payout payout(c, entry, payment);
  if (!opening || payout.is_earned()) return;
  FindingBuilder& finding =
      out.at_header(entry, *payment.call,
                    fmt::format("anyone can call {} and have {} {} sent to {}",
                                out.code(entry.function), c.text(payment.amount),
                                payment.token ? "in tokens" : "in ether", c.text(payment.to)));
  finding.in_form(payment.token ? "token" : "ether");
  // A contract that keeps no books, such as a router, is not meant to hold anything.
  const auto keeps_books = [](const Entry& other) {
    return other.is_creation ? other.is_payable : !other.writes.empty() || !other.reads.empty();
  };
  const bool is_tool = message_of(c.terms(), *payment.call).kind == Message::Kind::Raw &&
                       !c.get<Authority>().holds_something();
  const bool is_change = !payment.token && entry.is_payable && !c.get<Authority>().keeps_ether();
  finding.lower_to(Severity::Low, payout.is_tip() || is_tool ||
                                      (c.get<Authority>().is_router() &&
                                       (payment.token || !c.get<Authority>().keeps_ether())) ||
                                      is_change ||
                                      (payment.token && c.is_chosen(payment.token) &&
                                       !any(c.entries(), keeps_books)));
  explain(*opening, finding, out);
}

// All that the contract holds goes to a stored payee, whom anyone can replace for nothing.
void check_payee(Contract& c, const Entry& entry, const Payment& payment, Findings& out) {
  auto& authority = c.get<Authority>();
  const auto is_a_hurdle = [&](TermId atom) {
    return c.has(atom, Part::Caller | Part::Input | Part::Value | Part::Block | Part::Result |
                           Part::Unknown);
  };
  if (payment.from || !c.is_stored(payment.to) || !c.is_fixed(c[payment.to].place()) ||
      !c.is_own_balance(payment.amount) ||
      any(c.checks(entry, payment.call->guards), is_a_hurdle) ||
      !authority.opening(entry, payment.call->guards))
    return;
  for (const Use& write : c.writes_to(c[payment.to].place())) {
    if (c.is_caller(write.effect->value) && !any(c.checks(write), is_a_hurdle) &&
        authority.opening(write) && !authority.is_paid(*write.entry, write.effect->guards)) {
      out.at_header(*write.entry, *write.effect,
                    fmt::format("anyone can call {} to become {}, and be paid in {}",
                                out.code(write.entry->function), c.text(payment.to),
                                out.code(entry.function)))
          .note(payment.call->inst->node, "paid here");
    }
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Payment& payment : entry.payments) {
      check_payment(c, entry, payment, out);
      check_payee(c, entry, payment, out);
    }
  }
  for (const UnprotectedWrites::Write& write : c.get<UnprotectedWrites>().writes()) {
    if (write.payout.entry == nullptr || write.use.effect->value == Terms::kFalse ||
        c.subtracts(*write.use.effect) ||
        (write.kind == UnprotectedWrites::Kind::Setting &&
         !c.is_made_of(write.use.effect->value, Part::Input)))
      continue;
    out.at_header(
           *write.use.entry, *write.use.effect,
           fmt::format("anyone can set {} in {}, and be paid by it in {}",
                       c.text(write.use.effect->subject), out.code(write.use.entry->function),
                       out.code(write.payout.entry->function)))
        .note(write.payout.effect->inst->node, "paid here");
  }
}

}  // namespace

extern const Rule kRule{
    .id = "open-withdrawal",
    .defect = "6D",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "Anyone can take funds that are not theirs",
    .why =
        "Ether or tokens go to an address that the caller picks, and nothing ties the amount to "
        "what that caller has paid in or been granted.",
    .fix = "Check the caller's role, or limit the amount to the caller's own credit.",
    .bad = R"sol(
function withdraw(uint amount) external { payable(msg.sender).transfer(amount); })sol",
    .good = R"sol(
mapping(address => uint) credit;
function withdraw(uint amount) external {
    credit[msg.sender] -= amount;
    payable(msg.sender).transfer(amount);
})sol",
    .supersedes = "open-write",
    .on_contract = check,
};

}  // namespace solassay::rules::open_withdrawal
