#include "analysis/protocol/amounts.h"

namespace solassay::analysis {
namespace {

// Products share their parts, so a tree of them can be far larger than its terms are many.
constexpr std::size_t kMostFactors = 16;

void add_factors(const Contract& c, TermId value, TermList& factors) {
  value = plain(c, value);
  if (c[value].token != TokenKind::Star || factors.size() >= kMostFactors) {
    factors.push_back(value);
    return;
  }
  add_factors(c, c[value].left(), factors);
  add_factors(c, c[value].right(), factors);
}

}  // namespace

TermId plain(const Contract& c, TermId value) {
  const Term& term = c[value = c.unconverted(value)];
  if (term.if_true() == Terms::kFalse) return plain(c, term.if_false());
  return term.if_false() == Terms::kFalse ? plain(c, term.if_true()) : value;
}

std::optional<Ratio> ratio_of(const Contract& c, TermId value) {
  const Term& term = c[plain(c, value)];
  Ratio ratio;
  if (term.token == TokenKind::Slash) {
    add_factors(c, term.left(), ratio.factors);
    ratio.divisor = plain(c, term.right());
    ratio.is_rounded_down = true;
    return ratio;
  }
  // A long pure function of three numbers, which was not entered, is a `mulDiv` of full precision.
  const TermList given = c.terms().items(term.source());
  if (c.ast.kind(term.declaration) != NodeKind::Call ||
      !c.program.types()[term.type].is(TypeKind::Integer) || given.size() != 3)
    return std::nullopt;
  add_factors(c, given[0], ratio.factors);
  add_factors(c, given[1], ratio.factors);
  ratio.divisor = plain(c, given[2]);
  return ratio;
}

TermId change_of(const Contract& c, const Effect& write) {
  if (!c.adds(write) && !c.subtracts(write)) return {};
  const Term& sum = c[c.unconverted(write.value)];
  return c.unconverted(c[c.unconverted(sum.left())].place() == write.subject ? sum.right()
                                                                             : sum.left());
}

bool is_account_record(const Contract& c, TermId place) {
  return any(c.keys(place), [&](TermId key) { return c.is_address(key) || c.is_caller(key); });
}

bool is_of_any_fungible(const Contract& c, const Effect& call) {
  const Message message = message_of(c.terms(), call);
  if ((message.name != "transfer" && message.name != "transferFrom") ||
      message.standard == nullptr ||
      (message.function && c.ast.callable(message.function).returns.empty()))
    return false;
  const sema::Type& type = c.type(c.unconverted(call.subject));
  const auto is_common = [&](NodeId member) { return is_common_to_tokens(c.ast.name(member)); };
  const auto is_plain = [&](NodeId interface) {
    return !interface || all(c.program.external_members(interface), is_common);
  };
  return is_plain(type.is(TypeKind::Contract) ? type.declaration : NodeId{}) &&
         is_plain(message.function ? c.ast.contract_of(message.function) : NodeId{});
}

}  // namespace solassay::analysis
