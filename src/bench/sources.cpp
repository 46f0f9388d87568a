#include "bench/sources.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "base/parallel.h"
#include "base/version.h"
#include "bench/auditors/native.h"

namespace solassay::bench {
namespace {

constexpr std::size_t kAuditsAtOnce = 256;

std::string subject_of(const Case& code) {
  if (code.stands_alone) return *code.files.front().text;
  std::string list = fmt::format("A project with the hash {:.12}. In scope:\n", code.hash());
  for (const CaseFile& file : code.files) list += file.in_scope ? file.name + "\n" : "";
  return list;
}

// The files of the defect's place or, without one, those that differ from the other side's.
std::string files_to_show(const Source& source, const Case* other) {
  std::string text;
  for (const CaseFile& file : source.code->files) {
    const CaseFile* twin = other == nullptr ? &file : other->find(file.name);
    const bool is_shown = source.side->place
                              ? overlap(*source.side->place, std::array{LineRange{file.name}})
                              : twin == nullptr || twin->text != file.text;
    if (is_shown)
      text +=
          (text.empty() ? "" : "\n") + *file.text + fmt::format("\n(That was {}.)\n", file.name);
  }
  return text;
}

jobs::ToolResult result_of(ToolRun run, std::string endpoint, std::string request) {
  return {{.endpoint = std::move(endpoint),
           .request = std::move(request),
           .status = run.exit_code,
           .problem = run.review.problem,
           .body = std::move(run.output)},
          run.review};
}

class Preparer {
 public:
  Preparer(store::Store& store, const Study& study, const Suite& suite, const Programs& programs,
           bool retry_failed)
      : store_(store),
        study_(study),
        suite_(suite),
        programs_(programs),
        retry_failed_(retry_failed) {
    if (programs.slither) sources_.to_run[std::string(kSlither)];
    for (const auto& entry : programs.commands) sources_.to_run[entry.first];
  }

  void add(std::uint32_t pair, bool positive, const Side& side, const Side& other) {
    for (std::uint32_t i = 0; i < study_.experiments.size(); ++i) {
      const sanitize::Level level = study_.experiments[i].level;
      const Case* code = side.levels.at(level).get();
      const Case* twin = other.levels.empty() ? nullptr : other.levels.at(level).get();
      const auto [entry, is_new] = known_.try_emplace(code, Source{.code = code});
      if (is_new)
        add_jobs(entry->second,
                 (suite_.folder.value_or("") / suite_.pairs[pair].side(positive)).string());
      Source& source = sources_.all.emplace_back(entry->second);
      source.pair = pair;
      source.positive = positive;
      source.experiment = i;
      source.side = &side;
      source.fix = positive ? twin : nullptr;
      const std::string shown = code->stands_alone ? "" : files_to_show(source, twin);
      source.shown = shown.empty() ? source.subject : store_.put_text(shown);
    }
  }

  // It always runs. The key has its findings, so that a store never shows those of an older build.
  void audit_natively(std::size_t tool, const jobs::Observer& observer) {
    std::vector<const Case*> cases;
    std::map<const Case*, std::optional<store::JobId>> done;
    for (const Source& source : sources_.all) {
      if (done.try_emplace(source.code).second) cases.push_back(source.code);
    }
    for (std::size_t from = 0; from < cases.size() && !observer.stop; from += kAuditsAtOnce) {
      std::vector<jobs::ToolResult> results(std::min(kAuditsAtOnce, cases.size() - from));
      parallel_apart(results.size(),
                     [&](std::size_t i) { results[i] = timed_audit(*cases[from + i]); });
      for (std::size_t i = 0; i < results.size(); ++i)
        done[cases[from + i]] = put_audit(known_.at(cases[from + i]), std::move(results[i]));
      if (cases.size() > kAuditsAtOnce)
        observer.progress(
            {.stage = audit::kNative, .done = from + results.size(), .total = cases.size()});
    }
    for (Source& source : sources_.all) source.tool_jobs[tool] = done[source.code];
  }

  Sources take() {
    std::ranges::stable_sort(sources_.all, {},
                             [](const Source& source) { return source.side->reading; });
    return std::move(sources_);
  }

 private:
  static jobs::ToolResult timed_audit(const Case& code) {
    const auto start = std::chrono::steady_clock::now();
    ToolRun run{review_natively(code)};
    run.output = run.review.problem;
    for (const Claim& finding : run.review.findings) {
      const std::string file = code.stands_alone ? "" : finding.places.front().file + ":";
      run.output +=
          fmt::format("{}{}: {}: {}\n", file, finding.line, finding.name, finding.manifestation);
    }
    jobs::ToolResult result =
        result_of(std::move(run), "solassay " + std::string(program_version()), "audit --all");
    result.attempt.seconds = llm::Seconds(std::chrono::steady_clock::now() - start).count();
    return result;
  }

