#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/names.h"
#include "review/proofs/compilers.h"
#include "review/proofs/forge.h"
#include "review/proofs/halmos.h"

namespace solassay::review::proofs {

enum class Engine : std::uint8_t { Forge, Halmos };

inline constexpr Names<Engine, 2> kEngines{"prover", {"forge", "halmos"}};

// What runs a model's tests.
struct Prover {
  Forge forge;
  Compilers compilers;
  std::optional<Halmos> halmos;  // If so, tests are symbolic, and Forge builds and replays them.

  [[nodiscard]] Engine engine() const { return halmos ? Engine::Halmos : Engine::Forge; }
  [[nodiscard]] std::string version() const {
    return kEngines[engine()] + " " + (halmos ? halmos->version() : forge.version());
  }
  // Equal for trials that must end alike.
  [[nodiscard]] std::string identity(const Trial& trial) const {
    return forge.identity(trial) + (halmos ? halmos->identity() : "");
  }
  [[nodiscard]] Proof run(const Trial& trial) const {
    return halmos ? halmos->run(trial, forge) : forge.run(trial);
  }
};

}  // namespace solassay::review::proofs
