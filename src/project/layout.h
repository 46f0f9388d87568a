#pragma once

#include <optional>

#include "project/left_out.h"
#include "project/package.h"
#include "solidity/syntax/ast.h"

// What a path says of the files under it.
namespace solassay::project {

// A file's or a folder's standing in its project.
struct Standing {
  const Package* project = nullptr;
  syntax::Role role = syntax::Role::Source;
  fs::path cause;  // The folder or file that gave it a role other than `Source`.
};

// Why the folder is not searched for sources, if it is not.
std::optional<Reason> why_unsearched(const fs::path& folder, const Package& project);

// That of a folder, or of a file, in a folder whose standing is `above`.
Standing standing_of_folder(const fs::path& folder, Standing above);
Standing standing_of_file(const fs::path& file, Standing above);

// The role of a file that was imported and not searched for.
syntax::Role role_of_import(const fs::path& file, const Package& project);

// That of a file which is not on the disk, and so has only its name to go by.
Standing standing_by_name(const fs::path& name);

// Why a file that was found is not reported on.
Reason reason_for(syntax::Role role);

// Whether the file is a copy of the library that prints to Hardhat's and Forge's console.
bool is_console(const fs::path& file, std::string_view text);

}  // namespace solassay::project
