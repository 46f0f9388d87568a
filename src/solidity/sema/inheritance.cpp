#include "solidity/sema/inheritance.h"

#include <algorithm>
#include <utility>

namespace solassay::sema {
namespace {

using syntax::NodeKind;
constexpr std::uint32_t kNone = EntryId::kNone;

std::size_t digit(std::uint32_t key, unsigned level) { return (key >> (3 * level)) & 7U; }

}  // namespace

Inheritance::Inheritance(const Ast& ast)
    : ast_(ast), using_key_(static_cast<std::uint32_t>(ast.symbol_count())) {
  std::uint32_t last_key = using_key_;
  for (const syntax::SourceFile& file : ast.files()) {
    for (const NodeId item : ast.children(file.root)) {
      if (ast.kind(item) == NodeKind::Contract) contract_keys_[item] = ++last_key;
    }
  }
  while ((last_key >> (3 * levels_)) != 0) ++levels_;
}

LinkId Inheritance::head(NodeId contract) const {
  const auto found = heads_.find(contract);
  return found == heads_.end() ? LinkId{} : found->second;
}

std::uint32_t Inheritance::find(LinkId link, std::uint32_t key) const {
  std::uint32_t at = link && key != kNone ? links_[link].map : kNone;
  for (unsigned level = levels_; level-- > 0 && at != kNone;) at = branches_[at][digit(key, level)];
  return at;
}

// Copies each branch on the way down, unless it is from `first_own` on and so not shared.
void Inheritance::assign(LinkId link, std::uint32_t key, std::uint32_t value,
                         std::size_t first_own) {
  const auto owned = [&](std::uint32_t branch) {
    if (branch != kNone && branch >= first_own) return branch;
    Branch copy{};
    copy.fill(kNone);
    branches_.push_back(branch == kNone ? copy : Branch(branches_[branch]));
    return static_cast<std::uint32_t>(branches_.size() - 1);
  };
  std::uint32_t at = links_[link].map = owned(links_[link].map);
  for (unsigned level = levels_ - 1; level > 0; --level) {
    const std::uint32_t below = owned(branches_[at][digit(key, level)]);
    at = branches_[at][digit(key, level)] = below;
  }
  branches_[at][digit(key, 0)] = value;
}

LinkId Inheritance::link_of(LinkId list, NodeId contract) const {
  const auto key = contract_keys_.find(contract);
  return key == contract_keys_.end() ? LinkId{} : LinkId{find(list, key->second)};
}

LinkId Inheritance::prepend(NodeId contract, LinkId rest, Steps& steps) {
  const std::uint64_t key = pair_key(contract.index, rest.index);
  if (const auto found = shared_links_.find(key); found != shared_links_.end())
    return found->second;
  const auto members = ast_.members(contract);
  steps.take((members.size() + 1) * levels_);
  const Link link = rest ? links_[rest] : Link{.length = 0};
  const bool is_whole = knows_bases_.at(contract) && !ast_[contract].has(syntax::Flag::Broken);
  const LinkId id = links_.add({contract, rest, link.length + 1, link.map,
                                link.is_complete && is_whole, link.declares_fallback});
  const std::size_t first_own = branches_.size();
  assign(id, contract_keys_.at(contract), id.index, first_own);
  for (std::size_t i = members.size(); i-- > 0;) {
    const NodeId member = members[i];
    if (ast_[member].keyword == syntax::Keyword::Fallback) links_[id].declares_fallback = true;
    const std::uint32_t name =
        ast_.kind(member) == NodeKind::Using ? using_key_ : ast_.symbol(member).index;
    if (name == kNone || ast_[member].keyword == syntax::Keyword::Constructor) continue;
    assign(id, name, entries_.add({member, {find(id, name)}}).index, first_own);
  }
  return shared_links_[key] = id;
}

bool Inheritance::ends_with(LinkId list, LinkId tail) const {
  return link_of(list, links_[tail].contract) == tail;
}

bool Inheritance::has_in_order(LinkId list, std::span<const NodeId> contracts) const {
  std::uint32_t before = kNone;
  return std::ranges::all_of(contracts, [&](NodeId contract) {
    const LinkId link = link_of(list, contract);
    return link && links_[link].length < std::exchange(before, links_[link].length);
  });
}

// The first head that no list has further on.
NodeId Inheritance::next_of_merge(const std::vector<LinkId>& lists,
                                  std::span<const NodeId> direct) const {
  for (const LinkId candidate : lists) {
    const NodeId contract = links_[candidate].contract;
    const auto has_later = [&](LinkId list) { return !!link_of(links_[list].next, contract); };
    const auto place = std::ranges::find(direct, contract);
    if ((place == direct.begin() || place == direct.end()) &&
        std::ranges::none_of(lists, has_later)) {
      return contract;
    }
  }
  return {};
}

bool Inheritance::add(NodeId contract, std::span<const NodeId> bases, bool all_known,
                      Steps& steps) {
  const std::vector<NodeId> reversed(bases.rbegin(), bases.rend());
  std::span<const NodeId> direct = reversed;
  std::vector<LinkId> lists;
  lists.reserve(reversed.size());
  for (const NodeId base : reversed) lists.push_back(head(base));
  std::vector<NodeId> merged;
  // Once the first list ends with all the others, the rest of the merge is that list.
  const auto is_settled = [&] {
    const auto is_tail = [&](LinkId list) { return ends_with(lists.front(), list); };
    return lists.empty() ||
           (std::ranges::all_of(lists, is_tail) && has_in_order(lists.front(), direct));
  };
  bool is_possible = true;
  while (is_possible && !is_settled()) {
    steps.take(lists.size());
    const NodeId next = next_of_merge(lists, direct);
    is_possible = !!next;
    merged.push_back(next);
    if (!direct.empty() && direct.front() == next) direct = direct.subspan(1);
    for (LinkId& list : lists) list = links_[list].contract == next ? links_[list].next : list;
    std::erase(lists, LinkId{});
  }
  if (!is_possible) {
    merged.clear();
    lists = {head(bases.back())};
  }
  knows_bases_[contract] = all_known && is_possible;
  LinkId rest = lists.empty() ? LinkId{} : lists.front();
  for (std::size_t i = merged.size(); i-- > 0;) rest = prepend(merged[i], rest, steps);
  const LinkId own = prepend(contract, rest, steps);
  heads_[contract] = own;
  return is_possible;
}

std::vector<NodeId> Inheritance::linearisation(NodeId contract) const {
  std::vector<NodeId> order;
  for (LinkId link = head(contract); link; link = links_[link].next)
    order.push_back(links_[link].contract);
  return order;
}

bool Inheritance::is_complete(NodeId contract) const {
  const LinkId link = head(contract);
  return link && links_[link].is_complete;
}

bool Inheritance::declares_fallback(NodeId contract) const {
  const LinkId link = head(contract);
  return link && links_[link].declares_fallback;
}

EntryId Inheritance::members_after(NodeId contract, NodeId base, Symbol name) const {
  const LinkId link = link_of(head(contract), base);
  return link ? EntryId{find(links_[link].next, name.index)} : EntryId{};
}

}  // namespace solassay::sema
