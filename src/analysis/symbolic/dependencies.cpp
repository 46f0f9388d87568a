#include "analysis/symbolic/dependencies.h"

#include <algorithm>
#include <utility>

namespace solassay::analysis {
namespace {

constexpr std::size_t kMostWalked = 1024;

bool is_of_this(const Terms& terms, TermId list) {
  return list && terms[list].is(TermKind::List) && terms[terms[list].a].is(Builtin::This);
}

Part own_part(const Terms& terms, const Term& term) {
  const syntax::Ast& ast = terms.program().ast();
  if (term.is(TermKind::Parameter)) return Part::Input;
  if (term.is(TermKind::Unknown) || (term.is(TermKind::Opaque) && term.type == Types::kUnknown))
    return Part::Unknown;
  if (term.is(TermKind::Opaque) && term.tag == Terms::kCarried) return Part::Pass;
  if (term.is(TermKind::Result)) {
    const NodeId callee = ast.child(term.declaration);
    const bool is_balance = callee && ast.name(callee) == "balanceOf" && is_of_this(terms, term.b);
    return is_balance ? Part::Result | Part::Balance : Part::Result;
  }
  // clang-format off
  switch (term.builtin) {
    case Builtin::Data: case Builtin::Sig: return Part::Input;
    case Builtin::Sender: return Part::Sender;
    case Builtin::Origin: return Part::Origin;
    case Builtin::Ecrecover: return Part::Signer;
    case Builtin::Value: return Part::Value;
    case Builtin::Timestamp: return Part::Timestamp;
    case Builtin::BlockNumber: case Builtin::SlotNumber: return Part::BlockNumber;
    case Builtin::Blockhash: return Part::Blockhash;
    case Builtin::Coinbase: case Builtin::Difficulty: case Builtin::Prevrandao: case Builtin::GasLimit: case Builtin::BaseFee:
      return Part::Entropy;
    case Builtin::Balance: return is_of_this(terms, term.a) ? Part::Balance : Part::None;
    case Builtin::Keccak256: case Builtin::Sha256: case Builtin::Ripemd160: return Part::Hash;
    case Builtin::Gas: return Part::Gas;
    case Builtin::This: return Part::This;
    case Builtin::ChainId: return Part::Chain;
    default: return Part::None;
  }
  // clang-format on
}

}  // namespace

Dependencies::Dependencies(const Terms& terms, std::span<const Flow> flows, sema::Steps& steps)
    : terms_(terms),
      steps_(steps),
      flows_(flows.begin(), flows.end()),
      parts_(terms.size()),
      has_flow_(terms.size()),
      seen_in_(terms.size()) {
  // Constants are shared, and nothing flows into one.
  std::erase_if(flows_,
                [&](const Flow& flow) { return !flow.from || terms.number(flow.to) != nullptr; });
  std::ranges::sort(flows_, {}, [](const Flow& flow) { return std::pair(flow.to, flow.from); });
  for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i] = own_part(terms, terms[TermId::at(i)]);
  for (bool changed = true; changed;) {
    steps.take((terms.size() + flows_.size()) / 4);
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const Term& term = terms[TermId::at(i)];
      parts_[i] = parts_[i] | of(term.a) | of(term.b);
      if (term.is(TermKind::Load) && terms.in_storage(term.a)) {
        parts_[i] =
            parts_[i] | Part::Storage | (has(term.a, Part::Caller) ? Part::OwnRecord : Part::None);
      }
    }
    changed = false;
    for (const Flow& flow : flows_) {
      changed = changed || (of(flow.to) | of(flow.from)) != of(flow.to);
      parts_[flow.to.index] = of(flow.to) | of(flow.from);
      has_flow_[flow.to.index] = true;
    }
  }
}

Part Dependencies::own(TermId id) const { return own_part(terms_, terms_[id]); }

std::vector<TermId> Dependencies::walk(TermId id, bool with_keys) {
  std::vector<TermId> found;
  found.reserve(16);
  ++walks_;
  seen_in_.resize(terms_.size());
  has_flow_.resize(terms_.size());
  const auto add = [&](TermId part) {
    if (part && std::exchange(seen_in_[part.index], walks_) != walks_) found.push_back(part);
  };
  add(id);
  for (std::size_t next = 0; next < found.size() && found.size() < kMostWalked; ++next) {
    const TermId at = found[next];
    const Term& term = terms_[at];
    if (!with_keys &&
        (term.is(TermKind::Result) || (term.is(TermKind::Load) && terms_.in_storage(term.a))))
      continue;
    add(term.a);
    if (with_keys || !term.is(TermKind::Element)) add(term.b);
    if (!has_flow_[at.index]) continue;
    for (const Flow& flow : std::ranges::equal_range(flows_, at, {}, &Flow::to)) add(flow.from);
  }
  steps_.take(found.size() / 16);
  return found;
}

bool Dependencies::mentions(TermId whole, TermId part) {
  if (!whole || !part || (of(whole) & of(part)) != of(part)) return false;
  if (whole == part) return true;
  walk(whole, true);
  return seen_in_[part.index] == walks_;
}

}  // namespace solassay::analysis
