#include "overview/overview.h"

#include "audit/formats/render.h"
#include "audit/settings.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "history/title.h"
#include "project/load.h"

namespace solassay::cli {

Exit run_overview(const OverviewOptions& options) {
  const overview::Format format = format_for(overview::kFormats, options.format, options.out);
  const fs::path first = options.paths.front();
  if (options.out) check_output(*options.out, project::root_of(first));
  const std::optional<fs::path> file =
      audit::find_settings(fs::absolute(fs::is_directory(first) ? first : first / ".."));
  audit::Settings settings = file ? audit::read_settings(*file) : audit::Settings();
  settings.paths.refused_from = fs::current_path();
  settings.paths.refused = options.exclude;
  project::Sources sources =
      project::load_sources({options.paths.begin(), options.paths.end()}, settings.paths);
  const sema::Program program(std::move(sources.ast));
  overview::Overview page = overview::survey(program, history::title_of(first), settings.trusted);
  page.left_out = audit::left_out_text({.left_out = std::move(sources.left_out)});
  options.out ? write_text(*options.out, render(page, format)) : print(render(page, format));
  return page.errors.empty() ? Exit::Done : Exit::Incomplete;
}

}  // namespace solassay::cli
