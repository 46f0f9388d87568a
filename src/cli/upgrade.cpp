#include "compare/upgrade.h"

#include "cli/commands.h"

namespace solassay::cli {

Exit run_upgrade(const UpgradeOptions& options) {
  constexpr Names<bool, 2> kIsJson{"format", {"text", "json"}};
  const bool is_json = kIsJson.parse(options.format);
  const auto old = compare::Version::named(options.old);
  const auto now = compare::Version::named(options.now);
  const compare::Upgrade upgrade(*old, *now, options.contract);
  print(is_json ? upgrade.json() : upgrade.text());
  if (upgrade.count(true) > 0) return Exit::Findings;
  return upgrade.is_complete() ? Exit::Done : Exit::Incomplete;
}

}  // namespace solassay::cli
