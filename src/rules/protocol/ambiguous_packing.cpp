#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::ambiguous_packing {
namespace {

bool has_chosen_length(const Contract& c, TermId value) {
  const sema::Type& type = c.type(value);
  return type.is_array() && !type.number &&
         (c.is_argument(value) || c[c.terms().root(value)].is(TermKind::Parameter));
}

void check_packing(Contract& c, const Entry& entry, const Site& site, Findings& out) {
  const TermList parts = c.terms().items(c[site.value].arguments());
  const auto first = std::ranges::adjacent_find(parts, [&](TermId a, TermId b) {
    return has_chosen_length(c, a) && has_chosen_length(c, b);
  });
  if (first == parts.end()) return;
  const auto is_length_of_one = [&](TermId side) {
    const Term& place = c[c[c.unconverted(side)].place()];
    return place.is(TermKind::Length) && among(std::span(first, 2), place.base());
  };
  if (any(parts, is_length_of_one)) return;
  const auto ties_lengths = [&](TermId atom) {
    return c[atom].token == TokenKind::EqualEqual && any(c[atom].parts(), is_length_of_one);
  };
  const auto is_hashed = [&](TermId whole) {
    return c.has(whole, Part::Hash) && c.mentions(whole, site.value);
  };
  const bool decides =
      any(entry.checks, [&](const Guard* check) { return is_hashed(check->condition); }) ||
      any(entry.writes, [&](const Effect* write) {
        return is_hashed(write->subject) || is_hashed(write->value);
      });
  if (decides && !any(c.checks(entry, site.guards), ties_lengths))
    out.at(entry, site.frame, site.inst->node,
           fmt::format("the hash does not say where {} ends and {} starts", c.text(*first),
                       c.text(*std::next(first))))
        .lower_to(Severity::Low, c.get<Authority>().is_administrative(entry, site.guards) &&
                                     !c.get<Authority>().wants_proof(entry, site.guards));
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Site& site : entry.sites(Op::Apply)) {
      if (entry.is_transaction && c[site.value].is(Builtin::EncodePacked))
        check_packing(c, entry, site, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "ambiguous-packing",
    .defect = "11K",
    .severity = Severity::Medium,
    .title = "Two values of any length are packed side by side",
    .why =
        "`abi.encodePacked` keeps no lengths. A caller can move the end of one value to the start "
        "of the next, and get the same hash, id or signature.",
    .fix = "Use `abi.encode`, or hash each value first.",
    .bad = R"sol(
mapping(bytes32 => address) holder;
function claim(string calldata zone, string calldata name) external {
    bytes32 id = keccak256(abi.encodePacked(zone, name));
    require(holder[id] == address(0));
    holder[id] = msg.sender;
})sol",
    .good = R"sol(
mapping(bytes32 => address) holder;
function claim(string calldata zone, string calldata name) external {
    bytes32 id = keccak256(abi.encode(zone, name));
    require(holder[id] == address(0));
    holder[id] = msg.sender;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::ambiguous_packing
