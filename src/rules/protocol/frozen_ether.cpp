#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::frozen_ether {
namespace {

// Whether some check needs storage that nothing ever sets, or the amount is such storage.
bool is_dead(Contract& c, const Entry& entry, const Effect& effect) {
  const auto is_blank = [&](TermId id) {
    return c.is_stored(id) && c[c.terms().root(c[id].place())].is(TermKind::State) &&
           all(c.writes_to(c[id].place()),
               [](const Use& write) { return write.effect->value == Terms::kFalse; });
  };
  const auto fails = [&](TermId test) {
    if (c[test].token == TokenKind::EqualEqual)
      return (c.is_caller(c[test].left()) && is_blank(c[test].right())) ||
             (is_blank(c[test].left()) &&
              (c.is_caller(c[test].right()) ||
               (c.number(c[test].right()) != nullptr && c[test].right() != Terms::kFalse)));
    return is_blank(test);
  };
  return any(c.conditions(entry, effect.guards), fails);
}

// To pass on what came with the call frees nothing that is held.
bool only_forwards(Contract& c, TermId amount) {
  return c.is_made_of(amount, Part::Value) && !c.is_made_of(amount, Part::Balance) &&
         !any(c.values_in(amount), [&](TermId part) {
           return c[part].token == TokenKind::Plus ||
                  (c[part].token == TokenKind::Star && !c.has(amount, Part::Storage) &&
                   c[amount].token != TokenKind::Slash && c[amount].token != TokenKind::Minus);
         });
}

bool keeps_ether(Contract& c, const Entry& entry) {
  if (!entry.is_payable || !entry.trace->can_succeed) return false;
  const auto refuses = [&](TermId test) {
    return c[test].token == TokenKind::EqualEqual && c[c[test].left()].is(Builtin::Value) &&
           c[test].right() == Terms::kFalse;
  };
  const auto is_whole = [&](const Payment& payment) {
    return !payment.token && c[payment.amount].is(Builtin::Value);
  };
  const auto count =
      std::ranges::count_if(entry.payments, [](const Payment& payment) { return !payment.token; });
  return !any(c.conditions(entry, {}), refuses) && !any(entry.payments, is_whole) && count <= 1;
}

// `payable` is also written only to save the gas of the check.
bool is_meant(const Contract& c, const Entry& entry) {
  const Keyword keyword = c.ast[entry.function].keyword;
  return keyword == Keyword::Receive || keyword == Keyword::Fallback ||
         (entry.is_transaction && !entry.acts()) ||
         any(entry.sites(Op::Environment),
             [](const Site& site) { return site.inst->builtin == Builtin::Value; });
}

void check(Contract& c, Findings& out) {
  if (!c.is_whole()) return;
  for (const Entry& entry : c.entries()) {
    const auto frees = [&](const Effect* call) {
      return (delegates(*call->inst) || (call->value && !only_forwards(c, call->value))) &&
             !is_dead(c, entry, *call);
    };
    const auto empties = [&](const Effect* end) { return !is_dead(c, entry, *end); };
    if (!entry.is_creation && (any(entry.calls, frees) || any(entry.destructions, empties))) return;
  }
  const Entry* taker = nullptr;
  for (const Entry& entry : c.entries()) {
    if (!keeps_ether(c, entry) ||
        (entry.is_creation && (!entry.payments.empty() || !is_meant(c, entry))))
      continue;
    if (taker == nullptr || (!is_meant(c, *taker) && is_meant(c, entry))) taker = &entry;
  }
  if (taker == nullptr) return;
  const bool is_own = c.ast.files()[c.ast.file_of(taker->function)].is_reportable();
  out.at(is_own ? taker->function : c.node,
         fmt::format("{} takes ether, and {} has no way to send it out", out.code(taker->function),
                     out.code(c.node)))
      .lower_to(Severity::Low, !is_meant(c, *taker));
}

}  // namespace

extern const Rule kRule{
    .id = "frozen-ether",
    .defect = "4A",
    .severity = Severity::Medium,
    .title = "Ether comes in and cannot go out",
    .why = "The contract accepts ether, and no function that can succeed sends any of it on.",
    .fix = "Add a way to withdraw, or stop accepting ether.",
    .bad = R"sol(
receive() external payable {})sol",
    .good = R"sol(
address admin = msg.sender;
receive() external payable {}
function sweep() external { payable(admin).transfer(address(this).balance); })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::frozen_ether
