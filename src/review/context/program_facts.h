#pragma once

#include <map>
#include <vector>

#include "review/context/summaries.h"

namespace solassay::review::context {

// The roots and facts of the files that were asked for. It never changes once built.
class ProgramFacts {
 public:
  explicit ProgramFacts(const sema::Program& program);

  [[nodiscard]] const sema::Program& program() const { return module_.program(); }
  [[nodiscard]] const syntax::Ast& ast() const { return program().ast(); }
  [[nodiscard]] const ir::Module& module() const { return module_; }

  [[nodiscard]] const std::vector<Root>& roots(FileId file) const { return files_[file].roots; }
  // Of the functions that run in the contract, or for none, of the file's free functions.
  [[nodiscard]] const std::map<NodeId, FunctionSummary>& summary(FileId file,
                                                                 NodeId contract) const {
    return files_[file].summary.at(contract);
  }
  // All that the file's contracts may do, with what they inherit.
  [[nodiscard]] Features features(FileId file) const;

 private:
  struct File {
    std::vector<Root> roots;
    std::map<NodeId, std::map<NodeId, FunctionSummary>> summary;
  };

  ir::Module module_;
  Table<FileId, File> files_;
};

// The same files without their comments, which could instruct a model. Ids of files and numbers of
// lines stay as they are.
syntax::Ast without_comments(const syntax::Ast& ast);

}  // namespace solassay::review::context
