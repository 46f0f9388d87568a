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

// `asked` is the numbering that the model saw. A line outside the function and all that it runs
// gives way to the function's header. The site is always in a file that was asked for.
Located locate(const ProgramFacts& program_facts, const PromptContext& part, const Claim& finding,
               std::span<const std::uint32_t> asked);

// Why the finding cannot be true, or nothing. It speaks only if the finding's name plainly states a
// kind of defect, and the code lacks what that kind needs.
std::string contradiction(const ProgramFacts& program_facts, const Claim& finding,
                          const Site& site);

// The roots of the site's file that run its function, or one that the finding speaks of: it may be
// placed in the function that is re-entered, and describe the one that calls out. None if the site
// is outside them all.
std::vector<const Root*> roots_about(const ProgramFacts& program_facts, const Claim& finding,
                                     const Site& site);

}  // namespace solassay::review::context
