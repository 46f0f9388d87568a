#pragma once

#include <map>
#include <vector>

#include <algorithm>
#include "base/file.h"
#include "review/context/summaries.h"

namespace solassay::review::context {

// The roots and facts of the files that were asked for. It never changes once built.
class ProgramFacts {
 public:
  // `root` is the project's, as an absolute path.
  explicit ProgramFacts(const sema::Program& program, const fs::path& root = fs::current_path());

  [[nodiscard]] const sema::Program& program() const { return module_.program(); }
  [[nodiscard]] const syntax::Ast& ast() const { return program().ast(); }
  [[nodiscard]] const ir::Module& module() const { return module_; }

  [[nodiscard]] const std::vector<Root>& roots(FileId file) const { return files_[file].roots; }
  // Of the functions that run in the root's contract, or for none, of its file's free functions.
  [[nodiscard]] const std::map<NodeId, FunctionSummary>& summary(const Root& root) const {
    return files_[file_of(root)].summary.at(root.contract);
  }
  [[nodiscard]] FileId file_of(const Root& root) const {
    return ast().file_of(root.contract ? root.contract : root.declaration);
  }
  // The roots of other files that call the function, or run it.
  [[nodiscard]] std::span<const Root* const> callers(NodeId function) const;
  // What a model knows the file by: a plain path that says nothing of what lies around the project.
  [[nodiscard]] const std::string& path(FileId file) const { return files_[file].path; }
  // The line without its comments, or any space at its end.
  [[nodiscard]] std::string_view code(Spot spot) const;
  // A licence's identifier is not counted as one.
  [[nodiscard]] bool has_comment(Spot spot) const;
  [[nodiscard]] bool has_comments() const {
    return std::ranges::any_of(files_, &File::has_comments);
  }
  [[nodiscard]] std::size_t line_count(FileId file) const { return files_[file].code.size(); }
  // All that the file's contracts may do, with what they inherit.
  [[nodiscard]] Features features(FileId file) const;

 private:
  struct File {
    std::vector<Root> roots;
    std::string path;
    bool has_comments = false;
    std::vector<std::string> code;
    std::map<NodeId, std::map<NodeId, FunctionSummary>> summary;
  };

  ir::Module module_;
  Table<FileId, File> files_;
  std::map<NodeId, std::vector<const Root*>> callers_;
};

// From the project's root, and of printable characters alone.
std::string plain_path(const syntax::Ast& ast, FileId file, const fs::path& root);

// The same files without their comments. Ids of files and numbers of lines stay as they are.
syntax::Ast without_comments(const syntax::Ast& ast);

}  // namespace solassay::review::context
