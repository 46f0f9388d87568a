#include "compare/storage.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>

#include "base/limits.h"
#include "inspect/layout.h"

namespace solassay::compare {
namespace {

using analysis::StorageArea;
using sema::Placement;
using sema::TypeId;
using sema::TypeKind;

// A variable, with its slot from the start of storage or of its struct.
struct Stored {
  Placement at;
  std::string name;
  std::string home;   // The contract or struct that declares it.
  std::string area;   // Equal for areas that start at one slot.
  std::string where;  // Its place, in words.
  bool is_declared =
      true;  // False in a struct that only wraps one slot, such as that of an implementation.

  [[nodiscard]] bool is_at(const Stored& other) const {
    return area == other.area && at.slot == other.at.slot && at.offset == other.at.offset;
  }
};

std::vector<Stored> stored_in(const sema::Program& program, const StorageArea& area) {
  const syntax::Ast& ast = program.ast();
  const sema::Number base = area.base.value_or(sema::Number());
  const bool is_namespace = area.kind == StorageArea::Kind::Namespace;
  std::vector<Stored> all;
  for (Placement one : area.variables) {
    if (analysis::is_gap(program, one.variable)) continue;
    std::string where = "slot " + inspect::slot_text(is_namespace ? one.slot : base + one.slot);
    if (one.offset > 0) where += fmt::format(", byte {}", one.offset);
    if (is_namespace)
      where += fmt::format(
          " of the namespace `{}` at {}",
          area.id.empty() ? std::string(ast.name(area.structure)) : area.id,
          area.base ? shorten(inspect::slot_text(base), 10) : "`" + area.expression + "`");
    one.slot = base + one.slot;
    const NodeId home = ast.contract_of(one.variable);
    all.push_back({one, std::string(ast.name(one.variable)),
                   home ? std::string(ast.name(home)) : "", area.base ? "" : area.expression,
                   std::move(where),
                   !is_namespace || !area.id.empty() || area.variables.size() > 1 ||
                       program.type(one.variable).is_reference()});
  }
  return all;
}

class StorageComparison {
 public:
  StorageComparison(const sema::Program& old, const sema::Program& now) : old_(old), now_(now) {}

  // `otherwise` is the place for a variable that the new version lacks.
  std::vector<Hazard> compare(const std::vector<Stored>& old, const std::vector<Stored>& now,
                              NodeId otherwise) {
    std::vector<const Stored*> successors(old.size());
    std::set<const Stored*> taken;
    const auto match = [&](const auto& fits) {
      for (std::size_t i = 0; i < old.size(); ++i) {
        const auto found = std::ranges::find_if(now, [&](const Stored& one) {
          return successors[i] == nullptr && !taken.contains(&one) && fits(old[i], one);
        });
        if (found != now.end()) taken.insert(successors[i] = &*found);
      }
    };
    // Two bases may each have a private variable of one name.
    const auto is_namesake = [](const Stored& a, const Stored& b) {
      return a.is_declared && b.is_declared && a.name == b.name;
    };
    match([&](const Stored& a, const Stored& b) {
      return is_namesake(a, b) && a.home == b.home && a.is_at(b);
    });
    match([&](const Stored& a, const Stored& b) { return is_namesake(a, b) && a.home == b.home; });
    match([&](const Stored& a, const Stored& b) { return is_namesake(a, b) && a.is_at(b); });
    match(is_namesake);
    match([](const Stored& a, const Stored& b) { return a.is_at(b); });
    std::vector<Hazard> hazards;
    for (std::size_t i = 0; i < old.size(); ++i) {
      if (successors[i] != nullptr) {
        judge(old[i], *successors[i], hazards);
      } else if (old[i].is_declared) {
        hazards.push_back(
            {Hazard::Kind::Removed, true, otherwise, old[i].name,
             fmt::format("`{}` is removed, and its value stays in {}", old[i].name, old[i].where)});
      }
    }
    return hazards;
  }

 private:
  void judge(const Stored& old, const Stored& now, std::vector<Hazard>& hazards) {
    const auto add = [&](Hazard::Kind kind, bool is_unsafe, std::string message) {
      hazards.push_back({kind, is_unsafe, now.at.variable, old.name, std::move(message)});
    };
    if (!old.is_at(now)) {
      add(Hazard::Kind::Moved, true,
          fmt::format("`{}` moves from {} to {}", old.name, old.where, now.where));
    } else if (const std::string why =
                   mismatch(old_.type_id(old.at.variable), now_.type_id(now.at.variable));
               !why.empty()) {
      add(Hazard::Kind::Retyped, true,
          fmt::format("`{}`{} is retyped: {}", old.name,
                      old.name == now.name ? "" : ", now `" + now.name + "`,", why));
    } else if (old.name != now.name) {
      add(Hazard::Kind::Renamed, false,
          fmt::format("`{}` is now `{}`, which starts with its value", old.name, now.name));
    }
  }

