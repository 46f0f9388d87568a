#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::codeless_token {
namespace {

bool has_code(Contract& c, const Entry& entry, const Effect& pull) {
  const TermId token = pull.subject;
  const auto after = effects_after(*entry.trace, entry.id_of(pull));
  const auto is_its_code = [&](TermId value) {
    return (c[value].is(Builtin::Code) || c[value].is(Builtin::CodeHash)) &&
           c.mentions(value, token);
  };
  // The compiler checks for code, or for an answer, at a call through an interface.
  return any(entry.calls,
             [&](const Effect* call) {
               const bool is_on_the_way = after[entry.id_of(*call)] ||
                                          (call < &pull && c.always_follows(entry, pull, {call}));
               return call->subject == token && is_on_the_way &&
                      (!is_low_level(*call->inst) || call->inst->is_static);
             }) ||
         any(entry.sites(Op::Apply), [&](const Site& site) { return is_its_code(site.value); }) ||
         any(entry.sites(Op::Assembly), [&](const Site& site) {
           return c.ast.name(site.inst->node).starts_with("extcode") && site.operands[0] == token;
         });
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Payment& pull : entry.payments) {
      if (!pull.from || !c[pull.to].is(Builtin::This) || !is_low_level(*pull.call->inst) ||
          !c.is_argument(pull.token))
        continue;
      auto& authority = c.get<Authority>();
      const auto booking = std::ranges::find_if(entry.writes, [&](const Effect* write) {
        return c.mentions(write->value, pull.amount) ||
               write->value == c.terms().root(c[pull.amount].place());
      });
      if (booking != entry.writes.end() && !entry.has_unknown && !has_code(c, entry, *pull.call) &&
          authority.opening(entry, pull.call->guards) &&
          !authority.is_vetted(entry, pull.call->guards, pull.token))
        out.at_caller(entry, *pull.call,
                      fmt::format("this succeeds if {} has no code, and {} is booked",
                                  c.text(pull.token), c.text(pull.amount)))
            .note((*booking)->inst->node, "booked here");
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "codeless-token",
    .defect = "11H",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A deposit succeeds for a token that does not exist",
    .why =
        "A low-level call of an address without code succeeds, with the empty answer that some "
        "tokens give. A caller can book a deposit of a token before it is deployed, and take it "
        "once others have paid in.",
    .fix = "Require that the token has code.",
    .bad = R"sol(
mapping(address => mapping(address => uint)) credit;
function deposit(address token, uint amount) external {
    (bool ok, bytes memory answer) =
        token.call(abi.encodeWithSelector(0x23b872dd, msg.sender, address(this), amount));
    require(ok && (answer.length == 0 || abi.decode(answer, (bool))));
    credit[token][msg.sender] += amount;
})sol",
    .good = R"sol(
mapping(address => mapping(address => uint)) credit;
function deposit(address token, uint amount) external {
    require(token.code.length > 0);
    (bool ok, bytes memory answer) =
        token.call(abi.encodeWithSelector(0x23b872dd, msg.sender, address(this), amount));
    require(ok && (answer.length == 0 || abi.decode(answer, (bool))));
    credit[token][msg.sender] += amount;
})sol",
    .supersedes = "fee-on-transfer",
    .on_contract = check,
};

}  // namespace solassay::rules::codeless_token
