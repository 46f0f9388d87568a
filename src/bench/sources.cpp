#include "bench/sources.h"

#include <algorithm>

#include "base/version.h"
#include "bench/auditors/native.h"
#include "jobs/tool_jobs.h"
#include "sanitize/sanitize.h"

namespace solassay::bench {
namespace {

class Preparer {
 public:
  Preparer(store::Store& store, const Study& study, bool retry_failed)
      : store_(store), study_(study), retry_failed_(retry_failed) {
    if (study.needs_forge()) sources_.prover.emplace(study.prover());
    if (!study.needs_slither()) return;
    sources_.slither.emplace(study.slither);
    compilers_.emplace(study.solc);
  }

  void add(const TextFile& file, std::uint32_t pair, bool positive) {
    if (trim(file.text).empty()) throw Error({file.name}, "the file is empty", "restore it");
    sources_.suite_hash = hash_of({sources_.suite_hash, file.text});
    std::map<sanitize::Level, Source> by_level;
    for (std::uint32_t i = 0; i < study_.experiments.size(); ++i) {
      const sanitize::Level level = study_.experiments[i].level;
      if (!by_level.contains(level)) by_level[level] = make(file, level, pair, positive);
      sources_.all.push_back(by_level[level]);
      sources_.all.back().experiment = i;
    }
  }

  // Call it once both files of a pair have been added.
  void link_fixes() {
    const std::size_t count = study_.experiments.size();
    for (std::size_t i = sources_.all.size() - count; i < sources_.all.size(); ++i)
      sources_.all[i - count].fix = sources_.all[i].text;
  }

  Sources take() { return std::move(sources_); }

 private:
  // It takes a millisecond, so it always runs. The key has its findings, so that a store never
  // shows those of an older build.
  store::JobId audit(const std::string& text, store::TextId stored) {
    const auto start = std::chrono::steady_clock::now();
    const Review review = review_natively(text);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    std::string answer = review.problem;
    for (const Claim& finding : review.findings)
      answer +=
          std::to_string(finding.line) + ": " + finding.name + ": " + finding.manifestation + "\n";
    const store::Job job =
        store::put_job(store_, digest_of({audit::kNative, text, answer}), std::nullopt, stored);
    if (job.outcome != Outcome::Pending) return job.id;
    jobs::put_result(store_, job.id,
                     {{.endpoint = "solassay " + std::string(program_version()),
                       .request = "audit --all",
                       .problem = review.problem,
                       .seconds = took.count(),
                       .body = answer},
                      review});
    return job.id;
  }

  Source make(const TextFile& file, sanitize::Level level, std::uint32_t pair, bool positive) {
    const std::string text = sanitize::sanitize(file, {.level = level,
                                                       .seed = study_.seed,
                                                       .tone = positive ? sanitize::Tone::Reassuring
                                                                        : sanitize::Tone::Alarming,
                                                       .hide_import_paths = true})
                                 .text;
    Source source{.pair = pair, .positive = positive, .text = store_.put_text(text)};
    if (std::ranges::find(study_.tools, audit::kNative) != study_.tools.end())
      source.native_job = audit(text, source.text);
    if (!sources_.slither || !compilers_) return source;

    const review::proofs::Compiler& compiler = compilers_->for_source(file);
    const Digest key =
        digest_of({kSlither, sources_.slither->version(), compiler.version.text(), text});
    const store::Job job = store::put_job(store_, key, std::nullopt, source.text);
    const bool retry = retry_failed_ && is_failure(job.outcome);
    if (retry) store::put_review(store_, job.id, {});
    if (retry || job.outcome == Outcome::Pending) sources_.to_run.emplace(job.id, compiler);
    source.slither_job = job.id;
    return source;
  }

  store::Store& store_;
  const Study& study_;
  bool retry_failed_;
  std::optional<review::proofs::Compilers> compilers_;
  Sources sources_;
};

}  // namespace

Sources prepare_sources(store::Store& store, const Study& study, const Suite& suite,
                        bool retry_failed) {
  Preparer preparer(store, study, retry_failed);
  std::string labels;
  for (std::uint32_t i = 0; i < suite.pairs.size(); ++i) {
    const Pair& pair = suite.pairs[i];
    labels = hash_of({labels, pair.id, pair.defect, join(pair.also, " ")});
    preparer.add(suite.read(pair.positive), i, true);
    preparer.add(suite.read(pair.negative), i, false);
    preparer.link_fixes();
  }
  Sources sources = preparer.take();
  sources.suite_hash = hash_of({sources.suite_hash, labels});
  return sources;
}

void run_slither(store::Store& store, Sources& sources, const jobs::Observer& observer) {
  jobs::ToolJobs runs;
  for (const auto& entry : sources.to_run) {
    runs[entry.first] = [&slither = sources.slither.value(),
                         &compiler = entry.second](const std::string& source) {
      ToolRun run = slither.review(source, compiler);
      return jobs::ToolResult{{.endpoint = "slither " + slither.version(),
                               .request = "solc " + compiler.version.text(),
                               .status = run.exit_code,
                               .problem = run.review.problem,
                               .body = std::move(run.output)},
                              run.review};
    };
  }
  jobs::run_tool_jobs(store, "Slither", runs, observer);
  sources.to_run.clear();
}

}  // namespace solassay::bench
