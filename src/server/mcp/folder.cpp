#include "server/mcp/folder.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "audit/audit.h"
#include "audit/baseline.h"
#include "audit/findings.h"
#include "audit/formats/render.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/text.h"
#include "overview/overview.h"
#include "project/load.h"
#include "review/tools/call.h"
#include "review/tools/reading.h"

namespace solassay::mcp {
namespace {

using review::tools::Arguments;
using review::tools::Tool;

// Nothing outside the working folder is read.
class Folder final : public review::tools::Workspace {
 public:
  // Links are followed first, and what lies outside gets one answer, whether it exists or not.
  [[nodiscard]] fs::path find(const std::string& written) const override {
    const fs::path root = fs::current_path();
    std::error_code fault;
    const fs::path real = fs::weakly_canonical(root / written, fault);
    if (fault || contains(written, std::string_view("\0", 1)) || !is_within(real, root))
      throw Error(fmt::format("`{}` is outside the project's root", written),
                  "name a path under it");
    if (!fs::exists(real, fault))
      throw Error(fmt::format("there is no `{}`", written), "`list_contracts` names every file");
    return real;
  }

  [[nodiscard]] bool is_folder(const fs::path& path) const override {
    return fs::is_directory(path);
  }

  [[nodiscard]] syntax::Ast load(const fs::path& path, Extent extent) const override {
    const fs::path root = fs::current_path();
    if (extent == Extent::Project) return project::load({root, path}, root);
    return fs::is_directory(path) ? project::load({path}, root)
                                  : project::load_from(root, {path}, root);
  }
};

bool is_inside(const std::optional<fs::path>& path) {
  return path && is_within(fs::weakly_canonical(fs::absolute(*path)), fs::current_path());
}

audit::Settings settings_for(const fs::path& path) {
  const std::optional<fs::path> file =
      audit::find_settings(fs::is_directory(path) ? path : path.parent_path());
  return is_inside(file) ? audit::read_settings(file.value()) : audit::Settings();
}

std::string get_overview(const Arguments& arguments) {
  const audit::Settings settings = settings_for(arguments.path);
  project::Sources sources =
      project::load_sources({arguments.path}, settings.paths, fs::current_path());
  const sema::Program program(std::move(sources.ast));
  overview::Overview page = overview::survey(program, arguments.path.filename(), settings.trusted);
  page.left_out = audit::left_out_text({.left_out = std::move(sources.left_out)});
  return render(page, overview::Format::Markdown);
}

std::string get_layout(const Arguments& arguments) {
  const review::tools::Reading reading(arguments, Folder::Extent::Path);
  const inspect::Result result = inspect::show(
      reading.program, {.view = inspect::View::Layout, .contract = arguments.request.contract});
  return result.errors + (result.output.empty() ? "No contracts." : result.output);
}

std::string run_audit(const Arguments& arguments) {
  const fs::path root = fs::current_path();
  const audit::Settings settings = settings_for(arguments.path);
  project::Sources sources = project::load_sources({arguments.path}, settings.paths, root);
  const sema::Program program(std::move(sources.ast));
  audit::Report found = audit::run(program, settings);
  found.left_out = std::move(sources.left_out);
  if (is_inside(settings.baseline))
    audit::Baseline(read_text(settings.baseline.value()), sources.root).apply(program.ast(), found);
  audit::fold(found.findings);
  const audit::View view{program.ast(), found, arguments.all ? Severity::Info : Severity::Medium};
  // The first page must say whether the rest is complete.
  const std::string text = audit::to_text(view);
  const std::string summary = join(view.summary(), "\n") + "\n";
  return replace_all(summary, "`--all`", "`all`") + "\n" +
         text.substr(0, text.size() - summary.size());
}

// A review's model gets no `audit`: it would echo the rules.
std::vector<Tool> all_tools() {
  const std::span<const Tool> shared = review::tools::reading_tools();
  std::vector<Tool> tools(shared.begin(), shared.end());
  tools.push_back({"get_overview", "", "path", get_overview,
                   "Gives the roles, who can call each entry point, what it moves, and the outside "
                   "contracts."});
  tools.push_back(
      {"get_layout", "file", "contract", get_layout,
       "Gives the storage slots of a contract, with its namespaces, gaps and transient storage."});
  tools.push_back(
      {"audit", "", "path all", run_audit,
       "Runs solassay's rules and gives the findings, worst first. It calls no model."});
  return tools;
}

}  // namespace

Json describe_tools() { return review::tools::describe(all_tools()); }

Json call_tool(const std::string& name, const Json& arguments) {
  const std::vector<Tool> tools = all_tools();
  const auto tool = std::ranges::find(tools, name, &Tool::name);
  if (tool == tools.end()) return nullptr;
  const review::tools::Page page =
      review::tools::call(*tool, Folder(), arguments, limits::kPageBytes);
  Json content = Json::array({{{"type", "text"}, {"text", page.text}}});
  if (!page.more.empty()) content.push_back({{"type", "text"}, {"text", page.more}});
  return {{"content", std::move(content)}, {"isError", page.is_error}};
}

}  // namespace solassay::mcp
