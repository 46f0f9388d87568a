#include "audit/audit.h"

#include <fmt/core.h>
#include <tbb/global_control.h>
#include <unistd.h>

#include "audit/baseline.h"
#include "cli/commands.h"
#include "detectors/rules/catalogue.h"
#include "project/load.h"
#include "report/audit/render.h"

namespace solassay::cli {
namespace {

using audit::Severity;
using report::audit::Format;
using report::audit::kFormats;

audit::Settings settings_of(const AuditOptions& options) {
  const fs::path first = options.paths.front();
  std::optional<fs::path> file = options.config;
  if (!file)
    file = audit::find_settings(fs::absolute(fs::is_directory(first) ? first : first / ".."));
  audit::Settings settings = file ? audit::read_settings(*file) : audit::Settings();
  if (options.fail_on) settings.fail_on = audit::parse_threshold(*options.fail_on);
  if (options.baseline) settings.baseline = *options.baseline;
  return settings;
}

Format format_of(const AuditOptions& options) {
  if (options.format) return kFormats.parse(*options.format);
  const std::string extension = fs::path(options.out.value_or("")).extension();
  return extension.empty() ? Format::Text
                           : kFormats.find(extension.substr(1)).value_or(Format::Text);
}

}  // namespace

Exit run_audit(const AuditOptions& options, Console& console) {
  const Format format = format_of(options);
  const audit::Settings settings = settings_of(options);
  std::optional<tbb::global_control> threads;
  if (options.threads)
    threads.emplace(tbb::global_control::max_allowed_parallelism, *options.threads);
  const sema::Program program(project::load(
      {options.paths.begin(), options.paths.end()}, [&](const fs::path& file, syntax::Role role) {
        return settings.selects(file, role == syntax::Role::Source);
      }));
  audit::Report report = audit::run(program, settings);
  if (report.files == 0)
    throw Error("there are no sources: every Solidity file here is a test, a script or excluded",
                "name the folder to audit, or change `[paths]` in `solassay.toml`");

  if (options.write_baseline) {
    const fs::path path = settings.baseline.value_or("solassay-baseline.json");
    if (!report.is_complete()) {
      console.note("The baseline was not written, since some code was not analysed.");
    } else {
      write_text(path, audit::baseline_of(program.ast(), report));
      console.note(fmt::format("Wrote {} to {}.", count_of(report.findings.size(), "finding"),
                               path.string()));
      audit::apply_baseline(read_text(path), report);
    }
  } else if (settings.baseline) {
    if (!fs::exists(*settings.baseline))
      throw Error({settings.baseline->string()}, "there is no such baseline",
                  "make it with `--write-baseline`");
    audit::apply_baseline(read_text(*settings.baseline), report);
  }

  const bool has_colour = !options.out && isatty(STDOUT_FILENO) != 0 && !environment("NO_COLOR") &&
                          environment("TERM").value_or("dumb") != "dumb";
  const Severity least =
      options.all ? Severity::Info
                  : std::max(Severity::Medium, settings.fail_on.value_or(Severity::Medium));
  const report::audit::View view{program.ast(), report, least, has_colour};
  if (options.out) {
    write_text(*options.out, render(view, format));
    for (const std::string& line : view.summary()) console.note(line);
  } else {
    print(render(view, format));
  }
  if (!report.is_complete()) return Exit::Incomplete;
  return settings.fail_on && !report.findings.empty() &&
                 report.findings.front().severity <= *settings.fail_on
             ? Exit::Findings
             : Exit::Done;
}

Exit run_explain(const ExplainOptions& options) {
  const auto all = detectors::catalogue();
  const std::vector<const audit::Rule*> rules =
      options.rule ? audit::rules_named(*options.rule) : std::vector(all.begin(), all.end());
  print(report::audit::explain(rules, kFormats.parse(options.format), !options.rule));
  return Exit::Done;
}

}  // namespace solassay::cli
