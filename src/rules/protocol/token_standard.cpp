#include "analysis/protocol/contract.h"
#include "rules/findings.h"
#include "solidity/sema/abi.h"

namespace solassay::rules::token_standard {
namespace {

struct Duty {
  std::string_view signature;
  std::string_view event;
};

constexpr auto kDuties = std::to_array<Duty>({
    {"transfer(address,uint256)", "Transfer"},
    {"transferFrom(address,address,uint256)", "Transfer"},
    {"approve(address,uint256)", "Approval"},
    {"safeTransferFrom(address,address,uint256)", "Transfer"},
    {"safeTransferFrom(address,address,uint256,bytes)", "Transfer"},
    {"setApprovalForAll(address,bool)", "ApprovalForAll"},
});

// Assembly emits an event of no known name.
bool is_event(const Contract& c, const Effect& emit, std::string_view name) {
  return !emit.inst->declaration || c.ast.name(emit.inst->declaration) == name;
}

void check_duty(Contract& c, const Entry& entry, const Duty& duty, bool is_fungible,
                Findings& out) {
  const std::string name = out.code(entry.function);
  const auto returns = c.ast.callable(entry.function).returns;
  if (is_fungible &&
      (returns.size() != 1 || c.program.type_id(returns.front()) != sema::Types::kBool)) {
    out.at(entry.function, name + " must give a `bool` under ERC-20");
  } else if (is_fungible && entry.trace->result == Terms::kFalse) {
    out.at(entry.function, name + " gives `false` even when it succeeds");
  }
  if (entry.has_unknown || entry.writes.empty()) return;
  const auto event = std::ranges::find_if(
      entry.events, [&](const Effect* emit) { return is_event(c, *emit, duty.event); });
  if (event == entry.events.end()) {
    out.at(entry.function, fmt::format("{} must emit `{}`", name, duty.event))
        .lower_to(Severity::Low);
  } else if (const NodeId declared = (*event)->inst->declaration) {
    const auto indexed = std::ranges::count_if(
        c.ast.callable(declared).parameters,
        [&](NodeId field) { return c.ast[field].has(syntax::Flag::Indexed); });
    if (indexed != (is_fungible || duty.event == "ApprovalForAll" ? 2 : 3))
      out.at(declared,
             fmt::format("`{}` does not index the fields that its standard does", duty.event))
          .lower_to(Severity::Low);
  }
  if (duty.signature.starts_with("safe") && entry.calls.empty())
    out.at(entry.function, name + " must ask a contract whether it takes the token");
}

void check(Contract& c, Findings& out) {
  const std::vector<NodeId> members = c.program.external_members(c.node);
  const auto has = [&](std::string_view name) {
    return any(members, [&](NodeId member) { return c.ast.name(member) == name; });
  };
  const bool is_fungible = !has("ownerOf");
  if (!has("balanceOf") || has("balanceOfBatch") || (is_fungible && !has("transfer"))) return;
  // A ledger with no allowances and no event of the standard does not pass for a token.
  const auto announces = [&](const Entry& entry) {
    return any(entry.events, [&](const Effect* emit) { return is_event(c, *emit, "Transfer"); });
  };
  if (has("transferFrom") && !has("approve") && !has("allowance") && !any(c.entries(), announces))
    return;
  for (const Entry& entry : c.entries()) {
    const std::string_view name = c.ast.name(entry.function);
    if (!entry.is_transaction ||
        !any(kDuties, [&](const Duty& duty) { return duty.signature.starts_with(name); }))
      continue;
    const auto* duty = std::ranges::find(
        kDuties, sema::abi_signature(c.program, entry.function).value_or(""), &Duty::signature);
    if (duty != kDuties.end()) check_duty(c, entry, *duty, is_fungible, out);
  }
  // One that has a part of the allowance functions is meant to have them all.
  if (!c.is_whole() || !is_fungible || (!has("approve") && !has("transferFrom"))) return;
  for (const std::string_view name : {"totalSupply", "approve", "allowance", "transferFrom"}) {
    if (!has(name))
      out.at(c.node, fmt::format("{} lacks `{}` of ERC-20", out.code(c.node), name))
          .lower_to(Severity::Low);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "token-standard",
    .defect = "9D",
    .severity = Severity::Medium,
    .title = "A token departs from its standard",
    .why =
        "Wallets and other contracts rely on the functions, results and events of ERC-20 and "
        "ERC-721. A `transfer` that gives nothing or `false` makes them revert, and one with no "
        "event goes unseen.",
    .fix = "Give the function the standard's signature, result and event.",
    .bad = R"sol(
mapping(address => uint) public balanceOf;
event Transfer(address indexed from, address indexed to, uint value);
function transfer(address to, uint n) external {
    balanceOf[msg.sender] -= n;
    balanceOf[to] += n;
    emit Transfer(msg.sender, to, n);
})sol",
    .good = R"sol(
mapping(address => uint) public balanceOf;
event Transfer(address indexed from, address indexed to, uint value);
function transfer(address to, uint n) external returns (bool) {
    balanceOf[msg.sender] -= n;
    balanceOf[to] += n;
    emit Transfer(msg.sender, to, n);
    return true;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::token_standard
