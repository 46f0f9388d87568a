#pragma once

#include <string>

#include "base/file.h"
#include "review/context/changes.h"

namespace solassay::review {

// What differs in the program, dependencies too, from a commit of the repository around `folder`.
context::Changes changes_since(const sema::Program& program, const fs::path& folder,
                               const std::string& ref);

}  // namespace solassay::review
