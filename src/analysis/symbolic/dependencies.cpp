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
    : terms_(terms), steps_(steps), flows_(flows.begin(), flows.end()), marks_(terms.size()) {
  // Constants are shared, and nothing flows into one.
  std::erase_if(flows_,
                [&](const Flow& flow) { return !flow.from || terms.number(flow.to) != nullptr; });
  std::ranges::sort(flows_, {},
                    [](const Flow& flow) { return pair_key(flow.to.index, flow.from.index); });
  for (const Flow& flow : flows_) marks_[flow.to.index].has_flows = true;
  find_slot_hashes();
  contents_.resize(terms.size() + 1);
  for (TermId id{0}; id.index < terms.size(); ++id.index) {
    const Part part = own(id);
    contents_[slot_after_none(id)] = {part, part, id};
  }
  for (TermId first{0}; first; first = add_flows()) {
    steps.take((terms.size() + flows_.size()) / 2);
    add_parts_from(first.index);
  }
}

// A term's parts are older than it is, so one pass is enough.
void Dependencies::add_parts_from(std::size_t first) {
  for (TermId id = TermId::at(first); id.index < terms_.size(); ++id.index) {
    const Term& term = terms_[id];
    const Content& a = contents_[slot_after_none(term.a)];
    const Content& b = contents_[slot_after_none(term.b)];
    Content& made = contents_[slot_after_none(id)];
    made.parts = made.parts | a.parts | b.parts;
    made.newest.index = std::max({made.newest.index, a.newest.index, b.newest.index});
    if (terms_.is_stored(id)) {
      made.parts = made.parts | Part::Storage |
                   (overlaps(a.parts, Part::Caller) ? Part::OwnRecord : Part::None);
      made.value_parts = Part::Storage | (made.parts & Part::OwnRecord);
    } else if (!term.is(TermKind::Result)) {
      made.value_parts = made.value_parts | a.value_parts |
                         (term.is(TermKind::Element) ? Part::None : b.value_parts);
    }
  }
}

TermId Dependencies::add_flows() {
  TermId first;
  for (const Flow& flow : flows_) {
    const Content& from = content(flow.from);
    Content& to = contents_[slot_after_none(flow.to)];
    const Content both{to.parts | from.parts,
                       ends_value(flow.to) ? to.value_parts : to.value_parts | from.value_parts,
                       std::max(to.newest, from.newest)};
    if (both != std::exchange(to, both)) first = std::min(first, flow.to);
  }
  return first;
}

std::span<const Flow> Dependencies::flows_to(TermId id) const {
  if (id.index >= marks_.size() || !marks_[id.index].has_flows) return {};
  return std::ranges::equal_range(flows_, id, {}, &Flow::to);
}

void Dependencies::find_slot_hashes() {
  TermList work;
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    if (terms_[TermId::at(i)].is(TermKind::Slot)) work.push_back(terms_[TermId::at(i)].a);
  }
  std::vector<bool> seen(work.empty() ? 0 : terms_.size());
  while (!work.empty()) {
    const TermId at = work.back();
    work.pop_back();
    if (!at || seen[at.index] || ends_value(at)) continue;
    seen[at.index] = true;
    if (terms_[at].is(Builtin::Keccak256)) {
      slot_hashes_.insert(at);
      continue;
    }
    work.insert(work.end(), {terms_[at].a, terms_[at].b});
    for (const Flow& flow : flows_to(at)) work.push_back(flow.from);
  }
}

Part Dependencies::own(TermId id) const {
  const Part part = own_part(terms_, terms_[id]);
  return part == Part::Hash && slot_hashes_.contains(id) ? Part::None : part;
}

void Dependencies::start_walk() {
  marks_.resize(terms_.size());
  queue_.clear();
  ++walks_;
}

TermList Dependencies::walk(TermId id, bool with_keys) {
  start_walk();
  const auto add = [&](TermId part) {
    if (part && std::exchange(marks_[part.index].seen_in, walks_) != walks_) queue_.push_back(part);
  };
  add(id);
  for (std::size_t next = 0; next < queue_.size() && queue_.size() < kMostWalked; ++next) {
    const TermId at = queue_[next];
    if (!with_keys && ends_value(at)) continue;
    add(terms_[at].a);
    if (with_keys || !terms_[at].is(TermKind::Element)) add(terms_[at].b);
    for (const Flow& flow : flows_to(at)) add(flow.from);
  }
  steps_.take(queue_.size() / 16);
  return {queue_.begin(), queue_.end()};
}

FlatSet<TermId> Dependencies::all_behind(TermList work) {
  FlatSet<TermId> found;
  while (!work.empty()) {
    const TermId at = work.back();
    work.pop_back();
    if (!at || !found.insert(at).second) continue;
    const Term& term = terms_[at];
    work.insert(work.end(), {term.a, term.b});
    if (term.is(TermKind::Choice)) work.emplace_back(TermId{term.tag});
    for (const Flow& flow : flows_to(at)) work.push_back(flow.from);
  }
  steps_.take(found.size() / 4);
  return found;
}

bool Dependencies::mentions(TermId whole, TermId part) {
  if (!whole || !part || (of(whole) & of(part)) != of(part)) return false;
  if (whole == part) return true;
  start_walk();
  const Part needed = of(part);
  // Only what is as new as the part, and made of all that it is made of, can hold it.
  const auto add = [&](TermId id) {
    if (id.index < contents_.size() - 1 && content(id).newest >= part &&
        (of(id) & needed) == needed && std::exchange(marks_[id.index].seen_in, walks_) != walks_)
      queue_.push_back(id);
  };
  const auto is_found = [&] { return marks_[part.index].seen_in == walks_; };
  add(whole);
  for (std::size_t next = 0; next < queue_.size() && queue_.size() < kMostWalked && !is_found();
       ++next) {
    const TermId at = queue_[next];
    add(terms_[at].a);
    add(terms_[at].b);
    for (const Flow& flow : flows_to(at)) add(flow.from);
  }
  steps_.take(queue_.size() / 16);
  return is_found();
}

}  // namespace solassay::analysis
