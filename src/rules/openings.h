#pragma once

#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules {

// Adds to a finding the role that an attacker takes first, if it needs one.
inline void explain(const Authority::Opening& opening, FindingBuilder& finding,
                    const Findings& out) {
  if (!opening.first) return;
  const Use& write = opening.first->write;
  finding.append(", after taking the role in " + out.code(write.entry->function))
      .note(write.effect->inst->node, "anyone can take the role here");
}

}  // namespace solassay::rules
