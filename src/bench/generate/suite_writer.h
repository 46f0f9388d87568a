#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/file.h"
#include "base/hash.h"
#include "solidity/syntax/ast.h"

namespace solassay::bench::generate {

// A program as a folder that needs nothing outside it: the sources under `src`, what they import
// under `lib`, and every import by a relative path.
class PortableProject {
 public:
  // `root` is that of the project, as a canonical path.
  PortableProject(const syntax::Ast& ast, const fs::path& root);

  [[nodiscard]] const std::string& path(syntax::FileId file) const { return paths_[file]; }
  [[nodiscard]] const std::string& text(syntax::FileId file) const { return texts_[file]; }
  // Another version of the file, which has the same imports.
  [[nodiscard]] std::string portable(syntax::FileId file, const std::string& text) const;
  // Those files by their paths, with Forge's settings.
  [[nodiscard]] std::map<std::string, std::string_view> folder_of(
      const std::set<syntax::FileId>& files) const;

 private:
  [[nodiscard]] std::vector<fs::path> targets_of(syntax::FileId file) const;

  const syntax::Ast& ast_;
  Table<syntax::FileId, std::string> paths_;
  Table<syntax::FileId, std::string> texts_;
  std::string settings_;
};

class SuiteWriter {
 public:
  // Refuses a folder that has anything in it. Nothing is made until it is written.
  explicit SuiteWriter(fs::path folder);

  // Equal files are hard links to one copy.
  void write_side(const std::string& name, const std::map<std::string, std::string_view>& files);
  // The first row is the header.
  void write_table(const std::vector<std::vector<std::string>>& rows) const;

 private:
  fs::path folder_;
  std::map<Digest, fs::path> written_;
};

}  // namespace solassay::bench::generate
