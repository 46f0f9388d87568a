#include "solidity/sema/layout.h"

#include <algorithm>
#include <unordered_map>

namespace solassay::sema {
namespace {

constexpr std::uint64_t kSlot = 32;
constexpr std::int64_t kMostBytes = std::int64_t{1} << 40U;

class Sizes {
 public:
  explicit Sizes(const Program& program) : program_(program) {}

  std::vector<Placement> place(std::span<const NodeId> variables) {
    std::vector<Placement> layout;
    std::uint64_t used = 0;
    for (const NodeId variable : variables) {
      const std::uint64_t bytes = of(program_.type(variable));
      if (used % kSlot != 0 && (used % kSlot) + bytes > kSlot) used += kSlot - (used % kSlot);
      layout.push_back({variable, used / kSlot, bytes});
      used += bytes;
    }
    return layout;
  }

 private:
  std::uint64_t of(const Type& type) {
    const Types& types = program_.types();
    if (type.is(TypeKind::Bool) || type.is(TypeKind::Enum)) return 1;
    if (type.is(TypeKind::ValueType))
      return types[type.inner].bits > 0 ? types[type.inner].bits / 8U : 1;
    if (type.is(TypeKind::Function)) return type.calling == Calling::Internal ? 8 : 24;
    if (type.is(TypeKind::Struct)) return of_struct(type.declaration);
    if (!type.is(TypeKind::Array) || !type.number) return type.bits > 0 ? type.bits / 8U : kSlot;
    const std::uint64_t element = of(types[type.inner]);
    const auto length = static_cast<std::uint64_t>(
        std::clamp<std::int64_t>(types[type.number].small().value_or(kMostBytes), 1,
                                 (kMostBytes / static_cast<std::int64_t>(element)) + 1));
    const std::uint64_t in_slot = kSlot / element;
    return in_slot == 0 ? length * element : (length + in_slot - 1) / in_slot * kSlot;
  }

  std::uint64_t of_struct(NodeId declaration) {
    // The entry also ends the search in a struct that holds itself.
    const auto [known, is_new] = structs_.try_emplace(declaration, kSlot);
    if (!is_new || depth_ > 64) return known->second;
    ++depth_;
    const std::uint64_t slots = slots_taken(place(program_.ast().children(declaration)));
    --depth_;
    return structs_[declaration] = std::clamp<std::uint64_t>(slots * kSlot, kSlot, kMostBytes);
  }

  const Program& program_;
  std::unordered_map<NodeId, std::uint64_t> structs_;
  std::size_t depth_ = 0;
};

}  // namespace

std::vector<NodeId> stored_variables(const Program& program, NodeId contract) {
  const Ast& ast = program.ast();
  const std::vector<NodeId> order = program.inheritance().linearisation(contract);
  std::vector<NodeId> variables;
  for (std::size_t i = order.size(); i-- > 0;) {
    std::ranges::copy_if(ast.members(order[i]), std::back_inserter(variables), [&](NodeId member) {
      return ast.kind(member) == syntax::NodeKind::Variable &&
             ast[member].mutability < Mutability::Constant &&
             ast[member].location != DataLocation::Transient;
    });
  }
  return variables;
}

std::vector<Placement> lay_out(const Program& program, std::span<const NodeId> variables) {
  return Sizes(program).place(variables);
}

std::uint64_t slots_taken(std::span<const Placement> layout) {
  return layout.empty() ? 0 : layout.back().slot + ((layout.back().bytes + kSlot - 1) / kSlot);
}

}  // namespace solassay::sema
