#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "analysis/protocol/protocol.h"
#include "audit/baseline.h"
#include "project/load.h"

namespace solassay::lsp {

// A project with the editor's text in place of its open files. An edit parses that file again, and
// no other.
class OpenProject {
 public:
  // The project around the file, with its settings and its baseline.
  OpenProject(const fs::path& file, const project::Buffers& buffers);

  // False if it must be loaded again: a file's imports have changed, or a file on the disk.
  bool update(const project::Buffers& buffers);

  // None if it is no part of the program.
  [[nodiscard]] syntax::FileId find(const fs::path& file) const;
  [[nodiscard]] const fs::path& path(syntax::FileId file) const { return files_.paths[file.index]; }
  [[nodiscard]] const audit::Settings& settings() const { return settings_; }
  const analysis::Protocol& protocol();
  // What `audit` says of the file.
  audit::Report audit(syntax::FileId file);

 private:
  struct Analysis {
    Analysis(std::vector<syntax::Unit> units, const audit::Settings& settings)
        : program(syntax::Ast(std::move(units))),
          module(program),
          protocol(module, settings.trusted) {}

    sema::Program program;
    ir::Module module;
    analysis::Protocol protocol;
  };

  audit::Settings settings_;
  std::optional<audit::Baseline> baseline_;
  project::Units files_;
  std::vector<std::pair<fs::path, fs::file_time_type>> read_at_;
  std::unique_ptr<Analysis> analysis_;
};

}  // namespace solassay::lsp
