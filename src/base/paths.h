#pragma once

#include <optional>

#include "base/file.h"

// Where a path really leads. A repository is untrusted, and so are the links in it.
namespace solassay {

// Whether `path` is `folder` or lies under it. Both must be normal.
bool is_within(const fs::path& path, const fs::path& folder);

// The nearest folder at or above a canonical path that has `.git`.
std::optional<fs::path> repository_of(const fs::path& path);

// Refuses a link to another kind of file, such as `Vault.sol` or `remappings.txt` to `.env`, since
// what is read may be printed or sent. Solidity may be anywhere. Any other file must keep its name,
// or else its extension and its repository.
void check_link_to_read(const fs::path& path);

// The canonical place that a write to `path` reaches. A link that lies in a repository, in the
// working folder or in `project` may not lead out of it, into `.git` or to another kind of file.
fs::path place_to_write(const fs::path& path, const fs::path& project = {});

}  // namespace solassay
