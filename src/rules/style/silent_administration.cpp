#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::silent_administration {
namespace {

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction || !entry.events.empty() || entry.has_unknown) continue;
    const auto change = std::ranges::find_if(entry.writes, [&](const Effect* write) {
      const bool is_set =
          c.is_made_of(write->value, Part::Input | Part::Sender)
              ? !c.adds(*write) && !c.subtracts(*write)
              : c.type(write->subject).is(TypeKind::Bool) && entry.writes.size() == 1;
      return is_set && c.get<Authority>().is_administrative(entry, write->guards);
    });
    if (change != entry.writes.end())
      out.at_header(entry, **change,
                    fmt::format("{} changes {} and emits no event", out.code(entry.function),
                                c.text((*change)->subject)));
  }
}

}  // namespace

extern const Rule kRule{
    .id = "silent-administration",
    .defect = "8L",
    .severity = Severity::Low,
    .confidence = Confidence::Medium,
    .title = "An administrator changes a setting without an event",
    .why = "Those who watch the contract cannot tell that a role, a fee or an address has changed.",
    .fix = "Emit an event with the new value.",
    .bad = R"sol(
address admin = msg.sender;
function setAdmin(address next) external { require(msg.sender == admin, "admin"); admin = next; })sol",
    .good = R"sol(
address admin = msg.sender;
event AdminSet(address indexed next);
function setAdmin(address next) external {
    require(msg.sender == admin, "admin");
    admin = next;
    emit AdminSet(next);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::silent_administration
