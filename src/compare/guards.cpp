#include "compare/guards.h"

#include <fmt/core.h>

#include "compare/entries.h"
#include "inspect/layout.h"

namespace solassay::compare {
namespace {

using analysis::Reach;
using inspect::Action;
using inspect::Surface;

const Action* upgrade_in(const inspect::SurfaceEntry& entry) {
  const auto found = std::ranges::find(entry.actions, Action::Kind::Upgrades, &Action::kind);
  return found == entry.actions.end() ? nullptr : &*found;
}

bool can_upgrade(const inspect::SurfaceEntry& entry) { return upgrade_in(entry) != nullptr; }

class GuardComparison {
 public:
  GuardComparison(const Surface& old, const Surface& now) : old_(old), now_(now) {
    const auto upgrade = std::ranges::find_if(old.entries, can_upgrade);
    if (upgrade != old.entries.end() && !analysis::any(now.entries, can_upgrade))
      hazards.push_back({Hazard::Kind::UpgradeLost, true, now.contract, upgrade->name,
                         fmt::format("`{}` is lost, and nothing else replaces the implementation, "
                                     "so this upgrade would be the last",
                                     upgrade->name)});
    for (const auto& [before, after] : pair_entries(old, now)) {
      if (after != nullptr) {
        compare(before, *after);
        check_initialiser(*after);
        check_second_set_up(*after);
      } else if (!before->only_reads && !before->is_initialiser) {
        hazards.push_back(
            {Hazard::Kind::EntryRemoved, false, now.contract, before->name,
             fmt::format("`{}` is gone, and calls of it will fail", before->signature)});
      }
    }
    check_roles();
    check_slots();
  }

  std::vector<Hazard> hazards;

 private:
  using Entry = inspect::SurfaceEntry;

  void add(Hazard::Kind kind, bool is_unsafe, const Entry& entry, std::string message) {
    hazards.push_back({kind, is_unsafe, entry.function, entry.name, std::move(message)});
  }

  void compare(const Entry* old, const Entry& now) {
    if (!now.can_succeed) return;
    const bool is_for_anyone = now.callers.reach == Reach::Anyone;
    const Action* upgrade = upgrade_in(now);
    if (upgrade != nullptr && upgrade->by.reach == Reach::Anyone) {
      add(Hazard::Kind::GuardLost, true, now,
          fmt::format("`{}` has no guard, so anyone can replace the implementation", now.name));
    } else if (old == nullptr) {
      if (is_for_anyone) check_new(now);
    } else if (old->is_initialiser && is_for_anyone) {
      add(Hazard::Kind::InitialiserOpen, true, now,
          fmt::format("`{}` ran once, and anyone can now run it again", now.name));
    } else if (is_for_anyone && !now.only_reads &&
               (old->callers.reach >= Reach::Once ||
                (!old->callers.conditions.empty() && now.callers.conditions.empty()))) {
      add(Hazard::Kind::GuardLost, true, now,
          fmt::format("`{}` loses its guard: it was for {}, and is now for {}", now.name,
                      old->who(), now.who()));
    } else if (!old->locks.empty() && now.locks.empty()) {
      add(Hazard::Kind::GuardLost, true, now,
          fmt::format("`{}` loses its lock against re-entry", now.name));
    } else if (!now.only_reads && !old->is_initialiser && old->who() != now.who() &&
               (now.callers.reach != Reach::Takeable || old->callers.is_open()) &&
               !guard_changes(*old, now).empty()) {
      add(Hazard::Kind::GuardChanged, false, now,
          fmt::format("`{}` was for {}, and is now for {}", now.name, old->who(), now.who()));
    }
  }

  // Of a new function that anyone can call.
  void check_new(const Entry& entry) {
    for (const Action& action : entry.actions) {
      const bool risks_code =
          action.kind == Action::Kind::Delegates || action.kind == Action::Kind::Destroys;
      if (action.by.reach == Reach::Anyone && action.by.conditions.empty() &&
          (risks_code || action.kind == Action::Kind::Sends))
        add(risks_code ? Hazard::Kind::GuardLost : Hazard::Kind::GuardChanged, risks_code, entry,
            fmt::format("`{}` is new, is open to anyone, and {}", entry.name, action.text));
    }
    if (entry.settings.empty()) return;
    const bool is_meant_once = contains(lower(entry.name), "init");
    add(is_meant_once ? Hazard::Kind::InitialiserOpen : Hazard::Kind::GuardChanged, is_meant_once,
        entry,
        fmt::format("`{}` is new, and anyone can call it again and again to set {}", entry.name,
                    inspect::quoted_list(entry.settings)));
  }

