#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "llm/scheduler.h"

// The scheduler's two sides, in memory and on a clock that jumps.
namespace solassay::test {

class SimulatedService : public llm::Transport {
 public:
  // The response arrives after its own `elapsed`.
  using Script = std::function<llm::Response(const llm::Request&, const SimulatedService&)>;

  explicit SimulatedService(Script script) : script_(std::move(script)) {}

  [[nodiscard]] llm::Seconds now() const override { return now_; }
  void send(std::uint64_t ticket, llm::Request request) override;
  std::vector<llm::Arrival> wait(llm::Seconds longest) override;

  // The calls that it has accepted and not yet answered.
  [[nodiscard]] std::size_t busy() const;

 private:
  Script script_;
  llm::Seconds now_{0};
  std::multimap<llm::Seconds, llm::Arrival> due_;
};

struct Outcomes {
  std::multimap<std::int64_t, llm::Fault> settled;  // By task.
  std::vector<llm::Halt> halts;
  double recorded_cost = 0;

  [[nodiscard]] std::size_t answered() const;
};

// Task N goes to model N modulo their number.
Outcomes run_tasks(SimulatedService& service, const std::vector<llm::Model>& models,
                   std::size_t tasks, llm::Budget budget = llm::Budget(), llm::Policy policy = {});

llm::Model model_at(const std::string& provider, std::vector<std::string> urls);

llm::Response completion(double seconds, std::int64_t input_tokens = 100,
                         std::int64_t output_tokens = 10);
llm::Response failure(int status, double seconds = 0.01);

}  // namespace solassay::test
