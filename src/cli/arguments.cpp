#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <map>

#include "base/limits.h"
#include "base/version.h"
#include "cli/commands.h"
#include "cli/usage.h"

namespace solassay::cli {
namespace {

// Each use takes one value, so that a positional argument may follow.
CLI::Option* add_list(CLI::App& app, const std::string& name, std::vector<std::string>& values,
                      const std::string& type, const std::string& help) {
  return app.add_option(name, values, help)->allow_extra_args(false)->type_name(type);
}

// CLI11's own range lets NaN through, and a negative number into an unsigned one.
template <class Number>
void add_number(CLI::App& app, const std::string& name, Number& value, double least, double most,
                const std::string& help) {
  const auto check = [=](const std::string& text) {
    const auto number = parse_number(text);
    if (number && *number >= least && *number <= most) return std::string();
    return (std::ostringstream() << "give a number from " << least << " to " << most).str();
  };
  app.add_option(name, value, help)->type_name("N")->check(check);
}

void add_server_flags(CLI::App& app, bench::Flags& flags) {
  add_list(app, "--base-url", flags.base_urls, "[PROVIDER=]URL",
           "A provider's or a model's server; repeat it for replicas");
  add_number(app, "--timeout", flags.timeout, 0.001, limits::kDeadlineSeconds,
             "Seconds for one call (300)");
}

void add_size_flags(CLI::App& app, bench::Flags& flags) {
  add_number(app, "--max-tokens", flags.max_tokens, 1, limits::kTokens, "For one reply (8192)");
  add_number(app, "--context", flags.context, 1, limits::kTokens,
             "Tokens to fit code with facts to, and to ask of Ollama (16384)");
}

void add_call_flags(CLI::App& app, bench::Flags& flags, bool& dry_run, bool& retry_failed) {
  add_number(app, "--concurrency", flags.concurrency, 1, limits::kConcurrency,
             "The most calls at once for each provider (default: adapts)");
  add_number(app, "--tries", flags.tries, 1, limits::kTries, "The most tries for one job (8)");
  add_list(app, "--price", flags.prices, "[MODEL=]IN/OUT", "Dollars for a million tokens");
  app.add_flag("--dry-run", dry_run, "Estimate what is still to run, and call nothing");
  app.add_flag("--retry-failed", retry_failed, "Run the failed jobs again");
}

void add_proof_flags(CLI::App& app, bench::Flags& flags, const std::string& help) {
  app.add_flag("--prove", flags.prove, help);
  app.add_option("--prover", flags.prover, "forge (default), or halmos for symbolic tests")
      ->type_name("NAME");
  app.add_option("--halmos", flags.halmos, "The Halmos to run")->type_name("PROGRAM");
  app.add_option("--forge", flags.forge, "The Forge to run")->type_name("PROGRAM");
  add_number(app, "--test-timeout", flags.test_timeout, 0.001, limits::kDeadlineSeconds,
             "Seconds to compile and run one test (120)");
  add_list(app, "--solc", flags.solc, "PROGRAM", "A compiler to use; may be repeated");
}

void add_classifier_flags(CLI::App& app, bench::Flags& flags) {
  app.add_option("--embedder", flags.embedder, "Embeds findings, beside their words")
      ->type_name("PROVIDER/NAME");
  app.add_option("--classifier", flags.classifier,
                 "linear (default), blend, the study's two-stage, or a chat model's PROVIDER/NAME")
      ->type_name("METHOD");
  add_number(app, "--name-threshold", flags.name_threshold, 0, 2,
             "Of blend or two-stage, instead of the fitted one");
  add_number(app, "--definition-threshold", flags.definition_threshold, 0, 2,
             "Of blend or two-stage, instead of the fitted one");
  app.add_option("--taxonomy", flags.taxonomy, "Replaces the bundled one")->type_name("FILE");
}

void add_study_flags(CLI::App& app, bench::Flags& flags) {
  app.add_option("study", flags.study_file, "A study file; flags win over it")->type_name("TOML");
  add_list(app, "--preset", flags.presets, "NAME",
           "paper-models, paper-levels or paper-classifier");
  app.add_option("--suite", flags.suite, "A folder of pairs, or `protocol` (default: bundled)")
      ->type_name("PATH");
  app.add_flag("--all-pairs", flags.all_pairs, "Also the pairs whose in_paper is false");
  add_number(app, "--limit", flags.limit, 1, limits::kJobs,
             "Only N pairs, drawn across the subcategories");
  add_number(app, "--seed", flags.seed, 0, 9e18, "Varies that draw, and the new names (0)");
  add_list(app, "--experiments", flags.experiments, "LIST",
           "Such as 2,4,facts,hybrid (default: 2)");
  add_list(app, "--model", flags.models, "PROVIDER/NAME", "A model to score; may be repeated");
  add_list(app, "--exclude", flags.exclude, "MODEL", "A model or provider to leave out");
  add_list(app, "--tool", flags.tools, "NAME[=COMMAND]",
           "native, slither, forge-lint, solhint, or a command that prints SARIF");
  app.add_option("--judge", flags.judge, "Decides whether a finding is a pair's described bug")
      ->type_name("PROVIDER/NAME");
  add_server_flags(app, flags);
  add_size_flags(app, flags);
  add_classifier_flags(app, flags);
  app.add_option("--slither", flags.slither, "The Slither to run")->type_name("PROGRAM");
  add_proof_flags(app, flags, "Add the experiment in which only violated properties count");
}

void add_bench_flags(CLI::App& app, BenchOptions& options) {
  bench::Flags& flags = options.flags;
  add_study_flags(app, flags);
  add_number(app, "--repeats", flags.repeats, 1, limits::kRepeats,
             "Separate calls for each job (1)");
  add_call_flags(app, flags, options.dry_run, options.retry_failed);
  add_number(app, "--max-cost", flags.max_cost, 0, 1e9,
             "Dollars for the whole run, resumed or not");
  app.add_option("--format", options.format, "table (default), json, csv, md or html");
  app.add_flag("--full", options.full, "Every table in the terminal, and not one screen");
  app.add_option("--out", flags.out, "The run's folder (solassay-run)")->type_name("DIR");
}

void add_mutate_flags(CLI::App& app, PairsOptions& options) {
  app.add_option("paths", options.paths, "Solidity files or folders (default: this folder)");
  add_number(app, "--count", options.count, 1, limits::kMutants, "How many mutants to make");
  app.get_option("--count")->required();
  add_number(app, "--seed", options.seed, 0, 9e18, "Varies which ones (0)");
  app.add_option("--check", options.check, "Runs the project's tests on each mutant, in a copy")
      ->type_name("COMMAND");
  add_number(app, "--timeout", options.timeout, 0.001, limits::kDeadlineSeconds,
             "Seconds for one run of the tests (600)");
  app.add_option("--out", options.out, "The new suite's folder")->required()->type_name("DIR");
}

void add_report_flags(CLI::App& app, ReportOptions& options) {
  app.add_option("source", options.sources, "The folders of runs, or one CSV table of counts")
      ->required();
  app.add_flag("--full", options.full, "Every table in the terminal, and not one screen");
  app.add_flag("--cases", options.cases, "A row for each case and auditor, as csv or jsonl");
  app.add_option("--format", options.format, "table, json, csv, md or html (default: by --out)");
  app.add_option("--policy", options.policy, "strict (default) or paper");
  app.add_flag("--without-mislabelled", options.without_mislabelled,
               "Leave out the pairs that errata.csv calls mislabelled");
  app.add_option("--out", options.out, "Instead of standard output")->type_name("FILE");
}

void add_classify_flags(CLI::App& app, ClassifyOptions& options) {
  options.flags.calls = bench::Flags::Calls::Classifier;
  app.add_option("findings", options.findings, "One JSON object a line; - for standard input")
      ->required();
  app.add_option("--study", options.flags.study_file, "Take the classifier from a study file")
      ->type_name("TOML");
  add_classifier_flags(app, options.flags);
  add_server_flags(app, options.flags);
}

void add_sanitize_flags(CLI::App& app, SanitizeOptions& options) {
  app.add_option("path", options.path, "A Solidity file, or a folder of them")->required();
  app.add_option("--level", options.level, "none, comments, contracts, full or misleading")
      ->required();
  app.add_option("--out", options.out, "The folder to write")->required()->type_name("DIR");
  add_number(app, "--seed", options.seed, 0, 9e18, "Varies the new names (0)");
}

constexpr const char* kSourcesHelp =
    "Solidity files or folders, or an explorer's JSON (default: this folder)";

void add_overview_flags(CLI::App& app, OverviewOptions& options) {
  app.add_option("paths", options.paths, kSourcesHelp);
  app.add_option("--format", options.format, "text, json, md or html (default: by --out)");
  app.add_option("--out", options.out, "Instead of standard output")->type_name("FILE");
  add_list(app, "--exclude", options.exclude, "PATTERN", "Leave out these files; may be repeated");
}

void add_upgrade_flags(CLI::App& app, UpgradeOptions& options) {
  app.add_option("old", options.old, "A folder, a file, an explorer's JSON, or a git REF[:PATH]")
      ->required();
  app.add_option("new", options.now, "The version that is to replace it")->required();
  app.add_option("--contract", options.contract, "Only this one; OLD:NEW if it was renamed")
      ->type_name("NAME");
  app.add_option("--format", options.format, "text (default) or json");
}

void add_inspect_flags(CLI::App& app, InspectOptions& options) {
  app.add_option("paths", options.paths, kSourcesHelp);
  app.add_option("--show", options.show, "errors (default), ast, cfg, ssa, calls, facts or layout")
      ->type_name("VIEW");
  app.add_option("--format", options.format, "text (default), json, or dot for Graphviz");
  app.add_option("--contract", options.contract, "Only this one, with all that it inherits")
      ->type_name("NAME");
  app.add_option("--function", options.function, "Only this one; a signature picks an overload")
      ->type_name("NAME");
  add_number(app, "--threads", options.threads, 1, limits::kConcurrency,
             "The most to use (default: one for each core)");
}

void add_review_flags(CLI::App& app, AuditOptions& options) {
  const CLI::Option* model =
      app.add_option("--model", options.model, "Send the code to this model for review")
          ->type_name("PROVIDER/NAME");
  add_list(app, "--docs", options.docs, "FILE",
           "Also send this text on what the code is meant to do; may be repeated");
  app.add_flag("--no-comments", options.no_comments, "Send the code without its comments");
  app.add_flag("--fail-on-model", options.fail_on_model,
               "Let its confirmed findings fail the build");
  add_proof_flags(app, options.flags, "Have it write a test of each finding, for Forge to run");
  app.add_option("--proofs", options.proofs, "Where to save tests (solassay-proofs)")
      ->type_name("DIR");
  app.add_option("--study", options.flags.study_file, "Take the model's settings from a study file")
      ->type_name("TOML");
  app.add_option("--cache", options.cache, "Where to keep replies (default: the cache folder)")
      ->type_name("DIR");
  add_number(app, "--max-cost", options.flags.max_cost, 0, 1e9, "Dollars for this run");
  add_server_flags(app, options.flags);
  add_size_flags(app, options.flags);
  add_call_flags(app, options.flags, options.dry_run, options.retry_failed);
  const std::vector<CLI::Option*> all = app.get_options();
  const std::vector<CLI::Option*> own(std::ranges::find(all, model), all.end());
  for (CLI::Option* option : own)
    option->group("Review by a model; without --model, nothing leaves this machine");
  // CLI11's `needs` would repeat itself on each line of the help.
  app.final_callback([=] {
    for (const CLI::Option* option : own) {
      if (option->count() > 0 && model->count() == 0)
        throw Error(option->get_name() + " is for a model's review",
                    "add `--model PROVIDER/NAME`, or leave it out");
    }
  });
}

void add_audit_flags(CLI::App& app, AuditOptions& options) {
  app.add_option("paths", options.paths, kSourcesHelp);
  app.add_flag("--all", options.all, "Also show low, gas and info findings");
  app.add_option("--format", options.format, "text, json, sarif, md or html (default: by --out)");
  app.add_option("--out", options.out, "Instead of standard output")->type_name("FILE");
  app.add_option("--fail-on", options.fail_on, "high, medium (default), low, gas, info or none")
      ->type_name("SEVERITY");
  app.add_option("--since", options.since,
                 "Only what is new since this commit, and the guards that changed")
      ->type_name("REF");
  add_list(app, "--rule", options.rules, "ID", "Only this rule or subcategory; may be repeated");
  add_list(app, "--exclude", options.exclude, "PATTERN", "Leave out these files; may be repeated");
  app.add_option("--baseline", options.baseline, "Leave out the findings that it lists")
      ->type_name("FILE");
  app.add_flag("--write-baseline", options.write_baseline,
               "Accept all present findings, in the --baseline file");
  app.add_option("--config", options.config, "Instead of the nearest solassay.toml")
      ->type_name("FILE");
  add_number(app, "--threads", options.threads, 1, limits::kConcurrency,
             "The most to use (default: one for each core)");
  app.add_option("--bench", options.bench_run, "Show this auditor's scores from a run of bench")
      ->type_name("DIR");
  add_review_flags(app, options);
}

std::vector<Usage> usage_of(const CLI::App& app) {
  std::vector<Usage> commands;
  for (const CLI::App* command : app.get_subcommands({})) {
    const std::string footer = command->get_footer();
    Usage& usage = commands.emplace_back(command->get_name(), command->get_description(),
                                         footer.substr(footer.find("solassay")));
    usage.commands = usage_of(*command);
    for (const CLI::Option* option : command->get_options()) {
      if (option == command->get_help_ptr()) continue;
      const std::string type = option->get_type_name();
      usage.arguments.push_back(
          {option->get_name(),
           option->get_expected_min() == 0 ? "" : type.substr(0, type.find(':')),
           option->get_description()});
    }
  }
  return commands;
}

Exit printed(const std::string& text) {
  print(text);
  return Exit::Done;
}

}  // namespace

Exit dispatch(int argc, const char* const* argv, Console& console) {
  CLI::App app("Audits Solidity contracts, and measures which auditor to trust.", "solassay");
  app.set_version_flag("--version", "solassay " + std::string(program_version()));
  app.require_subcommand(0, 1);
  app.footer(
      "Try: solassay audit                  at the root of a project\n"
      "     solassay bench --tool native    to score it on the bundled suite\n"
      "     solassay COMMAND --help         for flags and an example");
  app.get_formatter()->column_width(34);
  std::map<const CLI::App*, std::function<Exit()>> commands;
  const auto command = [&](const char* name, const char* help, const std::string& example,
                           std::function<Exit()> action) -> CLI::App& {
    CLI::App* added = app.add_subcommand(name, help)->footer("Example: solassay " + example);
    commands[added] = std::move(action);
    return *added;
  };

  AuditOptions audit;
  add_audit_flags(command("audit", "Find defects in a project's contracts, without a compiler",
                          "audit src --fail-on high --out audit.sarif",
                          [&] { return run_audit(audit, console); }),
                  audit);
  OverviewOptions overview;
  add_overview_flags(
      command("overview", "Show a project's entry points, roles, funds and outside calls",
              "overview src --out overview.md", [&] { return run_overview(overview); }),
      overview);
  UpgradeOptions upgrade;
  add_upgrade_flags(
      command("upgrade", "Check that new code can replace the old behind a proxy",
              "upgrade main . --contract Vault", [&] { return run_upgrade(upgrade); }),
      upgrade);
  ExplainOptions explain;
  CLI::App& explainer = command("explain", "Describe a rule of audit, or list them all",
                                "explain reentrancy", [&] { return run_explain(explain); });
  explainer.add_option("rule", explain.rule, "A rule, or a subcategory such as 1A");
  explainer.add_option("--format", explain.format, "text (default), json or md");
  BenchOptions bench;
  add_bench_flags(
      command("bench", "Score models and tools on vulnerable and fixed contracts",
              "bench --model ollama/gpt-oss:20b --tool slither --experiments 2,4 --out run",
              [&] { return run_bench(bench, console); }),
      bench);
  PairsOptions pairs;
  CLI::App& maker = command("pairs", "Make a suite from your own code",
                            "pairs mutate src --count 500 --out mutants", {});
  maker.require_subcommand(1);
  CLI::App* mutate = maker.add_subcommand("mutate", "Plant one defect for each pair")
                         ->footer("Example: solassay pairs mutate src --count 500 --out mutants");
  add_mutate_flags(*mutate, pairs);
  CLI::App* git = maker.add_subcommand("git", "Take the code before and after each fix commit")
                      ->footer("Example: solassay pairs git 1a2b3c4 v1.0..v1.1 --out fixes");
  git->add_option("commits", pairs.commits, "Commits, or ranges such as OLD..NEW")->required();
  git->add_option("--out", pairs.out, "The new suite's folder")->required()->type_name("DIR");
  commands[&maker] = [&] {
    return mutate->parsed() ? run_mutate(pairs, console) : run_commits(pairs, console);
  };

  ReportOptions report;
  add_report_flags(
      command("report", "Say which auditor to use, from runs or a table of counts",
              "report run --out report.html", [&] { return run_report(report, console); }),
      report);
  LabelOptions label;
  CLI::App& findings = command("findings", "List a run's distinct findings with their labels",
                               "findings run", [&] { return run_findings(label); });
  findings.add_option("run", label.folder, "A run's folder")->required();
  findings.add_flag("--judged", label.judged, "List the judge's rulings instead");
  CLI::App& relabel = command("label", "Override labels, and score the run again",
                              "label run 17=1A 23=none", [&] { return run_label(label, console); });
  relabel.add_option("run", label.folder, "A run's folder")->required();
  relabel
      .add_option("changes", label.changes,
                  "17=ID or 17=none; J5=same or J5=different; =auto to undo")
      ->required();
  ClassifyOptions classify;
  add_classify_flags(command("classify", "Give each finding a defect id", "classify findings.jsonl",
                             [&] { return run_classify(classify, console); }),
                     classify);
  CLI::App& calibrate =
      command("calibrate", "Fit the classifier to labelled findings, or measure a judge",
              "calibrate labelled.jsonl --embedder ollama/qwen3-embedding:8b", [&] {
                return classify.flags.judge ? run_judge_calibration(classify, console)
                                            : run_calibrate(classify, console);
              });
  add_classify_flags(calibrate, classify);
  calibrate
      .add_option("--judge", classify.flags.judge,
                  "Measure this judge on labelled examples instead")
      ->type_name("PROVIDER/NAME");
  add_number(calibrate, "--max-cost", classify.flags.max_cost, 0, 1e9, "Dollars for this run");
  calibrate.add_option("--format", classify.format, "table (default) or json");
  SanitizeOptions sanitize;
  add_sanitize_flags(command("sanitize", "Remove comments and telling names from contracts",
                             "sanitize contracts --level full --out clean",
                             [&] { return run_sanitize(sanitize, console); }),
                     sanitize);
  InspectOptions inspect;
  add_inspect_flags(command("inspect", "Show what solassay reads in contracts, without a compiler",
                            "inspect src/Vault.sol --show ssa --function withdraw",
                            [&] { return run_inspect(inspect, console); }),
                    inspect);
  command("lsp", "Show findings in an editor, as a language server", "lsp", run_lsp)
      .add_flag("--stdio")
      ->description("Accepted, since some editors pass it");
  command("mcp", "Serve the working folder's contracts to an MCP client", "mcp", run_mcp);
  add_study_flags(
      command("doctor", "Check the programs, servers and models that a study needs",
              "doctor --model ollama/gpt-oss:20b", [&] { return run_doctor(bench.flags); }),
      bench.flags);

  std::string shell;
  command("completion", "Print a script that completes commands and flags", "completion bash",
          [&] { return printed(completion_script(shell, usage_of(app))); })
      .add_option("shell", shell, "bash, zsh or fish")
      ->required();
  command("manual", "Print the manual page, in roff", "manual | man -l -",
          [&] { return printed(manual_page(usage_of(app))); });

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    app.exit(done);
    return Exit::Done;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw Error(
        error.what(),
        "see `solassay " + (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help`");
  }
  if (!app.get_subcommands().empty()) return commands.at(app.get_subcommands().front())();
  return printed(app.help());
}

}  // namespace solassay::cli
