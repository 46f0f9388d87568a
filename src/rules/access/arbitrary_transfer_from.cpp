#include "analysis/protocol/authority.h"

#include "rules/openings.h"

namespace solassay::rules::arbitrary_transfer_from {
namespace {

// The payer is fixed, and a stranger who gives and proves nothing picks the recipient and the
// amount.
void check_fixed_payer(Contract& c, const Entry& entry, const Payment& payment, Findings& out) {
  auto& authority = c.get<Authority>();
  const GuardId at = payment.call->guards;
  if (c.is_stored(payment.from) && c.is_fixed(c[payment.from].place()) &&
      c.is_argument(payment.amount) && (c.is_argument(payment.to) || c.is_caller(payment.to)) &&
      authority.opening(entry, at) && authority.is_anonymous(entry, at) &&
      !authority.is_vetted(entry, at, payment.to))
    out.at(entry, *payment.call,
           fmt::format("any caller picks who gets the tokens of {}, and how many",
                       c.text(payment.from)));
}

// Another contract of the project takes the tokens, and trusts this one to name a willing payer.
void check_callee(Contract& c, const Entry& entry, const Effect& call, Findings& out) {
  auto& authority = c.get<Authority>();
  const auto is_named = [&](TermId given) {
    return c.is_address(given) && c.is_argument(given) && !c.is_caller(given);
  };
  const TermList given = c.terms().items(call.arguments);
  if (only_reads(c.ast, call) || !any(given, is_named) || c.is_chosen(call.subject) ||
      !authority.opening(entry, call.guards) || authority.wants_proof(entry, call.guards))
    return;
  for (const Implementation& callee : callees_of(c, call)) {
    const FunctionSummary* summary = c.protocol.summary(callee);
    for (std::size_t i = 0;
         summary != nullptr && i < std::min(given.size(), summary->payers.size()); ++i) {
      if (summary->payers[i] && is_named(given[i]) &&
          !authority.acts_for(entry, call.guards, given[i]))
        out.at(entry, call,
               fmt::format("any caller picks {}, whose tokens {} takes", c.text(given[i]),
                           out.code(callee.contract)))
            .note(callee.function, "taken here")
            .lower_to(Severity::Medium);
    }
  }
}

void check(Contract& c, Findings& out) {
  auto& authority = c.get<Authority>();
  for (const Entry& entry : c.entries()) {
    for (const Effect* call : entry.calls) check_callee(c, entry, *call, out);
    for (const Payment& payment : entry.payments) {
      check_fixed_payer(c, entry, payment, out);
      if (!payment.from || !c.is_made_of(payment.from, Part::Input) || c.is_caller(payment.from) ||
          c.has(payment.from, Part::Signer) ||
          authority.wants_proof(entry, payment.call->guards, payment.from))
        continue;
      const auto opening = authority.opening(entry, payment.call->guards);
      // A flash loan takes back what it has just lent, and a subscription what its payer agreed to.
      const auto was_lent = [&](const Payment& other) { return other.to == payment.from; };
      const auto has_agreed = [&](TermId atom) {
        return c.needs_a_record(atom) && c.is_made_of(atom, Part::Storage) &&
               c.mentions(atom, payment.from);
      };
      const auto is_asked = [&](TermId atom) {
        return any(c.values_in(atom),
                   [&](TermId part) {
                     return c[part].is(TermKind::Result) &&
                            (c[part].target() == payment.from ||
                             c.has(c[part].arguments(), Part::Caller)) &&
                            c.call_of(entry, part) != payment.call;
                   }) ||
               (c[atom].token == TokenKind::EqualEqual && c.has(atom, Part::Sender));
      };
      if (!opening || any(entry.payments, was_lent) ||
          any(c.checks(entry, payment.call->guards), has_agreed) ||
          any(c.checks(entry, payment.call->guards), is_asked))
        continue;
      const auto is_theirs = [&](const Effect* write) {
        return among(c.keys(write->subject), payment.from);
      };
      FindingBuilder& finding =
          out.at(entry, *payment.call,
                 fmt::format("any caller picks {}, whose tokens are taken", c.text(payment.from)));
      const auto is_for_them = [&](const Effect* call) {
        const auto takes_from_them = [&](const Payment& other) {
          return other.call == call && other.from == payment.from;
        };
        return !any(entry.payments, takes_from_them) && !only_reads(c.ast, *call) &&
               c.must_succeed(entry, *call) &&
               among(message_of(c.terms(), *call).arguments, payment.from);
      };
      finding.lower_to(Severity::Medium,
                       any(entry.writes, is_theirs) || any(entry.calls, is_for_them));
      explain(*opening, finding, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "arbitrary-transfer-from",
    .defect = "6D",
    .severity = Severity::High,
    .title = "Anyone can spend the approvals that others gave this contract",
    .why =
        "The caller picks whose tokens `transferFrom` takes. Every account that has approved the "
        "contract can be emptied.",
    .fix = "Take tokens from `msg.sender`, or require the owner's signature.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface Token { function transferFrom(address, address, uint) external returns (bool); }
contract Till {
    Token token;
    function pay(address from, address to) external { require(token.transferFrom(from, to, 1)); }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface Token { function transferFrom(address, address, uint) external returns (bool); }
contract Till {
    Token token;
    function pay(address to) external { require(token.transferFrom(msg.sender, to, 1)); }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::arbitrary_transfer_from