  void check_initialiser(const Entry& entry) {
    if (!entry.is_initialiser || entry.is_used_up) return;
    const bool was_locked = analysis::any(
        old_.entries, [](const Entry& one) { return one.is_initialiser && one.is_used_up; });
    std::string message = fmt::format("`{}` is left open on the implementation itself", entry.name);
    if (was_locked) message += ", which the old constructor prevented";
    if (now_.can_be_destroyed) message += ", and its owner can destroy the code";
    add(Hazard::Kind::InitialiserOpen, was_locked || now_.can_be_destroyed, entry,
        message + "; use it up in the constructor, as `_disableInitializers` does");
  }

  // A proxy that is set up already lets a new initialiser run, and one whose check has changed.
  void check_second_set_up(const Entry& now) {
    if (!now.is_initialiser ||
        !analysis::any(old_.entries, [](const Entry& one) { return one.is_initialiser; }))
      return;
    const auto runs_as_before = [&](const Entry& one) {
      return one.is_initialiser && one.set_up_marks == now.set_up_marks;
    };
    if (analysis::any(old_.entries, runs_as_before)) return;
    const auto at = static_cast<std::size_t>(&now - now_.entries.data());
    const auto role = std::ranges::find_if(now_.roles, [&](const inspect::SurfaceRole& one) {
      return analysis::among(one.changed_by, at);
    });
    const bool gives_role = role != now_.roles.end();
    add(Hazard::Kind::InitialiserOpen, gives_role, now,
        fmt::format("after the upgrade anyone can call `{}` once{}; {}", now.name,
                    gives_role ? ", and set `" + role->name + "`" : "",
                    gives_role ? "give it a guard" : "call it in the upgrade's transaction"));
  }

  void check_slots() {
    for (const inspect::RawSlot& slot : old_.slots) {
      if (slot.is_lasting &&
          std::ranges::count(now_.slots, slot.number, &inspect::RawSlot::number) == 0)
        hazards.push_back({Hazard::Kind::Removed, true, now_.contract, slot.name,
                           fmt::format("`{}` is no longer used, and its value stays in slot {}",
                                       slot.name, inspect::slot_text(slot.number))});
    }
  }

  // The entry points behind such a role still have their check, so the fault is where it is given.
  void check_roles() {
    for (const inspect::SurfaceRole& role : now_.roles) {
      const auto before = std::ranges::find(old_.roles, role.name, &inspect::SurfaceRole::name);
      if (before != old_.roles.end() && before->key != role.key && !before->key.empty() &&
          !role.key.empty())
        hazards.push_back(
            {Hazard::Kind::Moved, true, now_.contract, role.name,
             fmt::format("`{}` has another value, so its holders lose the role", role.name)});
      if (!role.is_takeable || before == old_.roles.end() || before->is_takeable) continue;
      const auto giver = std::ranges::find_if(role.changed_by, [&](std::size_t at) {
        return now_.entries[at].callers.reach == Reach::Anyone;
      });
      if (giver == role.changed_by.end()) {
        hazards.push_back({Hazard::Kind::GuardLost, true, now_.contract, role.name,
                           fmt::format("anyone can now take the role `{}`", role.name)});
      } else {
        add(Hazard::Kind::GuardLost, true, now_.entries[*giver],
            fmt::format("anyone can now take the role `{}` through `{}`", role.name,
                        now_.entries[*giver].name));
      }
    }
  }

  const Surface& old_;
  const Surface& now_;
};

}  // namespace

std::vector<Hazard> guard_hazards(const Surface& old, const Surface& now) {
  return std::move(GuardComparison(old, now).hazards);
}

}  // namespace solassay::compare
