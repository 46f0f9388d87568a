#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "history/snapshot.h"
#include "project/load.h"
#include "solidity/sema/program.h"

namespace solassay::compare {

// One version of a project's sources.
class Version {
 public:
  // What a path means that the commit lacks.
  enum class Missing : std::uint8_t { IsEmpty, MayHaveMoved };

  // Those at `paths` as a commit has them; there may be none. `now` is today's program, whose
  // installed packages serve where the commit has the same ones.
  Version(std::string ref, const std::vector<fs::path>& paths, project::PathRules rules,
          const syntax::Ast& now, Missing missing);
  // A file, a folder or a bundle, or else `REF` or `REF:PATH` in the repository around the working
  // folder.
  static std::unique_ptr<Version> named(const std::string& name);
  explicit Version(const fs::path& path);

  [[nodiscard]] const sema::Program& program() const { return program_; }
  [[nodiscard]] bool has_sources() const;
  // Empty for the working files.
  [[nodiscard]] const std::string& commit() const { return commit_; }
  // Where the file is, or would be, among the working files.
  [[nodiscard]] fs::path real_path(const syntax::SourceFile& file) const;
  // Such as `src/Vault.sol`, or `main:src/Vault.sol`.
  [[nodiscard]] std::string name_of(const syntax::SourceFile& file) const;

 private:
  syntax::Ast load(const std::vector<fs::path>& paths, project::PathRules rules,
                   const syntax::Ast& now);

  std::string ref_;
  Missing missing_ = Missing::IsEmpty;
  std::string commit_;
  std::unique_ptr<history::Snapshot> snapshot_;
  sema::Program program_;
};

}  // namespace solassay::compare