  store::JobId put_audit(const Source& source, jobs::ToolResult result) {
    std::string places;
    for (const Claim& finding : result.review.findings) places += ranges_text(finding.places);
    const Digest key =
        digest_of({audit::kNative, source.code->hash(), result.attempt.body, places});
    const store::Job job = store::put_job(store_, key, std::nullopt, source.subject);
    if (job.outcome == Outcome::Pending) jobs::put_result(store_, job.id, std::move(result));
    return job.id;
  }

  store::JobId post(const std::string& tool, const Digest& key, const Source& source,
                    std::function<jobs::ToolResult()> work) {
    const store::Job job = store::put_job(store_, key, std::nullopt, source.subject);
    const bool retry = retry_failed_ && is_failure(job.outcome);
    if (retry) store::put_review(store_, job.id, {});
    if (retry || job.outcome == Outcome::Pending)
      sources_.to_run[tool].emplace(job.id, std::move(work));
    return job.id;
  }

  store::JobId slither_job(const Source& source, const std::string& name) {
    const Case& code = *source.code;
    const Slither& slither = programs_.slither.value();
    std::vector<Build> builds = builds_of(code, programs_.compilers.value(), name);
    std::vector<std::string> versions;
    versions.reserve(builds.size());
    for (const Build& build : builds) versions.push_back(build.compiler.version.text());
    const std::string solc = join(versions, ", ");
    const Digest key = digest_of({kSlither, slither.version(), solc,
                                  code.stands_alone ? *code.files.front().text : code.hash()});
    return post(std::string(kSlither), key, source,
                [&slither, &code, builds = std::move(builds), solc] {
                  return result_of(slither.review(code, builds), "slither " + slither.version(),
                                   "solc " + solc);
                });
  }

  // Empty if no one compiler suits the case. A command may need none.
  static fs::path solc_for(const Case& code, const review::proofs::Compilers& compilers) {
    try {
      const std::vector<Build> builds = code.language == Language::Solidity
                                            ? builds_of(code, compilers, "")
                                            : std::vector<Build>();
      return builds.size() == 1 ? builds.front().compiler.program : fs::path();
    } catch (const Error&) {
      return {};
    }
  }

  void add_jobs(Source& source, const std::string& name) {
    const Case& code = *source.code;
    source.subject = store_.put_text(subject_of(code));
    if (programs_.slither) source.slither_job = slither_job(source, name);
    for (const Tool& tool : study_.tools) {
      std::optional<store::JobId>& job =
          source.tool_jobs.emplace_back(tool.name == kSlither ? source.slither_job : std::nullopt);
      if (tool.command.empty()) continue;
      const CommandAuditor& command = programs_.commands.at(tool.name);
      job = post(tool.name, digest_of({command.identity(), code.hash()}), source,
                 [&command, &code, &tool, &compilers = programs_.compilers.value()] {
                   return result_of(command.review(code, solc_for(code, compilers)), tool.name, "");
                 });
    }
  }

  store::Store& store_;
  const Study& study_;
  const Suite& suite_;
  const Programs& programs_;
  bool retry_failed_;
  std::map<const Case*, Source> known_;  // With what all sources of that case share.
  Sources sources_;
};

}  // namespace

Programs::Programs(const Study& study) {
  if (study.needs_forge()) prover.emplace(study.prover());
  if (study.needs_slither()) slither.emplace(study.slither);
  for (const Tool& tool : study.tools) {
    if (!tool.command.empty()) commands.try_emplace(tool.name, tool);
  }
  if (slither || !commands.empty()) compilers.emplace(study.solc);
}

Sources prepare_sources(store::Store& store, const Study& study, const Suite& suite,
                        const Cases& cases, const Programs& programs, bool retry_failed,
                        const jobs::Observer& observer) {
  Preparer preparer(store, study, suite, programs, retry_failed);
  for (std::uint32_t i = 0; i < cases.pairs.size(); ++i) {
    const auto& [positive, negative] = cases.pairs[i];
    preparer.add(i, true, positive, negative);
    if (!negative.levels.empty()) preparer.add(i, false, negative, positive);
  }
  for (std::size_t tool = 0; tool < study.tools.size(); ++tool) {
    if (study.tools[tool].name == audit::kNative) preparer.audit_natively(tool, observer);
  }
  return preparer.take();
}

}  // namespace solassay::bench
