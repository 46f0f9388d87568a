#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <algorithm>
#include <atomic>
#include <span>

#include "base/system.h"

// ThreadSanitizer cannot see inside the system's oneTBB. So this file is built without it, and
// tells it of the only order that callers may rely on: each task follows the call and precedes its
// return.
#ifdef SOLASSAY_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>

extern "C" const char* __tsan_default_suppressions() { return "called_from_lib:libtbb.so\n"; }
#endif

namespace solassay {
namespace {

#ifdef SOLASSAY_THREAD_SANITIZER
void release(char* moment) { __tsan_release(moment); }
void acquire(char* moment) { __tsan_acquire(moment); }
#else
void release(const char* /*moment*/) {}
void acquire(const char* /*moment*/) {}
#endif

// Calls that function however the scope ends.
using OnExit = std::unique_ptr<char, decltype(&release)>;

}  // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  char forked = 0;
  char joined = 0;
  release(&forked);
  const OnExit after_all(&joined, acquire);
  // Tasks differ greatly in size. Each thread takes the next, so the last ones fill the gaps.
  std::atomic<std::size_t> next = 0;
  const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  tbb::parallel_for(
      tbb::blocked_range<std::size_t>(0, std::min(count, threads)),
      [&](const auto& /*thread*/) {
        acquire(&forked);
        prepare_heap();
        const OnExit after_these(&joined, release);
        try {
          for (std::size_t i = 0; (i = next++) < count;) work(i);
        } catch (...) {
          next = count;
          throw;
        }
      },
      tbb::simple_partitioner());
}

void parallel_invoke(std::initializer_list<std::function<void()>> jobs) {
  const std::span all(jobs);
  parallel_for(all.size(), [&](std::size_t i) { all[i](); });
}

void parallel_apart(std::size_t count, const std::function<void(std::size_t)>& work) {
  parallel_for(count, [&](std::size_t i) { tbb::this_task_arena::isolate([&] { work(i); }); });
}

std::shared_ptr<void> limit_threads(std::optional<std::size_t> most) {
  if (!most) return nullptr;
  return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, *most);
}

}  // namespace solassay
