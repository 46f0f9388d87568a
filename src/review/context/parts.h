#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "review/context/prompt_context.h"

// Fitting a program to a model's context.
namespace solassay::review::context {

struct Omission {
  enum class Kind : std::uint8_t {
    Callees,  // It is shown without some of what it runs.
    Facts,
    Code,  // It is not shown at all.
  };

  NodeId declaration;
  Kind kind = Kind::Code;

  friend auto operator<=>(const Omission&, const Omission&) = default;
};

struct Division {
  std::vector<PromptContext> parts;
  std::vector<Omission> omissions;
};

// Whether to review a root. An empty one takes whole files.
using RootFilter = std::function<bool(const Root&)>;

// Parts of at most `room` bytes. A file is one part if it fits. If not, it is split by contract,
// then into groups of functions with all that they run, and last into pieces of what one runs.
Division divide(const ProgramFacts& program_facts, std::size_t room, const RootFilter& is_wanted,
                Detail most);

// The scope with as much detail as fits, down to facts without slices.
std::optional<PromptContext> fitted(const ProgramFacts& program_facts, Scope scope,
                                    std::size_t room);

// All of a file.
Scope whole_file(const ProgramFacts& program_facts, FileId file);

}  // namespace solassay::review::context
