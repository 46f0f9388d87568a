#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <algorithm>
#include "review/context/program_facts.h"

namespace solassay::review::context {

enum class Detail : std::uint8_t {
  Slices,    // The study's: facts with CFG and SSA.
  Facts,     // The same without those.
  Source,    // No facts.
  Protocol,  // Brief facts. Each file is under its path, with its own line numbers.
};

// What to show of a program.
struct Scope {
  FileId file;  // The one under review.
  std::vector<const Root*> roots;
  std::vector<NodeId> code;  // Shown with the variables and types that it names.
  bool is_whole_file = false;
  std::vector<FileId> more_files;  // Under review too, and whole.
  std::vector<Spot> spots;         // Lines to show, whatever else is.
  bool hides_comments = false;
  bool is_terse = false;    // Code that is there for reference has no comments.
  bool is_partial = false;  // Some of what the roots run is not in `code`.
  Detail detail = Detail::Slices;
  std::optional<Spot> focus;  // A line to slice on.

  // The roots with all that they run.
  static Scope of(FileId file, std::vector<const Root*> roots);
  [[nodiscard]] bool reviews(FileId other) const {
    return other == file || std::ranges::count(more_files, other) > 0;
  }
};

struct Shown {
  std::string source;
  std::string facts;
};

// A scope as a model is shown it. Lines of the file under review have their own numbers. Unless
// files are shown by their paths, those of each other file start from a round number above them.
struct PromptContext {
  struct Line {
    Spot spot;
    bool follows_gap = false;  // Code above it is not shown.
    std::size_t bytes = 0;
  };

  PromptContext(const ProgramFacts& program_facts, Scope wanted);

  Scope scope;
  std::vector<Line> lines;
  std::vector<std::uint32_t> numbers;  // Of those lines.
  Shown text;
  // The same with lines counted from 1, which stays equal when other code moves them.
  Shown outline;

  // No less than that of `text` in practice, and like the outline, not changed by moving.
  [[nodiscard]] std::size_t bytes() const;
  // The line that a reply means by a number, if it was asked with that numbering of this outline.
  // Where files have their own numbers, it is one of `file`.
  [[nodiscard]] std::optional<Spot> spot_of(std::size_t number,
                                            std::span<const std::uint32_t> asked,
                                            FileId file) const;
  // In the order in which they are shown.
  [[nodiscard]] std::vector<FileId> files() const;
  // 0 if it is not shown.
  [[nodiscard]] std::uint32_t number_of(Spot spot, bool in_outline) const;
};

}  // namespace solassay::review::context
