#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::forgeable_check {
namespace {

// `IVault(msg.sender).registry() == address(this)`
bool asks_caller(Contract& c, const Entry& entry, TermId test) {
  const auto is_its_word = [&](TermId side) {
    const TermId asked = c[side].target();
    const bool is_its_choice = c.is_argument(asked) && c.type(side).is(TypeKind::Bool) &&
                               c.has(c[side].arguments(), Part::Sender);
    const Effect* call =
        c[asked].is(Builtin::Sender) || is_its_choice ? c.call_of(entry, side) : nullptr;
    // A contract that the caller names may well answer for its own tokens or records.
    const auto concerns_it = [&](const Effect* effect) {
      return effect != call &&
             (c.mentions(effect->subject, asked) || c.mentions(effect->value, asked) ||
              c.mentions(effect->arguments, asked));
    };
    if (is_its_choice && call != nullptr &&
        (any(entry.writes, concerns_it) || any(entry.calls, concerns_it) ||
         c.get<Authority>().is_vetted(entry, {}, asked)))
      return false;
    return call != nullptr && only_reads(c.ast, *call);
  };
  if (c[test].token != TokenKind::EqualEqual) return is_its_word(test);
  const auto [left, right] = c[test].parts();
  return (is_its_word(left) && !c.has(right, Part::Sender)) ||
         (is_its_word(right) && !c.has(left, Part::Sender));
}

// `initiator == address(this)` in a callback, or `message.sender == owner`.
bool checks_argument(Contract& c, const Entry& entry, TermId test) {
  const bool is_on_left = c.is_argument(c[test].left());
  const TermId argument = is_on_left ? c[test].left() : c[test].right();
  const TermId wanted = is_on_left ? c[test].right() : c[test].left();
  if (c[test].token != TokenKind::EqualEqual || !c.is_argument(argument) || !c.is_address(argument))
    return false;
  const auto is_deployer = [&](const Use& write) {
    return c[write.effect->value].is(Builtin::Sender) && is_initial(c, write);
  };
  const auto is_party = [&](const Payment& payment) {
    return payment.to == argument || payment.from == argument;
  };
  const auto is_its_record = [&](const Effect* write) {
    return among(c.keys(write->subject), argument);
  };
  return (c[wanted].is(Builtin::This)
              ? !entry.payments.empty()
              : c.is_stored(wanted) && any(c.writes_to(c[wanted].place()), is_deployer)) &&
         !any(entry.payments, is_party) && !any(entry.writes, is_its_record);
}

// `index[msg.sender] > 0 || index[msg.sender] <= 3`
bool always_holds(const Contract& c, TermId test) {
  const auto [first, second] = c[test].parts();
  const auto covers = [&](TermId above, TermId below) {
    const Number* least = c.number(c[above].left());
    const Number* most = c.number(c[below].right());
    return c.is_order(above) && c.is_order(below) && c[above].right() == c[below].left() &&
           least != nullptr && most != nullptr && *least < *most;
  };
  return c[test].is(TermKind::Or) && c.has(test, Part::OwnRecord) &&
         (covers(first, second) || covers(second, first));
}

void check_effect(Contract& c, const Entry& entry, const Effect& effect, Findings& out) {
  const auto is_forgeable = [&](TermId test) {
    return asks_caller(c, entry, test) || checks_argument(c, entry, test) || always_holds(c, test);
  };
  const TermList& conditions = c.conditions(entry, effect.guards);
  const auto forged = std::ranges::find_if(conditions, is_forgeable);
  if (forged == conditions.end()) return;
  auto& authority = c.get<Authority>();
  const auto is_sound = [&](TermId test) {
    return !is_forgeable(test) && c.has(test, Part::Caller) && !c.is_order(test) &&
           !c[test].is(TermKind::Or) &&
           (c[test].token == TokenKind::EqualEqual || c.needs_a_record(test)) &&
           !c.is_made_of(test, Part::Result) && c.facts().access().past(test) != Reach::Takeable;
  };
  if (authority.opening(entry, effect.guards) && !any(conditions, is_sound) &&
      !authority.wants_proof(entry, effect.guards))
    out.at(entry.function, fmt::format("any caller of {} can make {} hold",
                                       out.code(entry.function), c.text(*forged)));
}

// Its last effect that concerns others than the caller.
const Effect* shared_effect(Contract& c, const Entry& entry) {
  const Effect* last = nullptr;
  for (const Effect* write : entry.writes) {
    if (!c.has(write->subject, Part::Sender) && !is_lock(c, entry, write->subject)) last = write;
  }
  for (const Effect* call : entry.calls) {
    if (!only_reads(c.ast, *call) && !c.is_caller(call->subject)) last = std::max(last, call);
  }
  return last;
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (const Effect* effect =
            entry.is_transaction && !entry.has_unknown ? shared_effect(c, entry) : nullptr)
      check_effect(c, entry, *effect, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "forgeable-check",
    .defect = "6B",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A guard believes what the caller says",
    .why =
        "The only check on the caller asks the caller itself, compares an argument that the caller "
        "gives, or holds for every value. Anyone can get past it.",
    .fix = "Compare `msg.sender` with an address or a list that the contract keeps.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IVault { function registry() external view returns (address); }
contract Registry {
    mapping(address => bool) vaults;
    uint total;
    function report(uint amount) external {
        require(IVault(msg.sender).registry() == address(this));
        total += amount;
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IVault { function registry() external view returns (address); }
contract Registry {
    mapping(address => bool) vaults;
    uint total;
    function report(uint amount) external {
        require(vaults[msg.sender]);
        total += amount;
    }
})sol",
    .supersedes = "open-write",
    .on_contract = check,
};

}  // namespace solassay::rules::forgeable_check
