#include "server/lsp/open_project.h"

#include <algorithm>

#include "audit/audit.h"
#include "audit/findings.h"

namespace solassay::lsp {
namespace {

fs::file_time_type changed_at(const fs::path& path) {
  std::error_code ignored;
  return fs::last_write_time(path, ignored);
}

}  // namespace

OpenProject::OpenProject(const fs::path& file, const project::Buffers& buffers) {
  const auto watch = [&](const fs::path& path) { read_at_.emplace_back(path, changed_at(path)); };
  if (const std::optional<fs::path> found = audit::find_settings(file.parent_path())) {
    watch(*found);
    settings_ = audit::read_settings(*found);
  }
  if (settings_.baseline) {
    watch(*settings_.baseline);
    baseline_.emplace(read_text(*settings_.baseline), project::top_of(file));
  }
  files_ = project::load_around(file, settings_.paths, buffers);
  for (const fs::path& path : files_.paths) {
    if (!buffers.contains(path)) watch(path);
  }
}

bool OpenProject::update(const project::Buffers& buffers) {
  if (std::ranges::any_of(read_at_,
                          [](const auto& read) { return changed_at(read.first) != read.second; }))
    return false;
  for (const auto& [path, text] : buffers) {
    const syntax::FileId id = find(path);
    if (!id || files_.units[id.index].text == text) continue;
    syntax::Unit& unit = files_.units[id.index];
    syntax::Tree tree = syntax::parse(text, files_.compilers[id.index]);
    // Only loading says where an import leads, and that one is missing.
    if (!std::ranges::equal(tree.imports, unit.tree.imports, {}, &syntax::ImportPath::path,
                            &syntax::ImportPath::path) ||
        std::ranges::count(unit.imported, syntax::FileId{}) > 0)
      return false;
    unit.text = text;
    unit.tree = std::move(tree);
    analysis_.reset();
  }
  return true;
}

syntax::FileId OpenProject::find(const fs::path& file) const {
  const auto found = std::ranges::find(files_.paths, file.native(), &fs::path::native);
  return found == files_.paths.end()
             ? syntax::FileId{}
             : syntax::FileId::at(static_cast<std::size_t>(found - files_.paths.begin()));
}

const analysis::Protocol& OpenProject::protocol() {
  if (!analysis_) analysis_ = std::make_unique<Analysis>(files_.units, settings_);
  return analysis_->protocol;
}

audit::Report OpenProject::audit(syntax::FileId file) {
  audit::Report report = audit::run_on_file(protocol(), settings_, file);
  if (baseline_) baseline_->apply(analysis_->program.ast(), report);
  audit::fold(report.findings);
  return report;
}

}  // namespace solassay::lsp
