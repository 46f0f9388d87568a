#include "project/remapping.h"

#include "base/text.h"

namespace solassay::project {

Remapping parse_remapping(std::string_view line, const fs::path& root, const Location& where) {
  const std::size_t equals = line.find('=');
  std::string_view prefix = trim(line.substr(0, equals));
  std::string context;
  // The colon of `https://` belongs to the prefix.
  if (const std::size_t colon = prefix.find(':');
      colon != std::string_view::npos && !prefix.substr(colon).starts_with("://")) {
    if (colon > 0) context = (root / prefix.substr(0, colon)).lexically_normal().string();
    prefix.remove_prefix(colon + 1);
  }
  // The line is not quoted, since a file that holds no remappings may hold a secret.
  if (equals == std::string_view::npos || prefix.empty()) {
    throw Error(where, "this is no remapping",
                "write `prefix=folder`, such as `solmate/=lib/solmate/src/`");
  }
  std::string target = (root / trim(line.substr(equals + 1))).lexically_normal().string();
  // Forge completes a slash that only one side has.
  std::string from(prefix);
  if (from.ends_with('/') && !target.ends_with('/')) target += '/';
  if (target.ends_with('/') && !from.ends_with('/')) from += '/';
  return {context, from, target};
}

}  // namespace solassay::project
