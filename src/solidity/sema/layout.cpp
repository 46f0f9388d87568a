#include "solidity/sema/layout.h"

#include <algorithm>
#include <unordered_map>

#include "base/limits.h"

namespace solassay::sema {
namespace {

constexpr std::int64_t kSlot = 32;

Number slots_for(const Number& count, std::int64_t in_slot) {
  if (const auto small = count.small(); small && *small < INT32_MAX)
    return Number((*small + in_slot - 1) / in_slot);
  return ((count + Number(in_slot - 1)) / Number(in_slot)).truncated();
}

class Sizes {
 public:
  explicit Sizes(const Program& program) : program_(program) {}

  std::vector<Placement> place(std::span<const NodeId> variables) {
    std::vector<Placement> layout;
    Number slot;
    std::int64_t used = 0;  // Of that slot.
    for (const NodeId variable : variables) {
      const Number bytes = of(program_.type(variable));
      const std::int64_t packed = std::min(bytes.small().value_or(kSlot), kSlot);
      if (used + packed > kSlot) {
        slot = slot + Number(1);
        used = 0;
      }
      layout.push_back({variable, slot, static_cast<std::uint32_t>(used), bytes});
      if (packed == kSlot) slot = slot + slots_for(bytes, kSlot);
      used = packed == kSlot ? 0 : used + packed;
    }
    return layout;
  }

  Number of(const Type& type) {
    const Types& types = program_.types();
    if (type.is(TypeKind::Bool)) return Number(1);
    if (type.is(TypeKind::Enum))
      return Number(program_.ast().children(type.declaration).size() > 256 ? 2 : 1);
    if (type.is(TypeKind::ValueType)) return of(types[type.inner]);
    if (type.is(TypeKind::Function)) return Number(type.calling == Calling::Internal ? 8 : 24);
    if (type.is(TypeKind::Struct)) return of_struct(type.declaration);
    if (!type.is(TypeKind::Array) || !type.number)
      return Number(type.bits > 0 ? type.bits / 8 : kSlot);
    const Number element = of(types[type.inner]);
    const Number length = std::max(types[type.number].truncated(), Number(1));
    const std::int64_t in_slot =
        kSlot / std::max<std::int64_t>(element.small().value_or(kSlot + 1), 1);
    // solc refuses what is larger than storage.
    return std::min(in_slot == 0 ? length * element : slots_for(length, in_slot) * Number(kSlot),
                    Number::power_of_two(261));
  }

 private:
  Number of_struct(NodeId declaration) {
    // The entry also ends the search in a struct that holds itself.
    const auto [known, is_new] = structs_.try_emplace(declaration, kSlot);
    if (!is_new || depth_ > limits::kNesting / 4) return known->second;
    ++depth_;
    const Number slots = slots_taken(place(program_.ast().children(declaration)));
    --depth_;
    return structs_[declaration] = std::max(slots, Number(1)) * Number(kSlot);
  }

  const Program& program_;
  std::unordered_map<NodeId, Number> structs_;
  std::size_t depth_ = 0;
};

}  // namespace

std::vector<NodeId> stored_variables(const Program& program, NodeId contract,
                                     DataLocation location) {
  const Ast& ast = program.ast();
  const std::vector<NodeId> order = program.inheritance().linearisation(contract);
  std::vector<NodeId> variables;
  for (std::size_t i = order.size(); i-- > 0;) {
    std::ranges::copy_if(ast.members(order[i]), std::back_inserter(variables), [&](NodeId member) {
      return ast.kind(member) == syntax::NodeKind::Variable &&
             ast[member].mutability < Mutability::Constant &&
             (ast[member].location == DataLocation::Transient) ==
                 (location == DataLocation::Transient);
    });
  }
  return variables;
}

std::vector<Placement> lay_out(const Program& program, std::span<const NodeId> variables) {
  return Sizes(program).place(variables);
}

Number slots_taken(std::span<const Placement> layout) {
  return layout.empty() ? Number() : layout.back().slot + slots_for(layout.back().bytes, kSlot);
}

Number bytes_in_storage(const Program& program, TypeId type) {
  return Sizes(program).of(program.types()[type]);
}

}  // namespace solassay::sema
