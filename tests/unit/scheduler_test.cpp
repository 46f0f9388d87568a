#include <gtest/gtest.h>
#include <random>

#include "base/text.h"
#include "simulated_service.h"

namespace solassay::test {
namespace {

using llm::Seconds;

llm::Model hosted() { return model_at("openai", {"http://127.0.0.1/a"}); }
llm::Model replicated() {
  return model_at("llama.cpp", {"http://127.0.0.1/one", "http://127.0.0.1/two"});
}

TEST(Scheduler, FindsALimitThatIsNotDisclosed) {
  for (const std::size_t limit : {1U, 4U, 13U, 32U}) {
    std::mt19937 random(limit);
    double work = 0;
    SimulatedService service([&](const auto&, const SimulatedService& self) {
      if (self.busy() >= limit) return failure(429);
      const double seconds = std::uniform_real_distribution(1.0, 3.0)(random);
      work += seconds;
      return completion(seconds);
    });
    EXPECT_EQ(run_tasks(service, {hosted()}, limit * 100).answered(), limit * 100);
    EXPECT_LT(service.now().count(), 1.15 * work / static_cast<double>(limit)) << limit;
  }
}

TEST(Scheduler, RecoversWhenALimitIsLifted) {
  std::size_t busiest = 0;
  SimulatedService service([&](const auto&, const SimulatedService& self) {
    if (self.now() < Seconds(30) && self.busy() >= 2) return failure(429);
    busiest = std::max(busiest, self.busy() + 1);
    return completion(1);
  });
  run_tasks(service, {hosted()}, 2000);
  EXPECT_EQ(busiest, hosted().provider.concurrency);
}

TEST(Scheduler, BacksOffFromAServerThatQueuesInsteadOfRefusing) {
  // Eight calls at once take a second each, and more take longer in proportion.
  Seconds total{0};
  SimulatedService service([&](const auto&, const SimulatedService& self) {
    llm::Response reply = completion(std::max(1.0, static_cast<double>(self.busy() + 1) / 8));
    total += reply.elapsed;
    return reply;
  });
  run_tasks(service, {hosted()}, 1000);
  EXPECT_LT(total.count() / 1000, 4) << "at the provider's 64 calls, each takes 8 s";
  EXPECT_LT(service.now().count(), 1.1 * 1000 / 8);
}

TEST(Scheduler, SendsNothingDuringRetryAfter) {
  std::vector<Seconds> sent;
  SimulatedService service([&](const auto&, const SimulatedService& self) {
    sent.push_back(self.now());
    if (self.now() > Seconds(0)) return completion(1);
    llm::Response refusal = failure(429);
    refusal.retry_after = Seconds(45);
    return refusal;
  });
  EXPECT_EQ(run_tasks(service, {hosted()}, 10).answered(), 10U);
  for (const Seconds moment : sent) EXPECT_TRUE(moment == Seconds(0) || moment >= Seconds(45));
}

TEST(Scheduler, RunsLanesAtOnce) {
  SimulatedService service([](const auto&, const auto&) { return completion(1); });
  run_tasks(service, {hosted(), model_at("mistral", {"http://127.0.0.1/b"})}, 20, llm::Budget(),
            {.concurrency = 1});
  EXPECT_NEAR(service.now().count(), 10, 0.01);
}

TEST(Scheduler, SpentCreditStopsOneLaneAndSettlesNoneOfItsTasks) {
  SimulatedService service([](const llm::Request& request, const auto&) {
    return contains(request.url, "/a/") ? failure(402) : completion(1);
  });
  const Outcomes outcomes =
      run_tasks(service, {hosted(), model_at("mistral", {"http://127.0.0.1/b"})}, 40);
  EXPECT_EQ(outcomes.settled.size(), 20U);
  EXPECT_EQ(outcomes.answered(), 20U);
  ASSERT_EQ(outcomes.halts.size(), 1U);
  EXPECT_EQ(outcomes.halts[0].who, "openai");
  EXPECT_EQ(outcomes.halts[0].tasks_left, 20U);
}

TEST(Scheduler, AnOutageFailsNoTask) {
  SimulatedService service([](const auto&, const auto&) { return failure(500); });
  const Outcomes outcomes = run_tasks(service, {hosted()}, 500);
  EXPECT_TRUE(outcomes.settled.empty());
  ASSERT_EQ(outcomes.halts.size(), 1U);
  EXPECT_EQ(outcomes.halts[0].tasks_left, 500U);
}

TEST(Scheduler, OneTaskThatAlwaysFailsUsesItsTriesAndNoMore) {
  int tries = 0;
  SimulatedService service([&](const llm::Request& request, const auto&) {
    if (!contains(request.body, "task 3")) return completion(1);
    ++tries;
    return failure(500);
  });
  const Outcomes outcomes = run_tasks(service, {hosted()}, 10, llm::Budget(), {.tries = 5});
  EXPECT_EQ(tries, 5);
  EXPECT_EQ(outcomes.answered(), 9U);
  EXPECT_EQ(outcomes.settled.find(3)->second, llm::Fault::Transient);
}

TEST(Replicas, TheFasterOneGetsMoreCalls) {
  int fast = 0;
  SimulatedService service([&](const llm::Request& request, const auto&) {
    const bool first = contains(request.url, "one");
    fast += first ? 1 : 0;
    return completion(first ? 1 : 4);
  });
  run_tasks(service, {replicated()}, 500);
  EXPECT_NEAR(fast, 400, 25);
}

TEST(Replicas, OneThatBecomesSlowLeavesTheOtherBusy) {
  SimulatedService service([&](const llm::Request& request, const SimulatedService& self) {
    return completion(contains(request.url, "two") && self.now() > Seconds(30) ? 200 : 1);
  });
  run_tasks(service, {replicated()}, 2000, llm::Budget(), {.concurrency = 2});
  EXPECT_LT(service.now().count(), 2000 + 200);
}

TEST(Replicas, ADeadOneIsLeftAndTriedAgain) {
  int while_dead = 0;
  int afterwards = 0;
  SimulatedService service([&](const llm::Request& request, const SimulatedService& self) {
    if (contains(request.url, "one")) return completion(1);
    if (self.now() > Seconds(60)) {
      ++afterwards;
      return completion(1);
    }
    ++while_dead;
    return llm::Response{.delivery = llm::Delivery::NotSent, .elapsed = Seconds(0.001)};
  });
  EXPECT_EQ(run_tasks(service, {replicated()}, 1000, llm::Budget(), {.tries = 1}).answered(),
            1000U);
  EXPECT_LT(while_dead, 25);
  EXPECT_GT(afterwards, 200);
}

}  // namespace
}  // namespace solassay::test
