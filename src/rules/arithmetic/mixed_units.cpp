
#include "analysis/protocol/contract.h"
#include "rules/findings.h"

namespace solassay::rules::mixed_units {
namespace {

// Which clock a moment is read from, also where an earlier call stored it.
class Clocks {
 public:
  explicit Clocks(Contract& contract) : c_(contract) {}

  // `Part::Timestamp`, `Part::BlockNumber`, both if it varies, or none.
  Part of(TermId value) {
    const Term& term = c_[value = c_.unconverted(value)];
    // A feed gives the times of its round as its third and fourth results.
    const bool is_of_round = term.is(TermKind::Result) &&
                             c_.ast.name(c_.ast.child(term.declaration)) == "latestRoundData";
    if (term.is(Builtin::Timestamp) ||
        (is_of_round && (term.component == 2 || term.component == 3)))
      return Part::Timestamp;
    if (term.is(Builtin::BlockNumber)) return Part::BlockNumber;
    const auto [known, is_new] = known_.try_emplace(value, Part::None);
    if (!is_new || (!c_.from(value, Source::Block) && !c_.from(value, Source::Callee)))
      return known->second;
    Part found = Part::None;
    if (c_.is_stored(value)) {
      for (const Use& write : c_.writes_to(term.place())) {
        if (c_.terms().shape(write.effect->subject) == c_.terms().shape(term.place()))
          found = found | of(write.effect->value);
      }
    } else if (term.is(TermKind::Choice) || term.token == TokenKind::Plus) {
      found = of(term.parts()[0]) | of(term.parts()[1]);
    }
    return known_[value] = found;
  }

 private:
  Contract& c_;
  FlatMap<TermId, Part> known_;
};

// `7 days`, or a constant that is.
bool has_unit_of_time(const Program& program, NodeId id) {
  const Ast& ast = program.ast();
  const NodeId variable = program.target(id);
  if (ast.kind(variable) == NodeKind::Variable && ast[variable].mutability == Mutability::Constant)
    id = ast.child(variable, 1);
  return ast.kind(id) == NodeKind::Number &&
         among(std::array{Keyword::Minutes, Keyword::Hours, Keyword::Days, Keyword::Weeks},
               ast[id].keyword);
}

void check_clocks(Contract& c, const Entry& entry, Clocks& clocks, Findings& out) {
  for (const Site& site : entry.sites(Op::Binary)) {
    const TokenKind op = site.inst->token;
    if (!c.from(site.value, Source::Block) ||
        (op != TokenKind::Plus && op != TokenKind::Minus && !c.is_order(site.value)))
      continue;
    const NodeId node = site.inst->node;
    const auto clock = [&](std::size_t side) {
      const bool is_span = c.ast.kind(node) == NodeKind::Binary &&
                           has_unit_of_time(c.program, c.ast.child(node, side));
      return is_span ? Part::Timestamp : clocks.of(site.operands.at(side));
    };
    if ((clock(0) | clock(1)) == Part::Clock && !overlaps(clock(0), clock(1)) &&
        clock(0) != Part::None && clock(1) != Part::None &&
        (op != TokenKind::Plus || c.number(site.operands[0]) != nullptr ||
         c.number(site.operands[1]) != nullptr))
      out.at(entry, site.frame, node,
             fmt::format("{} mixes a block number with a time", out.code(node)));
  }
}

// Null unless the call is of an ERC-4626 vault.
const VaultFunction* of_vault(const Contract& c, const Effect& call) {
  const NodeId callee = call.inst->declaration;
  if (call.inst->external != ExternalKind::Function || !callee) return nullptr;
  const VaultFunction* function = vault_function(c.ast.name(callee));
  const sema::Type& type = c.type(c.unconverted(call.subject));
  const auto converts = [&](NodeId member) {
    return c.ast.name(member) == "convertToShares" || c.ast.name(member) == "convertToAssets";
  };
  return function != nullptr && any(c.program.external_members(type.is(TypeKind::Contract)
                                                                   ? type.declaration
                                                                   : c.ast.contract_of(callee)),
                                    converts)
             ? function
             : nullptr;
}

void check_vaults(Contract& c, const Entry& entry, Findings& out) {
  for (const Effect* call : entry.calls) {
    const TermId given = c[call->arguments].head();
    const Effect* source = c[given].is(TermKind::Result) && c[given].target() == call->subject
                               ? c.call_of(entry, given)
                               : nullptr;
    const VaultFunction* taker = source != nullptr ? of_vault(c, *call) : nullptr;
    const VaultFunction* giver = taker != nullptr ? of_vault(c, *source) : nullptr;
    if (giver != nullptr && taker->takes != VaultUnit::None && taker->takes != giver->gives)
      out.at(entry, call->frame, call->inst->node,
             fmt::format("`{}` gives {}, and `{}` takes {}", giver->name,
                         giver->gives == VaultUnit::Shares ? "shares" : "assets", taker->name,
                         taker->takes == VaultUnit::Shares ? "shares" : "assets"));
  }
}

void check(Contract& c, Findings& out) {
  Clocks clocks(c);
  for (const Entry& entry : c.entries()) {
    check_clocks(c, entry, clocks, out);
    check_vaults(c, entry, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "mixed-units",
    .defect = "11J",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "Values of different units are mixed",
    .why =
        "A block number is compared with a time, or a vault's shares are given where it counts "
        "assets. Both are plain integers, so the compiler does not object.",
    .fix = "Convert one of them, or keep both in one unit.",
    .bad = R"sol(
uint start = block.timestamp;
function isOver() external view returns (bool) { return block.number > start + 7 days; })sol",
    .good = R"sol(
uint start = block.timestamp;
function isOver() external view returns (bool) { return block.timestamp > start + 7 days; })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::mixed_units
