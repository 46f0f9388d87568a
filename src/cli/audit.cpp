#include "audit/audit.h"

#include <fmt/core.h>
#include <unistd.h>
#include <algorithm>
#include <unordered_set>

#include "audit/baseline.h"
#include "audit/findings.h"
#include "audit/formats/render.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/utf8.h"
#include "bench/report/estimate.h"
#include "bench/score/measured.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "compare/since.h"
#include "history/title.h"
#include "jobs/preflight.h"
#include "project/bundle.h"
#include "project/load.h"
#include "review/reviewer.h"
#include "rules/catalogue.h"

namespace solassay::cli {
namespace {

using audit::Format;
using audit::kFormats;

audit::Settings settings_of(const AuditOptions& options) {
  const fs::path first = options.paths.front();
  std::optional<fs::path> file = options.config;
  if (!file)
    file = audit::find_settings(fs::absolute(fs::is_directory(first) ? first : first / ".."));
  audit::Settings settings = file ? audit::read_settings(*file, options.baseline)
                                  : audit::Settings{.baseline = options.baseline};
  if (options.fail_on) settings.fail_on = audit::parse_threshold(*options.fail_on);
  settings.fail_on_model = settings.fail_on_model || options.fail_on_model;
  settings.paths.refused_from = fs::current_path();
  settings.paths.refused = options.exclude;
  for (const std::string& list : options.rules) {
    for (const std::string& name : split(list, ","))
      std::ranges::copy(audit::rules_named(name), std::back_inserter(settings.only));
  }
  return settings;
}

Format format_of(const AuditOptions& options) {
  return format_for(kFormats, options.format, options.out);
}

// With one model. Its first experiment reviews, and its last tests.
std::optional<bench::Study> study_of(const AuditOptions& options) {
  if (!options.model) return std::nullopt;
  bench::Flags flags = options.flags;
  flags.models = {*options.model};
  flags.calls = bench::Flags::Calls::NamedModels;
  flags.experiments = {"hybrid"};
  bench::Study study = bench::read_study(flags);
  std::erase_if(study.models,
                [&](const jobs::Candidate& c) { return c.model.id != *options.model; });
  if (study.models.empty() || !study.experiments.front().is_staged()) {
    throw Error({flags.study_file.value_or("")},
                "it excludes the model, or leaves `hybrid` no stages",
                "change the study file, or leave out `--study`");
  }
  jobs::check_price(study.max_cost, study.models.front().model);
  return study;
}

std::vector<TextFile> documents_of(const AuditOptions& options,
                                   const review::Experiment& experiment) {
  // Every call repeats them.
  constexpr std::size_t kMostBytes = limits::kMiB / 4;
  if (!options.docs.empty() && (!experiment.uses("docs") || experiment.tokens.contains("docs")))
    throw Error("the study's `hybrid` has no place for documents",
                "add `{{docs}}` to its `user` template, and define no token of that name");
  std::vector<TextFile> documents;
  std::size_t bytes = 0;
  for (const std::string& path : options.docs) {
    // A repository's `README.md` may be a link to any file of the user's.
    const fs::path top = project::top_of(options.paths.front());
    if (is_within(fs::weakly_canonical(fs::absolute(path).parent_path()), top) &&
        !is_within(fs::weakly_canonical(fs::absolute(path)), top))
      throw Error({path}, "this link leads out of the repository",
                  "name the real file, if you mean to send it");
    const std::string& text = documents.emplace_back(read_lines(path)).text;
    if (!is_utf8(text) || contains(text, std::string_view("\0", 1)))
      throw Error({path}, "it is not text", "save it as plain text or Markdown, in UTF-8");
    bytes += text.size();
    if (bytes > kMostBytes)
      throw Error({path},
                  fmt::format("the documents are past the limit of {} KiB", kMostBytes / 1024),
                  "name only the parts that say what the code must do");
  }
  return documents;
}

review::Options review_options(const AuditOptions& options, const bench::Study& study) {
  const auto classify = [&study](const std::vector<Claim>& claims) {
    const Taxonomy taxonomy(study.taxonomy);
    std::vector<std::string> defects;
    if (claims.empty()) return defects;
    const auto built_in = bench::classify::make_classifier(
        taxonomy, {.phrasings = study.classifier.phrasings}, nullptr);
    for (const bench::classify::Label& label : built_in->classify(claims))
      defects.push_back(label.defect);
    return defects;
  };
  return {.model = study.models.front(),
          .review = study.experiments.front(),
          .tests = study.experiments.back(),
          .prover = study.needs_forge() ? std::optional(study.prover()) : std::nullopt,
          .policy = study.policy,
          .max_cost = study.max_cost,
          .classify = classify,
          .root = project::root_of(options.paths.front()),
          .cache = options.cache,
          .since = options.since,
          .documents = documents_of(options, study.experiments.front()),
          .keeps_comments = !options.no_comments,
          .proofs = options.proofs,
          .retry_failed = options.retry_failed,
          .is_dry_run = options.dry_run};
}

fs::path baseline_path(const audit::Settings& settings) {
  return settings.baseline.value_or("solassay-baseline.json");
}

// What will be written is checked before any call is paid for.
void check_outputs(const AuditOptions& options, const audit::Settings& settings) {
  const fs::path root = project::root_of(options.paths.front());
  if (options.flags.prove) place_to_write(options.proofs, root);
  const bool has_baseline = options.write_baseline || settings.baseline;
  const fs::path baseline = options.write_baseline ? place_to_write(baseline_path(settings), root)
                                                   : fs::weakly_canonical(baseline_path(settings));
  if (!options.out) return;
  check_output(*options.out, root);
  if (has_baseline && place_to_write(*options.out, root) == fs::absolute(baseline))
    throw Error({*options.out}, "the report would replace the baseline", "choose another `--out`");
}

std::optional<audit::Baseline> baseline_of(const AuditOptions& options,
                                           const audit::Settings& settings) {
  if (!settings.baseline && !options.write_baseline) return std::nullopt;
  const fs::path path = baseline_path(settings);
  const fs::path top = project::top_of(options.paths.front());
  // A pipe, or a file that `mktemp` made, has no entries to keep.
  if (options.write_baseline && (!fs::is_regular_file(path) || fs::is_empty(path)))
    return audit::Baseline(top);
  if (!fs::exists(path))
    throw Error({path.string()}, "there is no such baseline", "make it with `--write-baseline`");
  return audit::Baseline(read_text(path), top);
}

// Gives the baseline that now holds.
audit::Baseline write_baseline(const AuditOptions& options, const audit::Settings& settings,
                               const audit::Baseline& old, const syntax::Ast& ast,
                               const audit::Report& report, Console& console) {
  if (!report.is_complete()) {
    console.note("The baseline was not written, since some code was not analysed.");
    return old;
  }
  const fs::path path = baseline_path(settings);
  const TextFile file{
      path, old.updated(ast, report, settings, {options.paths.begin(), options.paths.end()})};
  write_text(path, file.text);
  audit::Baseline written(file, project::top_of(options.paths.front()));
  const std::size_t kept = written.size() - report.findings.size();
  console.note(fmt::format(
      "Wrote {} to {}{}.", count_of(report.findings.size(), "finding"), printable(file.name),
      kept > 0 ? fmt::format(", and kept {} from outside this run", kept) : ""));
  if (!settings.baseline)
    console.note(fmt::format("Commit it, and add `--baseline {}` to later runs.", file.name));
  return written;
}

// The baseline and the earlier commit each see all the findings, so that no entry of one covers a
// new copy of what the other has taken.
void leave_out_known(const AuditOptions& options, const audit::Settings& settings,
                     const std::optional<audit::Baseline>& baseline, const sema::Program& program,
                     audit::Report& report) {
  const std::vector<fs::path> paths(options.paths.begin(), options.paths.end());
  std::optional<std::vector<Finding>> fresh;
  if (options.since) {
    const compare::Changes changes(program, *options.since, paths, settings);
    report.since = changes.entry_points();
    if (!options.model) fresh = changes.new_findings(report, project::top_of(paths.front()));
  }
  if (baseline) {
    report.stale_entries = baseline->stale(program.ast(), report, settings, paths);
    baseline->apply(program.ast(), report);
  }
  if (!fresh || !report.since) return;
  std::unordered_set<std::string_view> unknown;
  for (const Finding& finding : report.findings) unknown.insert(finding.fingerprint);
  std::erase_if(*fresh,
                [&](const Finding& finding) { return !unknown.contains(finding.fingerprint); });
  report.since->older_findings = report.findings.size() - fresh->size();
  report.findings = std::move(*fresh);
}

void name_outside_folders(const project::Sources& sources, Console& console) {
  if (sources.outside.empty()) return;
  console.note("The model gets the code that the project runs from these folders outside it: " +
               printable(join(sources.outside, ", ")));
}

void show(const AuditOptions& options, const audit::Settings& settings, const syntax::Ast& ast,
          const audit::Report& report, Console& console) {
  const bool has_colour = !options.out && isatty(STDOUT_FILENO) != 0 && !environment("NO_COLOR") &&
                          environment("TERM").value_or("dumb") != "dumb";
  Severity least = options.all
                       ? Severity::Info
                       : std::max(Severity::Medium, settings.fail_on.value_or(Severity::Medium));
  // Whoever names a rule of low findings means to see them.
  for (const Rule* rule : settings.only)
    least = std::max(least, settings.severities.contains(rule)
                                ? settings.severities.at(rule).value_or(rule->severity)
                                : rule->severity);
  const audit::View view{
      ast, report, least, has_colour,
      format_of(options) == Format::Html ? history::title_of(options.paths.front()) : ""};
  if (options.out) {
    write_text(*options.out, render(view, format_of(options)));
    for (const std::string& line : view.summary()) console.note(line);
  } else {
    print(render(view, format_of(options)));
  }
}

}  // namespace

Exit run_audit(const AuditOptions& options, Console& console) {
  const Format format = format_of(options);
  if ((options.since || options.flags.prove) &&
      project::names_bundle({options.paths.begin(), options.paths.end()}))
    throw Error({options.paths.front()}, "`--since` and `--prove` need a project's files",
                "leave them out, or audit a checkout");
  const audit::Settings settings = settings_of(options);
  check_outputs(options, settings);
  std::optional<audit::Baseline> baseline = baseline_of(options, settings);
  const auto threads = limit_threads(options.threads);
  project::Sources sources =
      project::load_sources({options.paths.begin(), options.paths.end()}, settings.paths);
  const sema::Program program(std::move(sources.ast));
  const std::optional<bench::Study> study = study_of(options);
  const auto wanted = study ? std::optional(review_options(options, *study)) : std::nullopt;
  if (wanted) name_outside_folders(sources, console);
  std::optional<audit::Measured> measured;
  if (options.bench_run)
    measured = bench::score::measured_in(*options.bench_run, study ? &*study : nullptr);

  std::optional<jobs::Observer> observer;
  std::optional<review::Reviewer> reviewer;
  if (wanted) reviewer.emplace(program, *wanted, observer.emplace(console.observe()));
  audit::Report report = audit::run(program, settings, [&](audit::Report& found) {
    if (reviewer && !options.dry_run) reviewer->add_findings(settings, found);
  });
  report.measured = measured;
  report.left_out = std::move(sources.left_out);
  if (baseline && options.write_baseline && !options.dry_run)
    baseline = write_baseline(options, settings, *baseline, program.ast(), report, console);
  leave_out_known(options, settings, baseline, program, report);
  audit::fold(report.findings);
  if (reviewer && options.dry_run) {
    print(bench::report::render(
        reviewer->estimate(report), wanted.value().max_cost,
        format == Format::Json ? bench::report::Format::Json : bench::report::Format::Table));
    return Exit::Done;
  }
  if (reviewer) {
    reviewer->add_proofs(report);
    for (const llm::Halt& halt : reviewer->halts)
      console.complain(halt.who + ": " + halt.problem, halt.remedy);
    const audit::ModelReview& review = report.review.value();
    console.note(
        fmt::format("Made {}{}.", count_of(review.calls, "call"),
                    review.cost > 0 ? fmt::format(" for ${:.4f}", review.cost.value_or(0)) : ""));
  }
  show(options, settings, program.ast(), report, console);
  if (!report.is_complete()) return Exit::Incomplete;
  const auto fails = [&](const Finding& finding) { return audit::fails(finding, settings); };
  return std::ranges::any_of(report.findings, fails) ? Exit::Findings : Exit::Done;
}

Exit run_explain(const ExplainOptions& options) {
  const auto all = rules::catalogue();
  const std::vector<const Rule*> rules =
      options.rule ? audit::rules_named(*options.rule) : std::vector(all.begin(), all.end());
  print(audit::explain(rules, kFormats.parse(options.format), !options.rule));
  return Exit::Done;
}

}  // namespace solassay::cli