  static const sema::Type& underlying(const sema::Program& program, TypeId id) {
    const sema::Type& type = program.types()[id];
    return type.is(TypeKind::ValueType) ? program.types()[type.inner] : type;
  }

  // Why what was stored as one type would not read the same as the other. Empty if it would.
  std::string mismatch(TypeId old_id, TypeId new_id) {
    const sema::Type& old = underlying(old_, old_id);
    const sema::Type& now = underlying(now_, new_id);
    const auto is_address = [](const sema::Type& type) {
      return type.is(TypeKind::Address) || type.is(TypeKind::Contract);
    };
    if (is_address(old) && is_address(now)) return {};
    std::string differs = fmt::format("`{}` becomes `{}`", inspect::storage_type_text(old_, old_id),
                                      inspect::storage_type_text(now_, new_id));
    if (old.kind != now.kind || old.bits != now.bits || old.is_signed != now.is_signed ||
        old.calling != now.calling)
      return differs;
    if (old.is(TypeKind::Enum)) return enum_mismatch(old.declaration, now.declaration);
    if (old.is(TypeKind::Struct)) return struct_mismatch(old.declaration, now.declaration);
    if (old.is(TypeKind::Mapping))
      return mismatch(old.key, now.key).empty() ? mismatch(old.inner, now.inner) : differs;
    if (!old.is(TypeKind::Array)) return {};
    if (!old.number != !now.number ||
        (old.number && now_.types()[now.number] < old_.types()[old.number]))
      return differs;
    if (std::string inner = mismatch(old.inner, now.inner); !inner.empty()) return inner;
    if (sema::bytes_in_storage(old_, old.inner) == sema::bytes_in_storage(now_, now.inner))
      return {};
    return fmt::format("each `{}` changes its size, so all elements after the first move",
                       inspect::storage_type_text(now_, now.inner));
  }

  [[nodiscard]] std::string enum_mismatch(NodeId old, NodeId now) const {
    const auto before = old_.ast().children(old);
    const auto after = now_.ast().children(now);
    for (std::size_t i = 0; i < before.size(); ++i) {
      const std::string_view name = old_.ast().name(before[i]);
      const auto found =
          std::ranges::find(after, name, [&](NodeId id) { return now_.ast().name(id); });
      if (i >= after.size() || (found != after.end() && *found != after[i]))
        return fmt::format("`{}.{}` is no longer the value {}", old_.ast().name(old), name, i);
    }
    return {};
  }

  std::string struct_mismatch(NodeId old, NodeId now) {
    // The entry also ends the search in a struct that holds itself.
    const auto [known, is_new] = structs_.try_emplace({old, now});
    if (!is_new) return known->second;
    if (depth_ > limits::kNesting / 8) return "its structs are nested too deeply to compare";
    const auto fields = [](const sema::Program& program, NodeId structure) {
      return stored_in(program,
                       {.base = sema::Number(),
                        .variables = sema::lay_out(program, program.ast().children(structure))});
    };
    ++depth_;
    const std::vector<Hazard> hazards = compare(fields(old_, old), fields(now_, now), now);
    --depth_;
    const auto unsafe = std::ranges::find_if(hazards, &Hazard::is_unsafe);
    if (unsafe != hazards.end())
      known->second = fmt::format("in `{}`, {}", old_.ast().name(old), unsafe->message);
    return known->second;
  }

  const sema::Program& old_;
  const sema::Program& now_;
  std::map<std::pair<NodeId, NodeId>, std::string> structs_;
  std::size_t depth_ = 0;
};

std::vector<Stored> all_stored(const StorageVersion& version) {
  std::vector<Stored> all;
  for (const StorageArea& area : version.areas) {
    if (area.kind != StorageArea::Kind::Transient)
      std::ranges::move(stored_in(version.program, area), std::back_inserter(all));
  }
  return all;
}

}  // namespace

std::vector<Hazard> storage_hazards(const StorageVersion& old, const StorageVersion& now) {
  return StorageComparison(old.program, now.program)
      .compare(all_stored(old), all_stored(now), now.contract);
}

}  // namespace solassay::compare
