#include "analysis/protocol/authority.h"
#include "analysis/protocol/signatures.h"
#include "rules/findings.h"

namespace solassay::rules::unsound_signature_check {
namespace {

using Recovery = Signatures::Recovery;

// What the signer is compared with, if that can be zero unnoticed.
TermId may_be_zero(Contract& c, const Recovery& recovery) {
  const Entry& entry = *recovery.entry;
  const auto is_not_zero = [&](TermId id) {
    return any(c.checks(entry, recovery.site.guards), [&](TermId atom) {
      return c[atom].token == TokenKind::BangEqual && c[atom].right() == Terms::kFalse &&
             (c[atom].left() == id ||
              (c[c[atom].left()].is(TermKind::Choice) && c.mentions(c[atom].left(), id)));
    });
  };
  const auto is_guarded = [&](const Site& branch) {
    return c[branch.operands[0]].right() == Terms::kFalse &&
           c[branch.operands[0]].left() == recovery.site.value;
  };
  if (is_not_zero(recovery.site.value) || any(entry.sites(Op::Branch), is_guarded)) return {};
  for (const TermId test : recovery.tests) {
    if (c[test].token != TokenKind::EqualEqual ||
        c.is_caller(c[test].left()) == c.is_caller(c[test].right()))
      continue;
    const TermId other = c.is_caller(c[test].left()) ? c[test].right() : c[test].left();
    const auto is_set_at_once = [](const Use& write) { return write.entry->is_creation; };
    const bool is_unset =
        c.is_stored(other)
            ? !c.is_fixed(c[other].place()) || !any(c.writes_to(c[other].place()), is_set_at_once)
            : c.is_made_of(other, Part::Input);
    if (is_unset && !is_not_zero(other)) return other;
  }
  return {};
}

TermId unsigned_value(Contract& c, const Recovery& recovery) {
  if (c.has(recovery.digest, Part::Unknown) ||
      c.get<Authority>().is_paid(*recovery.entry, recovery.site.guards) ||
      recovery.has_trusted_sender)
    return {};
  for (const Payment& payment : recovery.entry->payments) {
    // A signer who names the caller has approved it as a spender, which picks its own recipient.
    const bool names_spender = c.has(recovery.digest, Part::Sender);
    for (const TermId value : {names_spender ? TermId{} : payment.to, payment.amount}) {
      for (const TermId input :
           c.is_caller(payment.from) || c.is_caller(value) ? TermList() : c.inputs_in(value)) {
        const auto is_tied = [&](TermId atom) {
          const bool is_capped = names_spender && c.is_order(atom) &&
                                 c.mentions(c[atom].left(), input) &&
                                 c.mentions_any(recovery.digest, c.inputs_in(c[atom].right()));
          return is_capped || (c[atom].token == TokenKind::EqualEqual && c.mentions(atom, input) &&
                               !c.has(atom, Part::Result));
        };
        if (!c.mentions(recovery.digest, input) &&
            !any(c.checks(*recovery.entry, payment.call->guards), is_tied) &&
            !c.has(payment.amount, Part::Value))
          return input;
      }
    }
  }
  return {};
}

// An account that the call acts on, and that the digest names at most as the key of a nonce.
TermId unsigned_target(Contract& c, const Recovery& recovery) {
  if (c.has(recovery.digest, Part::Unknown) || recovery.has_trusted_sender) return {};
  const TermList signed_values = c.values_in(recovery.digest);
  for (const Effect* call : recovery.entry->calls) {
    const TermId target = call->subject;
    if (c[target].is(TermKind::Parameter) && !only_reads(c.ast, *call) &&
        c.mentions(recovery.digest, target) && !among(signed_values, target))
      return target;
  }
  return {};
}

// A number that is signed and has no part in anything, as a deadline that is not checked.
TermId idle_value(Contract& c, const Recovery& recovery) {
  const Entry& entry = *recovery.entry;
  for (const TermId input : c.inputs_in(recovery.digest)) {
    const auto is_tested = [&](TermId atom) {
      return !c.is_made_of(atom, Part::Signer) &&
             (among(c.values_in(atom), input) ||
              (!c.has(atom, Part::Signer) && c.mentions(atom, input)) ||
              any(c.places_in(atom), [&](TermId place) { return among(c.keys(place), input); }));
    };
    const auto is_used = [&](const Effect* effect) {
      const auto has_it = [&](TermId whole) {
        return whole &&
               (c.has(whole, Part::Signer) ? any(c.terms().items(whole),
                                                 [&](TermId item) {
                                                   return !c.is_made_of(item, Part::Signer) &&
                                                          among(c.values_in(item), input);
                                                 })
                                           : c.mentions(whole, input));
      };
      return has_it(effect->value) || has_it(effect->arguments) || has_it(effect->gas) ||
             any(effect->subject ? c.keys(effect->subject) : TermList(), has_it);
    };
    if (c.type(input).is(TypeKind::Integer) && !c.find_decision(entry, is_tested) &&
        !any(entry.writes, is_used) && !any(entry.calls, is_used) && !any(entry.events, is_used) &&
        !entry.has_unknown)
      return input;
  }
  return {};
}

// Where signatures are of several kinds: a signer that the caller names, on a branch that checks
// nothing about it.
TermId unverified_signer(Contract& c, const Recovery& recovery) {
  for (const TermId test : recovery.tests) {
    for (const TermId part : c.all_in(test)) {
      const TermId named = c[part].if_true();
      if (c[part].condition() && !c[named].is(TermKind::Choice) &&
          c.is_made_of(named, Part::Input) && !c.has(named, Part::Signer) &&
          c.mentions(c[part].if_false(), recovery.site.value) &&
          !c.mentions(c[part].condition(), named))
        return part;
    }
  }
  return {};
}

bool counts_twice(Contract& c, const Recovery& recovery) {
  const auto is_order = [&](TermId test) {
    return (c.is_order(test) || c[test].token == TokenKind::BangEqual) &&
           c[test].right() != Terms::kFalse && !c.is_stored(c[test].left());
  };
  const auto is_noted = [&](const Effect* write) { return c.has(write->subject, Part::Signer); };
  const auto is_seen = [&](TermId test) {
    return c[test].is(TermKind::Not) ||
           (c[test].token == TokenKind::EqualEqual && c[test].right() == Terms::kFalse) ||
           c[test].token == TokenKind::EqualEqual;
  };
  return c.has(recovery.s, Part::Pass) && !c.has(recovery.digest, Part::Pass) &&
         !any(recovery.tests, is_order) && !any(recovery.tests, is_seen) &&
         !any(recovery.entry->writes, is_noted);
}

void check(Contract& c, Findings& out) {
  for (const Recovery& recovery : c.get<Signatures>().all) {
    const Entry& entry = *recovery.entry;
    const auto report = [&](std::string message) -> FindingBuilder& {
      return out.at(entry, recovery.site.frame, recovery.site.inst->node, std::move(message));
    };
    const auto decides = [&](TermId test) {
      return c[test].token == TokenKind::EqualEqual
                 ? c[test].right() != Terms::kFalse
                 : c.has(test, Part::Storage | Part::Result) && !c.is_caller(c[test].left());
    };
    const auto is_for_signer = [&](const Effect& effect) {
      return c.has(effect.subject, Part::Signer) || c.has(effect.value, Part::Signer) ||
             c.has(effect.arguments, Part::Signer);
    };
    const auto uses_signer = [&](const Effect* effect) { return is_for_signer(*effect); };
    const auto compares = [&](const Site& site) {
      return c[site.value].is(TermKind::Binary) &&
             c.is_caller(site.operands[0]) != c.is_caller(site.operands[1]) &&
             !among(site.operands, Terms::kFalse) && c.has(site.value, Part::Signer);
    };
    if (!any(recovery.tests, decides) && !any(entry.sites(Op::Binary), compares) &&
        !any(entry.writes, uses_signer) && !any(entry.calls, uses_signer) &&
        !c.has(entry.trace->result, Part::Signer) && !entry.has_unknown) {
      report("the signer is recovered and never compared with anyone");
    } else if (const TermId other = may_be_zero(c, recovery)) {
      report(fmt::format("a bad signature gives zero, and so matches {} when that is zero",
                         c.text(other)))
          .lower_to(Severity::Medium);
    } else if (const TermId value = unsigned_value(c, recovery)) {
      report(
          fmt::format("{} decides a payment, and the signature does not cover it", c.text(value)));
    } else if (const TermId target = unsigned_target(c, recovery)) {
      report(fmt::format("{} is acted on, and the signature does not cover it", c.text(target)))
          .lower_to(Severity::Medium);
    } else if (const TermId signer = unverified_signer(c, recovery)) {
      report(fmt::format("on another branch the caller names {}, and nothing verifies it",
                         c.text(signer)));
    } else if (counts_twice(c, recovery)) {
      report("one signer can be counted on every pass of the loop");
    } else if (const TermId idle = idle_value(c, recovery)) {
      report(fmt::format("{} is signed, and then neither checked nor used", c.text(idle)))
          .lower_to(Severity::Medium);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unsound-signature-check",
    .defect = "6E",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A signature does not prove what it is taken to prove",
    .why =
        "`ecrecover` gives zero for a bad signature, which matches any address that is unset. A "
        "signer that is never compared, a value that is not signed, or one signer counted twice "
        "lets others act without consent.",
    .fix =
        "Refuse the zero address, compare the signer, sign every value that is acted on, and "
        "require signers in rising order.",
    .bad = R"sol(
mapping(address => uint) nonces;
mapping(address => address) delegates;
function delegate(address who, address to, uint8 v, bytes32 r, bytes32 s) external {
    require(ecrecover(keccak256(abi.encode(this, to, nonces[who]++)), v, r, s) == who);
    delegates[who] = to;
})sol",
    .good = R"sol(
mapping(address => uint) nonces;
mapping(address => address) delegates;
function delegate(address who, address to, uint8 v, bytes32 r, bytes32 s) external {
    require(who != address(0));
    require(ecrecover(keccak256(abi.encode(this, to, nonces[who]++)), v, r, s) == who);
    delegates[who] = to;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::unsound_signature_check
