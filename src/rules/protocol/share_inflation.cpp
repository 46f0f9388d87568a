#include "analysis/protocol/amounts.h"
#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::share_inflation {
namespace {

bool has_offset(const Contract& c, TermId value) {
  return c[value].token == TokenKind::Plus && c.number(c[value].right()) != nullptr;
}

// Whether some shares can never be redeemed, so that the supply cannot be brought down to one.
bool has_dead_shares(Contract& c, const Entry& entry, TermId supply, TermId minted) {
  const auto is_held_back = [&](TermId part) {
    return c[part].token == TokenKind::Minus && c.number(c[part].right()) != nullptr &&
           c[part].right() != Terms::kTrue;
  };
  const auto seeds = [&](const Use& write) {
    return (is_initial(c, write) && write.effect->value != Terms::kFalse) ||
           (write.entry == &entry && c.adds(*write.effect) &&
            c.number(change_of(c, *write.effect)) != nullptr);
  };
  return any(c.values_in(minted), is_held_back) ||
         (c.is_stored(supply) && any(c.writes_to(c[supply].place()), seeds));
}

// Whether anyone can raise the assets and get no shares: by a plain transfer, or by a function.
bool takes_gifts(Contract& c, TermId assets, TermId supply) {
  const auto is_balance = [&](TermId part) {
    const bool is_asked =
        c[part].is(TermKind::Result) && c.ast.name(c.ast.child(c[part].declaration)) == "balanceOf";
    return (is_asked || c[part].is(Builtin::Balance)) && !c.has(part, Part::Caller);
  };
  if (c.is_made_of(assets, Part::Balance) || any(c.values_in(assets), is_balance)) return true;
  return c.is_stored(assets) && c.is_stored(supply) &&
         any(c.writes_to(c[assets].place()), [&](const Use& gift) {
           const TermId amount = c.adds(*gift.effect) ? change_of(c, *gift.effect) : TermId{};
           return (c.is_argument(amount) || c[amount].is(Builtin::Value)) &&
                  c.get<Authority>().opening(gift) &&
                  !any(gift.entry->writes, [&](const Effect* other) {
                    return c.overlap(other->subject, c[supply].place()) ||
                           (other != gift.effect && change_of(c, *other));
                  });
         });
}

// `amount / (assets / supply)`, by an exchange rate, is `amount * supply / assets` too.
std::optional<Ratio> conversion_of(const Contract& c, TermId value) {
  std::optional<Ratio> ratio = ratio_of(c, value);
  if (!ratio) return ratio;
  const Term& divisor = c[ratio->divisor];
  for (const TermId side :
       divisor.is(TermKind::Choice) ? divisor.parts() : std::array{ratio->divisor, TermId{}}) {
    const std::optional<Ratio> rate = side ? ratio_of(c, side) : std::nullopt;
    if (rate) return Ratio{{rate->divisor}, rate->factors.front()};
  }
  return ratio;
}

// `minted` is what the effect adds to the supply that `is_supply` knows.
template <class Test>
void check_mint(Contract& c, const Use& mint, TermId minted, Test is_supply, Findings& out) {
  const Entry& entry = *mint.entry;
  if (!c.is_made_of(minted, Part::Balance | Part::Storage | Part::Result) ||
      !c.is_made_of(minted, Part::Input | Part::Value | Part::Balance))
    return;
  for (const TermId part : c.values_in(minted)) {
    const std::optional<Ratio> ratio = conversion_of(c, part);
    if (!ratio || has_offset(c, ratio->divisor)) continue;
    const auto supply = std::ranges::find_if(ratio->factors, is_supply);
    if (supply == ratio->factors.end() || !takes_gifts(c, ratio->divisor, *supply) ||
        has_dead_shares(c, entry, *supply, minted))
      continue;
    const auto is_callers_bound = [&](TermId atom) {
      return c.is_order(atom) && c.is_argument(c[atom].left()) && c.mentions(c[atom].right(), part);
    };
    const auto sites = entry.sites(Op::Binary);
    const auto site = std::ranges::find(sites, part, &Site::value);
    const std::string message = fmt::format(
        "a donation raises {}, and rounds a deposit's shares down", c.text(ratio->divisor));
    (site == sites.end() ? out.at(entry, mint.effect->frame, mint.effect->inst->node, message)
                         : out.at_caller(entry, site->frame, site->inst->node, message))
        .note(mint.effect->inst->node, "minted here")
        .lower_to(Severity::Low, any(c.checks(mint), is_callers_bound));
    return;
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction) continue;
    for (const Effect* write : entry.writes) {
      const auto is_supply = [&](TermId factor) { return c[factor].place() == write->subject; };
      if (c.adds(*write) && !c.has(write->subject, Part::Caller))
        check_mint(c, {&entry, write}, change_of(c, *write), is_supply, out);
    }
    // The shares may be another contract's token.
    for (const Effect* call : entry.calls) {
      const auto is_supply = [&](TermId factor) {
        const Effect* asked =
            c[factor].target() == call->subject ? c.call_of(entry, factor) : nullptr;
        return asked != nullptr && message_of(c.terms(), *asked).name == "totalSupply";
      };
      const auto takes_deposit = [&](const Payment& payment) { return !!payment.from; };
      if (call->subject && !only_reads(c.ast, *call) &&
          (entry.is_payable || any(entry.payments, takes_deposit)))
        check_mint(c, {&entry, call}, call->arguments, is_supply, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "share-inflation",
    .defect = "11D",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A donation can raise the price of a share",
    .why =
        "The first holder keeps one share and sends the contract a large amount directly. The next "
        "deposit then rounds down to few shares or none, and the first holder redeems it.",
    .fix =
        "Add virtual shares and assets, lock the first shares for good, or count deposits in place "
        "of the balance.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IToken {
    function transfer(address to, uint amount) external returns (bool);
    function transferFrom(address from, address to, uint amount) external returns (bool);
    function balanceOf(address account) external view returns (uint);
}
contract Vault {
    IToken token;
    uint supply;
    mapping(address => uint) shares;
    function deposit(uint amount) external {
        uint held = token.balanceOf(address(this));
        uint minted = supply == 0 ? amount : amount * supply / held;
        supply += minted;
        shares[msg.sender] += minted;
        require(token.transferFrom(msg.sender, address(this), amount));
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IToken {
    function transfer(address to, uint amount) external returns (bool);
    function transferFrom(address from, address to, uint amount) external returns (bool);
    function balanceOf(address account) external view returns (uint);
}
contract Vault {
    IToken token;
    uint supply;
    mapping(address => uint) shares;
    function deposit(uint amount) external {
        uint held = token.balanceOf(address(this));
        uint minted = amount * (supply + 1e6) / (held + 1);
        supply += minted;
        shares[msg.sender] += minted;
        require(token.transferFrom(msg.sender, address(this), amount));
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::share_inflation
