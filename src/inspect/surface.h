#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "inspect/callers.h"

// A contract as others meet it: who can call each entry point, and what that moves. The overview,
// the editor, `--since` and `upgrade` all read these records.
namespace solassay::inspect {

struct Action {
  enum class Kind : std::uint8_t {
    Takes,
    Sends,
    MovesToken,  // The contract is the token.
    Destroys,
    Delegates,
    Upgrades,
    UpgradesOther,
  };

  Kind kind = Kind::Takes;
  std::string text;  // Such as "sends `token` to the caller".
  Callers by;

  [[nodiscard]] bool moves_funds() const { return kind <= Kind::Destroys; }
  [[nodiscard]] bool changes_code() const { return kind >= Kind::Upgrades; }
};
inline constexpr Names<Action::Kind, 7> kActions{
    "action",
    {"takes", "sends", "moves-token", "destroys", "delegates", "upgrades", "upgrades-other"}};

struct OutsideCall {
  std::string target;
  std::string interface;  // Empty for a call of a bare address.
  std::string function;
  std::vector<NodeId> implementers;  // The project's contracts that the target can be.
  bool is_trusted = false;           // Only the deployer and the roles decide the target.
};

struct Check {
  std::string text;
  std::size_t shape = 0;  // Equal for checks that differ only in layout, parameters' names or the
                          // order of operands.
};

struct SurfaceEntry {
  NodeId function;
  std::string name;
  std::string signature;
  bool only_reads = false;
  bool can_succeed = true;
  bool is_initialiser = false;
  std::vector<std::string>
      set_up_marks;         // What an initialiser stores to say that it has run, such as a version.
  bool is_used_up = false;  // The constructor keeps the initialiser from running.
  Callers callers;
  std::optional<Callers> in_part;  // Of an open entry point, who alone gets to some of its writes.
  std::vector<Check> checks;       // Those on any path, without which it reverts.
  std::vector<std::string> locks;
  std::vector<std::string> settings;  // The fixed variables that get a value of the caller's.
  std::vector<Action> actions;
  std::vector<OutsideCall> calls;

  [[nodiscard]] std::string who() const;
  // Its actions, between semicolons.
  [[nodiscard]] std::string what() const;
};

struct SurfaceRole {
  std::string name;
  std::string key;  // As in `NamedRole`.
  bool is_takeable = false;
  std::vector<std::size_t> changed_by;  // Among the entries.
};

// A fixed slot that assembly reads or writes, as Solady does for its owner.
struct RawSlot {
  analysis::Number number;
  std::string name;
  bool is_lasting = false;  // It holds a role, or another value that outlasts a call.
};

struct Surface {
  NodeId contract;
  std::vector<SurfaceEntry> entries;
  std::vector<SurfaceRole> roles;
  std::vector<RawSlot> slots;
  bool can_be_destroyed = false;  // By a call of the implementation itself.
};

// None if the contract is past the limit on work.
std::optional<Surface> surface_of(const analysis::Protocol& protocol, NodeId contract);

// On all cores, and in order. A contract that is past the limit on work gives an error instead.
std::vector<Surface> surfaces_of(const analysis::Protocol& protocol,
                                 const std::vector<NodeId>& contracts,
                                 std::vector<syntax::Diagnostic>& errors);

// Those that `audit` analyses, without the libraries.
std::vector<NodeId> contracts_with_surface(const sema::Program& program);

}  // namespace solassay::inspect
