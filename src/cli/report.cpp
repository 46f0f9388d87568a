#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include "bench/report/data.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/runs.h"

namespace solassay::cli {
namespace {

namespace score = bench::score;

// By the flag, or else by the extension of `--out`.
std::string format_of(const ReportOptions& options) {
  return options.format.value_or(
      replace_all(fs::path(options.out.value_or("")).extension().string(), ".", ""));
}

bool wants_csv(const ReportOptions& options) {
  const std::string format = lower(trim(format_of(options)));
  if (format == "jsonl" || format == "json" || format == "ndjson") return false;
  if (options.format && format != "csv")
    throw unknown_name({}, "format of `--cases`", format, {"csv", "jsonl"});
  return true;
}

std::optional<fs::path> run_folder(const fs::path& source) {
  if (fs::is_directory(source)) return source;
  const bool inside_run = source.filename() == "results.json" ||
                          source.filename() == store::Store::file_in("").filename();
  return inside_run ? std::optional(fs::absolute(source).parent_path()) : std::nullopt;
}

// The runs that a command names, open for as long as their report is written.
class Runs {
 public:
  explicit Runs(const ReportOptions& options) : options_(options) {
    for (const std::string& source : options.sources) {
      const std::optional<fs::path> folder = run_folder(source);
      if (!folder && (options.sources.size() > 1 || options.cases || options.without_mislabelled)) {
        throw Error({source},
                    fs::exists(source)
                        ? "a table of counts has no pairs to list, leave out or compare"
                        : "there is no such run",
                    "name the `--out` folder of a run");
      }
      if (!folder) return;
      if (std::ranges::count(folders_, fs::canonical(*folder)) > 0)
        throw Error({source}, "the run is named twice", "name each once");
      folders_.push_back(fs::canonical(*folder));
      stores.push_back(&opened_.emplace_back(*folder, store::Store::Mode::Read));
    }
  }

  std::vector<score::Results> each(const std::vector<bench::Pair>* only) {
    std::vector<score::Results> runs;
    for (std::size_t i = 0; i < stores.size(); ++i) {
      runs.push_back(score_run(*stores[i], options_.without_mislabelled, only));
      const fs::path name = folders_[i].filename();
      const bool is_distinct = std::ranges::count(folders_, name, &fs::path::filename) == 1;
      runs.back().runs.front().name = is_distinct ? name.string() : options_.sources[i];
    }
    return runs;
  }

  score::Results together() {
    if (stores.empty()) return score::read_counts(read_text(options_.sources.front()));
    std::vector<bench::Design> designs;
    designs.reserve(stores.size());
    for (store::Store* store : stores) designs.push_back(bench::get_design(*store));
    const std::vector<bench::Pair> pairs = score::shared_pairs(designs);
    return score::side_by_side(each(&pairs));
  }

  bench::report::Stores stores;

 private:
  const ReportOptions& options_;
  std::vector<fs::path> folders_;
  std::deque<store::Store> opened_;
};

void check_out(const ReportOptions& options) {
  if (!options.out) return;
  for (const std::string& source : options.sources) {
    if (std::error_code ignored; fs::equivalent(*options.out, source, ignored))
      throw Error({*options.out}, "the report would replace its own input",
                  "choose another `--out`");
  }
  check_output(*options.out);
}

}  // namespace

Exit run_report(const ReportOptions& options, Console& console) {
  using bench::report::kFormats;
  const score::Policy policy = score::kPolicies.parse(options.policy);
  Runs runs(options);
  check_out(options);
  std::string text;
  std::size_t pending = 0;
  if (options.cases) {
    const bool as_csv = wants_csv(options);
    const std::vector<score::Results> each = runs.each(nullptr);
    text = bench::report::to_cases(each, policy, as_csv);
    for (const score::Results& results : each) pending += results.pending();
  } else {
    const bench::report::Format format =
        options.format ? kFormats.parse(*options.format)
                       : kFormats.find(format_of(options)).value_or(bench::report::Format::Table);
    const score::Results results = runs.together();
    text = bench::report::render({results, policy}, format, runs.stores, options.full);
    pending = results.pending();
  }
  if (options.out) {
    write_text(*options.out, text);
  } else {
    print(text);
  }
  if (pending == 0) return Exit::Done;
  console.note(fmt::format("The run is unfinished: {} left.", count_of(pending, "job")));
  return Exit::Incomplete;
}

}  // namespace solassay::cli
