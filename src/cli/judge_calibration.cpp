#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "bench/judge.h"
#include "bench/report/calibration.h"
#include "cli/commands.h"
#include "cli/finding_lines.h"
#include "jobs/preflight.h"

namespace solassay::cli {
namespace {

constexpr const char* kExampleShape =
    R"(write one object a line, like {"description": "...", "finding": "...", "same": true})";

bool label_of(const JsonLines& input, std::size_t index) {
  const Json* same = field_of(input.objects[index], "same");
  const std::string word =
      same == nullptr ? "" : lower(same->is_string() ? string_of(*same) : to_text(*same));
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  throw Error(input.places[index], "`same` is not true or false", kExampleShape);
}

}  // namespace

Exit run_judge_calibration(ClassifyOptions options, Console& console) {
  const bench::report::Format format = bench::report::kFormats.parse(options.format);
  bench::report::require_table_or_json(format);
  options.flags.calls = bench::Flags::Calls::Judge;
  const bench::Study study = bench::read_study(options.flags);
  const jobs::Candidate& candidate = study.judge.value();
  const llm::Model& model = candidate.model;
  jobs::check_price(study.max_cost, model);
  const JsonLines input(options.findings, kExampleShape);
  if (input.objects.empty()) throw Error({options.findings}, "there is no example", kExampleShape);
  for (std::size_t i = 0; i < input.objects.size(); ++i) {
    label_of(input, i);
    if (trim(input.text(i, "description")).empty() || trim(input.text(i, "finding")).empty())
      throw Error(input.places[i], "the example lacks a `description` or a `finding`",
                  kExampleShape);
  }

  // Outside a run, the judge's replies are kept in the cache folder.
  store::Store cache(cache_folder() / "judgements", store::Store::Mode::Write);
  const jobs::Observer observer = console.observe();
  jobs::check_model(cache, candidate, observer, jobs::NewWeights::Accept);
  bench::Judge judge(cache, study);
  judge.take_over();
  std::vector<store::JudgementId> ids;
  ids.reserve(input.objects.size());
  for (std::size_t i = 0; i < input.objects.size(); ++i)
    ids.push_back(judge.add(input.text(i, "description"), input.text(i, "finding")));
  const auto transport = llm::make_transport();
  llm::Budget budget(study.max_cost);
  const std::vector<llm::Halt> halts =
      judge.rule({*transport, budget, study.policy, observer.stop}, observer);
  console.clear_progress();

  std::map<store::JudgementId, std::optional<bool>> rulings;
  store::each_judgement(cache, [&](const store::Judgement& one, const std::string& /*description*/,
                                   const std::string& /*finding*/) { rulings[one.id] = one.same; });
  std::vector<bench::report::JudgedExample> examples;
  examples.reserve(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i)
    examples.push_back({input.places[i].line, label_of(input, i), rulings[ids[i]]});
  print(bench::report::render(examples, model.id, format));
  for (const llm::Halt& halt : halts)
    console.complain(fmt::format("{}: {}", halt.who, halt.problem),
                     "the same command again resumes");
  return halts.empty() ? Exit::Done : Exit::Incomplete;
}

}  // namespace solassay::cli
