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
  if (term.is_carried()) return Part::Pass;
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
    : terms_(terms), steps_(steps), flows_(flows.begin(), flows.end()), parts_(terms.size()) {
  // Constants are shared, and nothing flows into one.
  std::erase_if(flows_,
                [&](const Flow& flow) { return !flow.from || terms.number(flow.to) != nullptr; });
  std::ranges::sort(flows_, {}, [](const Flow& flow) { return std::pair(flow.to, flow.from); });
  find_slot_hashes();
  for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i] = own(TermId::at(i));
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
    }
  }
  find_value_parts();
  find_newest();
}

bool Dependencies::ends_value(const Term& term) const {
  return term.is(TermKind::Result) || (term.is(TermKind::Load) && terms_.in_storage(term.a));
}

void Dependencies::link_new_terms() {
  for (std::size_t i = links_.size(); i < terms_.size(); ++i) {
    const Term& term = terms_[TermId::at(i)];
    const auto flows = std::ranges::equal_range(flows_, TermId::at(i), {}, &Flow::to);
    links_.push_back({.a = term.a,
                      .b = term.b,
                      .first_flow = static_cast<std::uint32_t>(flows.begin() - flows_.begin()),
                      .end_of_flows = static_cast<std::uint32_t>(flows.end() - flows_.begin()),
                      .ends_value = ends_value(term),
                      .is_element = term.is(TermKind::Element)});
  }
}

void Dependencies::find_newest() {
  newest_.resize(parts_.size());
  const auto newest = [&](TermId id) { return id ? newest_[id.index] : TermId::at(0); };
  for (std::size_t i = 0; i < newest_.size(); ++i) newest_[i] = TermId::at(i);
  for (bool changed = true; std::exchange(changed, false);) {
    steps_.take((newest_.size() + flows_.size()) / 8);
    for (std::size_t i = 0; i < newest_.size(); ++i) {
      const Term& term = terms_[TermId::at(i)];
      newest_[i] = std::max({newest_[i], newest(term.a), newest(term.b)});
    }
    for (const Flow& flow : flows_) {
      changed = changed || newest(flow.to) < newest(flow.from);
      newest_[flow.to.index] = std::max(newest(flow.to), newest(flow.from));
    }
  }
}

void Dependencies::find_slot_hashes() {
  std::vector<TermId> work;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    if (terms_[TermId::at(i)].is(TermKind::Slot)) work.push_back(terms_[TermId::at(i)].a);
  }
  std::vector<bool> seen(parts_.size());
  while (!work.empty()) {
    const TermId at = work.back();
    work.pop_back();
    if (!at || seen[at.index] || ends_value(terms_[at])) continue;
    seen[at.index] = true;
    if (terms_[at].is(Builtin::Keccak256)) {
      slot_hashes_.insert(at);
      continue;
    }
    work.insert(work.end(), {terms_[at].a, terms_[at].b});
    for (const Flow& flow : std::ranges::equal_range(flows_, at, {}, &Flow::to))
      work.push_back(flow.from);
  }
}

void Dependencies::find_value_parts() {
  value_parts_.resize(parts_.size());
  for (bool changed = true; std::exchange(changed, false);) {
    steps_.take((parts_.size() + flows_.size()) / 4);
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const Term& term = terms_[TermId::at(i)];
      Part& made = value_parts_[i];
      if (!ends_value(term)) {
        made = made | own(TermId::at(i)) | of_value(term.a) |
               (term.is(TermKind::Element) ? Part::None : of_value(term.b));
      } else {
        made = term.is(TermKind::Load) ? Part::Storage | (parts_[i] & Part::OwnRecord)
                                       : own_part(terms_, term);
      }
    }
    for (const Flow& flow : flows_) {
      const Part both = of_value(flow.to) | of_value(flow.from);
      if (both == of_value(flow.to) || ends_value(terms_[flow.to])) continue;
      value_parts_[flow.to.index] = both;
      changed = true;
    }
  }
}

Part Dependencies::own(TermId id) const {
  const Part part = own_part(terms_, terms_[id]);
  return part == Part::Hash && slot_hashes_.contains(id) ? Part::None : part;
}

std::vector<TermId> Dependencies::walk(TermId id, bool with_keys) {
  link_new_terms();
  queue_.clear();
  ++walks_;
  const auto add = [&](TermId part) {
    if (part && std::exchange(links_[part.index].seen_in, walks_) != walks_) queue_.push_back(part);
  };
  add(id);
  for (std::size_t next = 0; next < queue_.size() && queue_.size() < kMostWalked; ++next) {
    const Links& at = links_[queue_[next].index];
    if (!with_keys && at.ends_value) continue;
    add(at.a);
    if (with_keys || !at.is_element) add(at.b);
    for (std::uint32_t i = at.first_flow; i < at.end_of_flows; ++i) add(flows_[i].from);
  }
  steps_.take(queue_.size() / 16);
  return queue_;
}

std::unordered_set<TermId> Dependencies::all_behind(std::vector<TermId> work) {
  std::unordered_set<TermId> found;
  while (!work.empty()) {
    const TermId at = work.back();
    work.pop_back();
    if (!at || !found.insert(at).second) continue;
    const Term& term = terms_[at];
    work.insert(work.end(), {term.a, term.b});
    if (term.is(TermKind::Choice)) work.emplace_back(TermId{term.tag});
    for (const Flow& flow : std::ranges::equal_range(flows_, at, {}, &Flow::to))
      work.push_back(flow.from);
  }
  steps_.take(found.size() / 4);
  return found;
}

bool Dependencies::mentions(TermId whole, TermId part) {
  if (!whole || !part || (of(whole) & of(part)) != of(part)) return false;
  if (whole == part) return true;
  link_new_terms();
  queue_.clear();
  ++walks_;
  const Part needed = of(part);
  // Only what is as new as the part, and made of all that it is made of, can hold it.
  const auto add = [&](TermId id) {
    if (id && id.index < newest_.size() && !(newest_[id.index] < part) &&
        (parts_[id.index] & needed) == needed &&
        std::exchange(links_[id.index].seen_in, walks_) != walks_)
      queue_.push_back(id);
  };
  const auto is_found = [&] { return links_[part.index].seen_in == walks_; };
  add(whole);
  for (std::size_t next = 0; next < queue_.size() && queue_.size() < kMostWalked && !is_found();
       ++next) {
    const Links& at = links_[queue_[next].index];
    add(at.a);
    add(at.b);
    for (std::uint32_t i = at.first_flow; i < at.end_of_flows; ++i) add(flows_[i].from);
  }
  steps_.take(queue_.size() / 16);
  return is_found();
}

}  // namespace solassay::analysis
