#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "review/context/program_facts.h"

namespace solassay::review::context {

// From the most.
enum class Detail : std::uint8_t { Slices, Facts, Source };

// What to show of a program.
struct Scope {
  FileId file;  // The one under review.
  std::vector<const Root*> roots;
  std::vector<NodeId> code;  // Shown with the variables and types that it names.
  bool is_whole_file = false;
  bool is_partial = false;  // Some of what the roots run is not in `code`.
  Detail detail = Detail::Slices;
  std::optional<Spot> focus;  // A line to slice on.

  // The roots with all that they run.
  static Scope of(FileId file, std::vector<const Root*> roots);
};

struct Shown {
  std::string source;
  std::string facts;
};

// A scope as a model is shown it. Lines of the file under review have their own numbers, and those
// of each other file start from a round number above them.
struct PromptContext {
  struct Line {
    Spot spot;
    bool follows_gap = false;  // Code above it is not shown.
  };

  PromptContext(const ProgramFacts& program_facts, Scope wanted);

  Scope scope;
  std::vector<Line> lines;
  std::vector<std::uint32_t> numbers;  // Of those lines, rising.
  Shown text;
  // The same with lines counted from 1, which stays equal when other code moves them.
  Shown outline;

  // No less than that of `text` in practice, and like the outline, not changed by moving.
  [[nodiscard]] std::size_t bytes() const;
  // The line that a reply means by a number, if it was asked with that numbering of this outline.
  [[nodiscard]] std::optional<Spot> spot_of(std::size_t number,
                                            std::span<const std::uint32_t> asked) const;
  // 0 if it is not shown.
  [[nodiscard]] std::uint32_t number_of(Spot spot, bool in_outline) const;
};

}  // namespace solassay::review::context
