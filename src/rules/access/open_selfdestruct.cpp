#include "analysis/protocol/authority.h"

#include "rules/openings.h"

namespace solassay::rules::open_selfdestruct {
namespace {

void check(Contract& c, Findings& out) {
  auto& authority = c.get<Authority>();
  for (const Entry& entry : c.entries()) {
    for (const Effect* end : entry.destructions) {
      const auto opening = authority.opening(entry, end->guards, true);
      if (!opening) continue;
      // Anyone may carry out what time or the privileged have already decided.
      const auto is_decided = [&](TermId test) {
        const auto is_reserved = [&](TermId place) {
          return !c.writes_to(place).empty() && all(c.writes_to(place), [&](const Use& write) {
            return !authority.opening(write);
          });
        };
        return !c[test].is(TermKind::Or) &&
               (c.has(test, Part::Clock) || (c.needs_a_record(test) && !c.has(test, Part::Caller) &&
                                             any(c.places_in(test), is_reserved)));
      };
      const TermList conditions = c.conditions_before(entry, end->guards);
      const bool is_safe_heir =
          !c.is_chosen(end->subject) || authority.is_vetted(entry, end->guards, end->subject);
      if (authority.wants_proof(entry, end->guards) ||
          (is_safe_heir && any(conditions, is_decided)))
        continue;
      FindingBuilder& finding = out.at_header(
          entry, *end,
          fmt::format("anyone can call {} and destroy the contract", out.code(entry.function)));
      explain(*opening, finding, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "open-selfdestruct",
    .defect = "6C",
    .severity = Severity::High,
    .title = "Anyone can destroy the contract",
    .why =
        "`selfdestruct` sends the whole balance away and, on chains from before the Cancun "
        "upgrade, removes the code.",
    .fix = "Let only an administrator reach it, or remove it.",
    .bad = R"sol(
function close() external { selfdestruct(payable(msg.sender)); })sol",
    .good = R"sol(
address admin = msg.sender;
function close() external { require(msg.sender == admin); selfdestruct(payable(admin)); })sol",

    .on_contract = check,
};

}  // namespace solassay::rules::open_selfdestruct
