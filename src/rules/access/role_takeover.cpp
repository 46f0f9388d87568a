#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::role_takeover {
namespace {

void check(Contract& c, Findings& out) {
  auto& authority = c.get<Authority>();
  for (const Authority::Takeover& takeover : authority.takeovers()) {
    const auto opening = authority.opening(takeover.write);
    // A role that falls only with another is reported with that one.
    const bool follows = opening && opening->first && !opening->first->is_enrolment &&
                         opening->first->write.entry != takeover.write.entry;
    if (takeover.is_enrolment || follows) continue;
    const Entry& entry = *takeover.write.entry;
    FindingBuilder& finding = out.at_header(
        entry, *takeover.write.effect,
        fmt::format("anyone can call {} and {} {}, which {} trusts", out.code(entry.function),
                    takeover.grants ? "set" : "clear", c.text(takeover.write.effect->subject),
                    out.code(takeover.role.entry->function)));
    if (takeover.role.check != nullptr) finding.note(takeover.role.check->node, "trusted here");
  }
}

}  // namespace

extern const Rule kRule{
    .id = "role-takeover",
    .defect = "6B",
    .severity = Severity::High,
    .title = "Anyone can take or hand out a role",
    .why =
        "Other functions trust whoever holds the role, and this one changes the holder with no "
        "check on its caller.",
    .fix = "Let only a present holder change it, or make set-up code run once.",
    .bad = R"sol(
address admin = msg.sender;
function setAdmin(address next) external { admin = next; }
function sweep() external { require(msg.sender == admin); payable(admin).transfer(1); })sol",
    .good = R"sol(
address admin = msg.sender;
function setAdmin(address next) external { require(msg.sender == admin); admin = next; }
function sweep() external { require(msg.sender == admin); payable(admin).transfer(1); })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::role_takeover
