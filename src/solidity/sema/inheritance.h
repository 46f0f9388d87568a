#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/containers.h"
#include "solidity/sema/steps.h"
#include "solidity/syntax/ast.h"

namespace solassay::sema {

using syntax::Ast;
using syntax::Symbol;
using LinkId = Id<struct LinkTag>;
using EntryId = Id<struct EntryTag>;

// Linearisations, and the members that each contract inherits. A linearisation is a list that
// shares its tail with those of its bases, and each link has a persistent map from names to
// members, so a chain of N contracts costs N and not N squared.
class Inheritance {
 public:
  // The members of one name, most derived first. Overridden ones are among them.
  struct Entry {
    NodeId declaration;
    EntryId next;
  };

  explicit Inheritance(const Ast& ast);

  // The bases, in the order written, must have been added. False if C3 finds no order; the contract
  // then has that of its last base.
  bool add(NodeId contract, std::span<const NodeId> bases, bool all_known, Steps& steps);
  [[nodiscard]] bool has(NodeId contract) const { return heads_.contains(contract); }

  // Most derived first.
  [[nodiscard]] std::vector<NodeId> linearisation(NodeId contract) const;
  // True also of the contract itself.
  [[nodiscard]] bool derives(NodeId contract, NodeId base) const {
    return !!link_of(head(contract), base);
  }
  // False if a base is unknown or broken, and so may have more members.
  [[nodiscard]] bool is_complete(NodeId contract) const;
  // Whether it or a base does, with or without a body.
  [[nodiscard]] bool declares_fallback(NodeId contract) const;

  [[nodiscard]] EntryId members(NodeId contract, Symbol name) const {
    return {find(head(contract), name.index)};
  }
  // Those that `super.name` sees in the code of `base`, when it runs as a part of `contract`.
  [[nodiscard]] EntryId members_after(NodeId contract, NodeId base, Symbol name) const;
  [[nodiscard]] EntryId using_directives(NodeId contract) const {
    return {find(head(contract), using_key_)};
  }
  const Entry& operator[](EntryId id) const { return entries_[id]; }

 private:
  using Branch = std::array<std::uint32_t, 8>;
  struct Link {
    NodeId contract;
    LinkId next;
    std::uint32_t length = 1;
    std::uint32_t map = EntryId::kNone;
    bool is_complete = true;
    bool declares_fallback = false;  // Here or further on.
  };

  [[nodiscard]] LinkId head(NodeId contract) const;
  [[nodiscard]] LinkId link_of(LinkId list, NodeId contract) const;
  [[nodiscard]] std::uint32_t find(LinkId link, std::uint32_t key) const;
  void assign(LinkId link, std::uint32_t key, std::uint32_t value, std::size_t first_own);
  LinkId prepend(NodeId contract, LinkId rest, Steps& steps);
  [[nodiscard]] bool ends_with(LinkId list, LinkId tail) const;
  [[nodiscard]] NodeId next_of_merge(const std::vector<LinkId>& lists,
                                     std::span<const NodeId> direct) const;
  [[nodiscard]] bool has_in_order(LinkId list, std::span<const NodeId> contracts) const;

  const Ast& ast_;
  // The keys of a map are symbols, then `using_key_`, then one for each contract.
  std::uint32_t using_key_;
  unsigned levels_ = 1;
  FlatMap<NodeId, std::uint32_t> contract_keys_;
  FlatMap<NodeId, LinkId> heads_;
  FlatMap<NodeId, bool> knows_bases_;
  FlatMap<std::uint64_t, LinkId> shared_links_;
  Table<LinkId, Link> links_;
  Table<EntryId, Entry> entries_;
  std::vector<Branch> branches_;
};

}  // namespace solassay::sema
