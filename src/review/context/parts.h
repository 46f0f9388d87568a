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

// With `Detail::Protocol`, a part also has the project's code around it and may have several files,
// while it leaves `spare` bytes of its room. With a filter, it has neither.
//
// Parts of at most `room` bytes. A file is one part if it fits. If not, it is split by contract,
// then into groups of functions with all that they run, and last into pieces of what one runs.
Division divide(const ProgramFacts& program_facts, std::size_t room, const RootFilter& is_wanted,
                Detail most, std::size_t spare = 0);

// The scope with as much detail as fits, down to facts without slices.
std::optional<PromptContext> fitted(const ProgramFacts& program_facts, Scope scope,
                                    std::size_t room);

// The scope by its files' paths, with as much of what it inherits and calls as leaves `spare`
// bytes. `has_all` says whether that is all.
std::optional<PromptContext> with_callees(const ProgramFacts& program_facts, Scope scope,
                                          std::size_t room, std::size_t spare,
                                          bool* has_all = nullptr);

// With some of its callers, if they fit in `room`.
PromptContext with_callers(const ProgramFacts& program_facts, PromptContext part, std::size_t room);

// All of a file.
Scope whole_file(const ProgramFacts& program_facts, FileId file);

}  // namespace solassay::review::context
