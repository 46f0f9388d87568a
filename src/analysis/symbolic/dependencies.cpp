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
    : terms_(terms), steps_(steps), flows_(flows.begin(), flows.end()) {
  // Constants are shared, and nothing flows into one.
  std::erase_if(flows_,
                [&](const Flow& flow) { return !flow.from || terms.number(flow.to) != nullptr; });
  std::ranges::sort(flows_, {},
                    [](const Flow& flow) { return pair_key(flow.to.index, flow.from.index); });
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

void Dependencies::link_new_terms() {
  if (links_.empty()) {
    links_.reserve(terms_.size() + 1);
    links_.emplace_back();
    // The last term that a walk takes up can add its parts and its flows past the limit.
    queue_.resize(kMostWalked + 2 + flows_.size());
  }
  const TermId first = TermId::at(links_.size() - 1);
  auto flow = std::ranges::lower_bound(flows_, first, {}, &Flow::to);
  for (TermId id = first; id.index < terms_.size(); ++id.index) {
    Links& links = links_.emplace_back();
    links.parts = terms_[id].parts();
    links.first_flow = static_cast<std::uint32_t>(flow - flows_.begin());
    for (; flow != flows_.end() && flow->to == id; ++flow) ++links.flows;
    if (ends_value(id)) continue;
    links.value_parts = {links.parts[0], terms_[id].key() ? TermId{} : links.parts[1]};
    links.value_flows = links.flows;
  }
}

template <class Test>
std::span<const TermId> Dependencies::search(TermId root, bool with_keys, TermId goal,
                                             Test may_enter) {
  if (links_.size() <= terms_.size()) link_new_terms();
  const std::uint32_t walk = ++walks_;
  const std::span links(links_);
  const std::span queue(queue_);
  links.front().seen_in = walk;
  std::size_t size = 0;
  // Without a branch, since whether a term was seen cannot be predicted.
  const auto add = [&](TermId id) {
    const bool is_new = std::exchange(links[slot_after_none(id)].seen_in, walk) != walk;
    queue[size] = id;
    size += std::size_t{is_new} & std::size_t{may_enter(id)};
  };
  add(root);
  for (std::size_t next = 0; next < size && size < kMostWalked; ++next) {
    if (goal && links[slot_after_none(goal)].seen_in == walk) break;
    const Links& at = links[slot_after_none(queue[next])];
    const auto [first, second] = with_keys ? at.parts : at.value_parts;
    add(first);
    add(second);
    const std::uint32_t flows = with_keys ? at.flows : at.value_flows;
    for (std::uint32_t i = 0; i < flows; ++i) add(flows_[at.first_flow + i].from);
  }
  steps_.take(size / 16);
  return queue.first(size);
}

TermList Dependencies::walk(TermId id, bool with_keys) {
  const auto found = search(id, with_keys, {}, [](TermId /*part*/) { return true; });
  return {found.data(), found.data() + found.size()};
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
  // Nothing is known of the terms that were made later.
  if (std::max(whole, part).index >= contents_.size() - 1) return false;
  const Part needed = of(part);
  const std::span<const Content> contents = contents_;
  // Only what is as new as the part, and made of all that it is made of, can hold it.
  search(whole, true, part, [=](TermId id) {
    const Content& inside = contents[slot_after_none(id)];
    return inside.newest.index >= part.index && (inside.parts & needed) == needed;
  });
  return links_[slot_after_none(part)].seen_in == walks_;
}

}  // namespace solassay::analysis
