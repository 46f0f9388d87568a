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

struct SurfaceEntry {
  NodeId function;
  std::string name;
  std::string signature;
  bool only_reads = false;
  bool can_succeed = true;
  bool is_initialiser = false;
  bool is_used_up = false;  // The constructor keeps the initialiser from running.
  Callers callers;
  std::vector<std::string> checks;  // Those on any path, without which it reverts.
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
  bool is_takeable = false;
  std::vector<std::size_t> changed_by;  // Among the entries.
};

struct Surface {
  NodeId contract;
  std::vector<SurfaceEntry> entries;
  std::vector<SurfaceRole> roles;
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
