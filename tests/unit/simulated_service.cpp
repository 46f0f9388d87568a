#include "simulated_service.h"

#include <fmt/core.h>
#include <algorithm>

namespace solassay::test {
namespace {

class Recorder : public llm::Work {
 public:
  explicit Recorder(Outcomes& outcomes) : outcomes_(outcomes) {}

  llm::Input input(const llm::Task& task) override {
    return llm::Prompt{.user = fmt::format("task {}", task.id), .schema = "{}"};
  }
  void reserve(const llm::Task& /*task*/, double /*dollars*/) override {}
  void record(const llm::Attempt& attempt) override {
    outcomes_.recorded_cost += attempt.charge.dollars;
  }
  void settle(const llm::Task& task, const llm::Reply& reply) override {
    outcomes_.settled.emplace(task.id, reply.fault);
  }
  void commit(std::optional<llm::Seconds> /*time_left*/) override {}
  void notify(const std::string& /*line*/) override {}

 private:
  Outcomes& outcomes_;
};

}  // namespace

void SimulatedService::send(std::uint64_t ticket, llm::Request request) {
  llm::Response response = script_(request, *this);
  const llm::Seconds arrival = now_ + response.elapsed;
  due_.emplace(arrival, llm::Arrival{ticket, std::move(response)});
}

std::vector<llm::Arrival> SimulatedService::wait(llm::Seconds longest) {
  // Time always passes, or a wake that rounding puts just ahead would never come.
  now_ += longest + llm::Seconds(1e-6);
  if (!due_.empty()) now_ = std::min(now_, due_.begin()->first);
  std::vector<llm::Arrival> arrivals;
  while (!due_.empty() && due_.begin()->first <= now_) {
    arrivals.push_back(std::move(due_.extract(due_.begin()).mapped()));
  }
  return arrivals;
}

std::size_t SimulatedService::busy() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      due_, [](const auto& entry) { return entry.second.response.status == 200; }));
}

std::size_t Outcomes::answered() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      settled, [](const auto& entry) { return entry.second == llm::Fault::None; }));
}

Outcomes run_tasks(SimulatedService& service, const std::vector<llm::Model>& models,
                   std::size_t tasks, llm::Budget budget, llm::Policy policy) {
  std::vector<llm::Task> list;
  list.reserve(tasks);
  for (std::size_t i = 0; i < tasks; ++i) {
    list.push_back({.model = i % models.size(), .id = static_cast<std::int64_t>(i)});
  }
  Outcomes outcomes;
  Recorder recorder(outcomes);
  const StopFlag stop{false};
  outcomes.halts = llm::Scheduler{service, budget, policy, stop}.run(models, list, recorder);
  return outcomes;
}

llm::Model model_at(const std::string& provider, std::vector<std::string> urls) {
  llm::Model model{.id = provider + "/m", .name = "m", .provider = llm::Providers().at(provider)};
  model.provider.urls = std::move(urls);
  return model;
}

llm::Response completion(double seconds, std::int64_t input_tokens, std::int64_t output_tokens) {
  return {.status = 200,
          .body = fmt::format(R"({{"choices": [{{"finish_reason": "stop",
                                                 "message": {{"content": "an answer"}}}}],
                                  "usage": {{"prompt_tokens": {}, "completion_tokens": {}}}}})",
                              input_tokens, output_tokens),
          .elapsed = llm::Seconds(seconds)};
}

llm::Response failure(int status, double seconds) {
  return {.status = status,
          .body = R"({"error": {"message": "no"}})",
          .elapsed = llm::Seconds(seconds)};
}

}  // namespace solassay::test
