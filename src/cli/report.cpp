#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/runs.h"

namespace solassay::cli {
namespace {

bench::report::Format format_of(const ReportOptions& options) {
  if (options.format) return bench::report::kFormats.parse(*options.format);
  const std::string extension = fs::path(options.out.value_or("")).extension().string();
  return bench::report::kFormats.find(replace_all(extension, ".", ""))
      .value_or(bench::report::Format::Table);
}

std::optional<fs::path> run_folder(const fs::path& source) {
  if (fs::is_directory(source)) return source;
  const bool inside_run = source.filename() == "results.json" ||
                          source.filename() == store::Store::file_in("").filename();
  return inside_run ? std::optional(fs::absolute(source).parent_path()) : std::nullopt;
}

}  // namespace

Exit run_report(const ReportOptions& options, Console& console) {
  const bench::report::Format format = format_of(options);
  const bench::score::Policy policy = bench::score::kPolicies.parse(options.policy);
  std::optional<store::Store> store;
  if (const auto folder = run_folder(options.source))
    store.emplace(*folder, store::Store::Mode::Read);
  if (!store && options.without_mislabelled) {
    throw Error({options.source}, "a table of counts has no pairs to leave out",
                "leave out `--without-mislabelled`, or name a run's folder");
  }
  if (options.out) {
    std::error_code ignored;
    if (fs::equivalent(*options.out, options.source, ignored)) {
      throw Error({*options.out}, "the report would replace its own input",
                  "choose another `--out`");
    }
    check_output(*options.out);
  }
  const bench::score::Results results = store
                                            ? score_run(*store, options.without_mislabelled)
                                            : bench::score::read_counts(read_text(options.source));
  const std::string text =
      bench::report::render({results, policy}, format, store ? &*store : nullptr);
  if (options.out) {
    write_text(*options.out, text);
  } else {
    print(text);
  }
  if (results.pending() == 0) return Exit::Done;
  console.note(fmt::format("The run is unfinished: {} left.", count_of(results.pending(), "job")));
  return Exit::Incomplete;
}

}  // namespace solassay::cli
