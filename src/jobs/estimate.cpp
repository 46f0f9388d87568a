#include "jobs/estimate.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <thread>

#include "store/summaries.h"

namespace solassay::jobs {
namespace {

// For a model that has not answered in this store yet. The time is near the study's mean.
constexpr double kBytesPerToken = 3.5;
constexpr double kReplyTokens = 1000;
constexpr double kReplySeconds = 20;
constexpr double kToolSeconds = 2;
// Services differ in how many calls they take at once, and do not say.
constexpr std::size_t kHostedConcurrency = 8;

Forecast forecast(const llm::Model& model, const Workload& work, store::CallHistory past,
                  const llm::Policy& policy) {
  const bool measured = past.calls > 0;
  if (!measured) {
    past = {.calls = 1,
            .prompt_bytes = kBytesPerToken,
            .input_tokens = 1,
            .output_tokens = std::min(kReplyTokens, static_cast<double>(model.max_tokens)),
            .seconds = kReplySeconds};
  }
  const auto calls = static_cast<double>(work.calls);
  const llm::Provider& provider = model.provider;
  const std::size_t at_once =
      policy.concurrency.value_or(std::min(provider.concurrency, kHostedConcurrency) *
                                  std::max<std::size_t>(1, provider.urls.size()));
  Forecast forecast{.auditor = model.id,
                    .calls = work.calls,
                    .input_tokens = static_cast<double>(work.prompt_bytes) * past.input_tokens /
                                    past.prompt_bytes,
                    .output_tokens = calls * past.output_tokens / past.calls,
                    .seconds = calls * past.seconds / past.calls / static_cast<double>(at_once),
                    .measured = measured};
  if (const auto price = work.calls == 0 ? llm::Price{} : model.billed_at()) {
    forecast.cost = price->of(forecast.input_tokens, forecast.output_tokens);
    forecast.worst_cost = price->of(forecast.input_tokens, calls * model.most_output_tokens());
  }
  return forecast;
}

void add(Forecast& total, const Forecast& part) {
  const auto sum = [](std::optional<double> a, std::optional<double> b) {
    return a && b ? std::optional(*a + *b) : std::nullopt;
  };
  total.calls += part.calls;
  total.input_tokens += part.input_tokens;
  total.output_tokens += part.output_tokens;
  total.cost = sum(total.cost, part.cost);
  total.worst_cost = sum(total.worst_cost, part.worst_cost);
  total.measured = total.measured && (part.measured || part.calls == 0);
}

}  // namespace

Estimate estimate(store::Store& store, const Todo& todo, const Outlook& outlook) {
  Estimate estimate{.total = {.auditor = "total", .cost = 0, .worst_cost = 0, .measured = true},
                    .spent = store::settle_spending(store)};
  std::map<std::pair<std::string, std::vector<std::string>>, double> lanes;
  for (std::size_t i = 0; i < outlook.models.size(); ++i) {
    const llm::Model& model = outlook.models[i].model;
    const Forecast& part = estimate.auditors.emplace_back(
        forecast(model, todo.workloads[i], store::history_of(store, todo.workloads[i].ended),
                 outlook.policy));
    add(estimate.total, part);
    double& lane = lanes[{model.provider.name, model.provider.urls}];
    lane += part.seconds;
    estimate.total.seconds = std::max(estimate.total.seconds, lane);
  }
  for (const auto& [tool, runs] : outlook.tool_runs) {
    const double seconds = static_cast<double>(runs) * kToolSeconds /
                           std::max(1U, std::thread::hardware_concurrency());
    estimate.auditors.push_back(
        {.auditor = tool, .calls = runs, .cost = 0, .worst_cost = 0, .seconds = seconds});
    estimate.total.seconds += seconds;
  }
  estimate.assumptions = fmt::format(
      "Files with one prompt share a call, and retries are not counted. Until a model has answered "
      "in this store, a token is taken as {} bytes, and a reply as {} tokens and {} s. A hosted "
      "service is taken to allow {} calls at once. The total leaves out the tools' runs but for "
      "their time, the embedder and the judge.",
      kBytesPerToken, kReplyTokens, kReplySeconds,
      outlook.policy.concurrency.value_or(kHostedConcurrency));
  if (outlook.has_stages) {
    estimate.assumptions +=
        " Until a part has been reviewed, two of its findings are taken to reach each later stage, "
        "and a model with tools to use them once in each stage. "
        "Repairs of tests and Forge's time are left out.";
  }
  return estimate;
}

}  // namespace solassay::jobs
