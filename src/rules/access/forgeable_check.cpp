#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::forgeable_check {
namespace {

// `IVault(msg.sender).registry() == address(this)`
bool asks_caller(Contract& c, const Entry& entry, TermId test) {
  const auto is_its_word = [&](TermId side) {
    const Effect* call = c[c[side].target()].is(Builtin::Sender) ? c.call_of(entry, side) : nullptr;
    return call != nullptr && only_reads(c.ast, *call);
  };
  if (c[test].token != TokenKind::EqualEqual) return is_its_word(test);
  const auto [left, right] = c[test].parts();
  return (is_its_word(left) && !c.has(right, Part::Sender)) ||
         (is_its_word(right) && !c.has(left, Part::Sender));
}

// `initiator == address(this)` in a callback.
bool checks_argument(Contract& c, const Entry& entry, TermId test) {
  const auto [left, right] = c[test].parts();
  const TermId argument = c[left].is(Builtin::This) ? right : left;
  const auto uses_it = [&](const Effect* call) {
    return any(entry.payments, [&](const Payment& payment) {
      return payment.call == call && (payment.to == argument || payment.from == argument);
    });
  };
  return c[test].token == TokenKind::EqualEqual && c[argument].is(TermKind::Parameter) &&
         c[argument == left ? right : left].is(Builtin::This) && !any(entry.calls, uses_it) &&
         !entry.payments.empty();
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
  const std::vector<TermId>& conditions = c.conditions(entry, effect.guards);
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
