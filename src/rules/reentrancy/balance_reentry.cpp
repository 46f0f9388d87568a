#include "analysis/protocol/amounts.h"
#include "analysis/protocol/authority.h"
#include "analysis/protocol/handover.h"
#include "rules/findings.h"

namespace solassay::rules::balance_reentry {
namespace {

// Two readings of one balance, and a rise between them that the entry point relies on.
struct Rise {
  TermId first;
  TermId last;
};

bool is_balance(const Contract& c, const Entry& entry, TermId id) {
  return c[id].is(Builtin::Balance) || any(entry.standard_calls, [&](const StandardCall& one) {
           return one.call->result == id && one.message.is(Standard::Kind::Balance);
         });
}

bool is_relied_on(Contract& c, const Entry& entry, TermId value) {
  const auto has_it = [&](const Effect* effect) {
    return c.mentions(effect->value, value) || c.mentions(effect->arguments, value);
  };
  return c.is_order(value) ? any(entry.checks,
                                 [&](const Guard* check) {
                                   return check->condition == value ||
                                          check->condition == c.terms().known_negation(value);
                                 })
                           : any(entry.writes, has_it) || any(entry.calls, has_it) ||
                                 any(entry.checks, [&](const Guard* check) {
                                   return c.mentions(check->condition, value);
                                 });
}

std::vector<Rise> rises_in(Contract& c, const Entry& entry) {
  std::vector<Rise> found;
  for (const Site& site : entry.sites(Op::Binary)) {
    if (!c.is_made_of(site.value, Part::Result | Part::Balance) ||
        (c[site.value].token != TokenKind::Minus && !c.is_order(site.value)))
      continue;
    const Term& term = c[site.value];
    // `if (now < before) revert` has them the other way round than `require(before <= now)`.
    const bool is_left =
        term.token == TokenKind::Minus ||
        c[c.unconverted(term.left())].time() > c[c.unconverted(term.right())].time();
    const TermId last = c.unconverted(is_left ? term.left() : term.right());
    const TermId floor = c.unconverted(is_left ? term.right() : term.left());
    if (!is_balance(c, entry, last) || !is_relied_on(c, entry, site.value)) continue;
    const auto same_account = [&](TermId a, TermId b) {
      return a == b || (c.is_stored(a) && c[a].place() == c[b].place());
    };
    for (const TermId first :
         c[floor].token == TokenKind::Plus ? c[floor].parts() : std::array{floor, TermId{}}) {
      if (is_balance(c, entry, first) && c[first].time() < c[last].time() &&
          same_account(c[first].target(), c[last].target()) &&
          same_account(c[c[first].arguments()].head(), c[c[last].arguments()].head()))
        found.push_back({first, last});
    }
  }
  return found;
}

// The effect by which the entry point gives an account credit, here or in another contract.
const Effect* credit_in(Contract& c, const Entry& entry, const Effect* after) {
  for (const Effect* write : entry.writes) {
    if (c.adds(*write) && is_account_record(c, write->subject) &&
        c.is_made_of(change_of(c, *write),
                     Part::Input | Part::Value | Part::Result | Part::Balance))
      return write;
  }
  const auto books = [&](const Effect* call) {
    const Message message = message_of(c.terms(), *call);
    return call != after && message.standard == nullptr && message.kind == Message::Kind::Other &&
           !only_reads(c.ast, *call) && !c.is_chosen(call->subject) &&
           any(message.arguments, [&](TermId given) { return c.is_caller(given); }) &&
           message.arguments.size() > 1;
  };
  const auto found = std::ranges::find_if(entry.calls, books);
  return found == entry.calls.end() ? nullptr : *found;
}

// The entry point itself if it gives credit, and else one that takes the same asset as a deposit.
const Entry* nested_payer(Contract& c, const Use& call, const Rise& rise) {
  const auto can_pay = [&](const Entry& other) {
    const bool takes_it =
        &other == call.entry || (c[rise.last].is(TermKind::Result)
                                     ? any(other.payments,
                                           [&](const Payment& payment) {
                                             return payment.from && c[payment.to].is(Builtin::This);
                                           })
                                     : other.is_payable);
    const Effect* credit =
        other.is_transaction && takes_it ? credit_in(c, other, call.effect) : nullptr;
    return credit != nullptr && !c.get<Authority>().is_administrative(other, credit->guards) &&
           !is_locked_out(c, call, other, credit->guards);
  };
  if (can_pay(*call.entry)) return call.entry;
  const bool lends = any(call.entry->payments, [&](const Payment& payment) {
    return !payment.from && payment.call <= call.effect;
  });
  const auto found = std::ranges::find_if(c.entries(), can_pay);
  return lends && c.is_own_balance(rise.last) && found != c.entries().end() ? &*found : nullptr;
}

void check_rise(Contract& c, const Entry& entry, const Rise& rise, Findings& out) {
  for (const Effect* call : entry.calls) {
    const std::uint32_t time = c[call->result].time();
    if (time <= c[rise.first].time() || time > c[rise.last].time()) continue;
    const Handover handover = handover_of(c, entry, *call);
    const Entry* back =
        handover.to == Handover::To::Nobody ? nullptr : nested_payer(c, {&entry, call}, rise);
    if (back == nullptr) continue;
    const bool is_by_token = call->subject == c[rise.last].target();
    out.at_caller(
           entry, *call,
           fmt::format("a payment through {} during this call counts here too, as a rise of {}",
                       out.code(back->function), c.text(rise.last)))
        .note(back->function, "no lock stops this function")
        .caused_by(entry.function)
        .lower_to(Severity::Medium, is_by_token || handover.to != Handover::To::Stranger)
        .lower_to(Severity::Low,
                  !handover.is_certain() || (is_by_token && !c.is_argument(call->subject)));
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction || entry.calls.empty()) continue;
    for (const Rise& rise : rises_in(c, entry)) check_rise(c, entry, rise, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "balance-reentry",
    .defect = "1A",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "One payment counts twice between two readings of a balance",
    .why =
        "The function reads a balance, hands over control, and takes the rise of that balance for "
        "a payment. Meanwhile the callee can pay through a nested call, which gives credit for the "
        "same funds.",
    .fix = "Put one lock on this function and on every other that takes funds in.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IPayer { function settle(uint amount) external; }
contract Kiosk {
    mapping(address => uint) tickets;
    receive() external payable {}
    function order(uint amount) external {
        uint held = address(this).balance;
        IPayer(msg.sender).settle(amount);
        require(address(this).balance >= held + amount);
        tickets[msg.sender] += amount;
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IPayer { function settle(uint amount) external; }
contract Kiosk {
    mapping(address => uint) tickets;
    bool busy;
    receive() external payable {}
    function order(uint amount) external {
        require(!busy);
        busy = true;
        uint held = address(this).balance;
        IPayer(msg.sender).settle(amount);
        require(address(this).balance >= held + amount);
        tickets[msg.sender] += amount;
        busy = false;
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::balance_reentry
