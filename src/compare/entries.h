#pragma once

#include <string>
#include <vector>

#include "inspect/surface.h"

// What two versions of a contract have in common.
namespace solassay::compare {

// Either may be null, for what only one version has.
template <class Item>
struct Pair {
  const Item* old = nullptr;
  const Item* now = nullptr;
};

// By name, and among several of one name by the end of their files' paths.
std::vector<Pair<inspect::Surface>> pair_contracts(const syntax::Ast& old_ast,
                                                   const std::vector<inspect::Surface>& old,
                                                   const syntax::Ast& ast,
                                                   const std::vector<inspect::Surface>& now);

// By signature, and then by name where only the parameters changed.
std::vector<Pair<inspect::SurfaceEntry>> pair_entries(const inspect::Surface& old,
                                                      const inspect::Surface& now);

// A clause for each difference in who can call it, its checks and its locks. A renamed parameter is
// none.
std::vector<std::string> guard_changes(const inspect::SurfaceEntry& old,
                                       const inspect::SurfaceEntry& now);

}  // namespace solassay::compare
