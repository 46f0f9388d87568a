#include <algorithm>
#include <cmath>
#include <random>

#include "property.h"
#include "simulated_service.h"

namespace solassay::test {
namespace {

// Bills each call anything up to its limits, also when the reply is then lost.
struct Biller {
  const std::vector<llm::Model>& models;
  std::mt19937 random;
  int lost_percent = 0;
  double billed = 0;

  std::int64_t up_to(std::int64_t most) {
    const bool extreme = random() % 2 == 0;
    return extreme ? most : std::uniform_int_distribution<std::int64_t>(0, most)(random);
  }

  llm::Response operator()(const llm::Request& request, const SimulatedService& /*service*/) {
    if (random() % 10 == 0) return failure(random() % 2 == 0 ? 429 : 500);
    const auto model = std::ranges::find_if(
        models, [&](const llm::Model& m) { return request.url.starts_with(m.provider.urls[0]); });
    const std::int64_t input = up_to(static_cast<std::int64_t>(request.body.size()));
    const std::int64_t output = up_to(model->max_tokens + model->provider.uncapped_reasoning);
    billed += model->price.value_or(llm::Price{})
                  .of(static_cast<double>(input), static_cast<double>(output));
    const double seconds = std::uniform_real_distribution(0.1, 3.0)(random);
    if (std::uniform_int_distribution(0, 99)(random) >= lost_percent) {
      return completion(seconds, input, output);
    }
    if (random() % 3 == 0) return failure(504, seconds);
    return {.delivery = random() % 2 == 0 ? llm::Delivery::Broken : llm::Delivery::TimedOut,
            .elapsed = llm::Seconds(seconds)};
  }
};

std::vector<llm::Model> priced_models() {
  std::vector<llm::Model> models;
  for (const std::string provider : {"openai", "mistral", "xai"}) {
    llm::Model model = model_at(provider, {"http://127.0.0.1/" + provider});
    model.price = llm::Price{pick(0, 200) / 10.0, pick(1, 200) / 10.0};
    model.max_tokens = pick(1, 8000);
    models.push_back(std::move(model));
  }
  return models;
}

RC_GTEST_PROP(CostCap, SpendingNeverPassesIt, ()) {
  const std::vector<llm::Model> models = priced_models();
  const auto tasks = pick<std::size_t>(1, 120);
  const double cap = pick(0, 100) * std::pow(10.0, pick(-3, 0));
  const double spent_before = cap * pick(0, 9) / 10;
  Biller biller{models, std::mt19937(pick(0U, 1000U)), pick(0, 60)};
  SimulatedService service(std::ref(biller));

  const Outcomes outcomes = run_tasks(service, models, tasks, llm::Budget(cap, spent_before),
                                      {.concurrency = pick<std::size_t>(1, 64)});

  RC_CLASSIFY(!outcomes.halts.empty(), "the cap was reached");
  RC_ASSERT(spent_before + biller.billed <= cap + 1e-9);
  // A resumed run starts from what was recorded, so that must not be less than the bill.
  RC_ASSERT(outcomes.recorded_cost >= biller.billed - 1e-9);
  std::size_t left = 0;
  for (const llm::Halt& halt : outcomes.halts) left += halt.tasks_left;
  RC_ASSERT(outcomes.settled.size() + left == tasks);
}

TEST(CostCap, IsUsedUpToTheLastCallThatFits) {
  llm::Model model = model_at("openai", {"http://127.0.0.1"});
  model.price = llm::Price{.output = 1000};
  model.max_tokens = 100;
  SimulatedService service([](const auto&, const auto&) { return completion(1, 0, 10); });

  // A call may cost $0.10 and does cost $0.01.
  const Outcomes outcomes = run_tasks(service, {model}, 200, llm::Budget(1.005));

  EXPECT_EQ(outcomes.answered(), 91U);
  ASSERT_EQ(outcomes.halts.size(), 1U);
  EXPECT_EQ(outcomes.halts[0].cause, llm::Halt::Cause::Cap);
}

}  // namespace
}  // namespace solassay::test
