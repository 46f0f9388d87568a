#pragma once

#include <optional>
#include <span>
#include <string>

#include "findings/claim.h"
#include "review/context/prompt_context.h"

// Holding what a model says against the program.
namespace solassay::review::context {

// Where a finding is.
struct Site {
  Spot spot;
  NodeId function;  // Or a modifier; none outside them.

  // With the function around that line.
  static Site at(const syntax::Ast& ast, Spot spot);
};

struct Located {
  std::optional<Site> site;
  std::string problem;            // Why there is none.
  std::vector<LineRange> places;  // The site, and the function that is said to lead there.
};

// What a model had read when it answered.
struct Seen {
  const PromptContext& part;
  std::span<const std::uint32_t> asked;  // The numbering that the part then had.
  bool has_used_tools = false;           // If so, it may know any line.
};

// The line that a reply cites. If it names no file, that is `likeliest` or else the first that
// fits.
std::optional<Spot> spot_cited(const ProgramFacts& program_facts, const Seen& seen,
                               const LineRange& cited, FileId likeliest);

// A line outside the function and all that it runs
// gives way to the function's header. The site is always in a file that was asked for.
Located locate(const ProgramFacts& program_facts, const Seen& seen, const Claim& finding);

// Why the finding cannot be true, or nothing. It speaks only if the finding's name plainly states a
// kind of defect, and the code lacks what that kind needs.
std::string contradiction(const ProgramFacts& program_facts, const Claim& finding,
                          const Site& site);

// The roots of the site's file that run its function, or one that the finding speaks of: it may be
// placed in the function that is re-entered, and describe the one that calls out. None if the site
// is outside them all.
std::vector<const Root*> roots_about(const ProgramFacts& program_facts, const Claim& finding,
                                     const Site& site);

// The roots of other files that run a function which the finding speaks of, or one of those lines.
// It speaks of a function that it names, if it names its contract or file too, or `part` shows it.
std::vector<const Root*> roots_elsewhere(const ProgramFacts& program_facts, const Claim& finding,
                                         const Site& site, const std::vector<Spot>& cited,
                                         const PromptContext* part);

}  // namespace solassay::review::context
