#include "analysis/protocol/authority.h"
#include "analysis/protocol/upgrades.h"
#include "rules/findings.h"

namespace solassay::rules::open_implementation {
namespace {

bool upgrades_itself(const Contract& c) {
  return any(c.entries(), [&](const Entry& entry) {
    return any(entry.writes, [&](const Effect* write) { return sets_implementation(c, *write); });
  });
}

// The write by which open set-up code, which creation leaves unused, gives its caller a role.
const Effect* appointment_in(Contract& c, const Entry& entry) {
  const std::vector<Lock>& locks = c.facts().entries()[entry.index].locks;
  // Other code that runs once belongs to a contract that is used as it is deployed.
  const bool is_for_proxies = any(locks, [](const Lock& lock) { return lock.covers_all; }) ||
                              c.protocol.is_implementation(c.node) || upgrades_itself(c);
  if (locks.empty() || !is_for_proxies || is_used_up(c, entry)) return nullptr;
  const auto found = std::ranges::find_if(entry.writes, [&](const Effect* write) {
    const auto is_it = [&](const Authority::Role& role) {
      return c.overlap(role.place, write->subject);
    };
    return reach_of(c, {&entry, write}) == Reach::Once &&
           (c.is_chosen(write->value) || c.has(write->subject, Part::Input | Part::Sender)) &&
           any(c.get<Authority>().roles(), is_it);
  });
  return found == entry.writes.end() ? nullptr : *found;
}

void check(Contract& c, Findings& out) {
  const auto destroys = [&](const Entry& entry) {
    const auto runs_chosen_code = [&](const Effect* call) {
      return delegates(*call->inst) && c.from(call->subject, Source::Input);
    };
    return entry.is_transaction &&
           (!entry.destructions.empty() || any(entry.calls, runs_chosen_code)) &&
           endangers_own_code(c.terms(), *entry.trace);
  };
  const auto weapon = std::ranges::find_if(c.entries(), destroys);
  // A proxy is set up where it stands, and runs on no other's behalf.
  const auto forwards = [&](const Entry& entry) {
    return c.ast[entry.function].keyword == Keyword::Fallback &&
           any(entry.calls, [](const Effect* call) { return delegates(*call->inst); });
  };
  if (weapon == c.entries().end() || !c.is_whole() ||
      (any(c.entries(), forwards) && !c.protocol.is_implementation(c.node)))
    return;
  for (const Entry& entry : c.entries()) {
    if (const Effect* write = entry.is_transaction ? appointment_in(c, entry) : nullptr)
      out.at_header(entry, *write,
                    fmt::format("anyone can call {} on the implementation, and then {}",
                                out.code(entry.function), out.code(weapon->function)))
          .note(weapon->function, "this can destroy the code");
  }
}

}  // namespace

extern const Rule kRule{
    .id = "open-implementation",
    .defect = "11I",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A stranger can initialise an implementation and destroy it",
    .why =
        "Each proxy runs the initialiser on its own storage, so the implementation's own is never "
        "used. Whoever calls it there becomes the owner, and can destroy the code or delegate to "
        "code that does. Where `selfdestruct` still removes code, every proxy stops.",
    .fix = "Use up the initialiser in the constructor, as `_disableInitializers` does.",
    .bad = R"sol(
pragma solidity 0.8.30;
contract Wallet {
    bool ready;
    address owner;
    function setUp(address first) external { require(!ready); ready = true; owner = first; }
    function close() external { require(msg.sender == owner); selfdestruct(payable(owner)); }
}
contract Proxy {
    Wallet immutable logic = new Wallet();
    fallback() external {
        (bool ok,) = address(logic).delegatecall(msg.data);
        require(ok);
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
contract Wallet {
    bool ready;
    address owner;
    constructor() { ready = true; }
    function setUp(address first) external { require(!ready); ready = true; owner = first; }
    function close() external { require(msg.sender == owner); selfdestruct(payable(owner)); }
}
contract Proxy {
    Wallet immutable logic = new Wallet();
    fallback() external {
        (bool ok,) = address(logic).delegatecall(msg.data);
        require(ok);
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::open_implementation
