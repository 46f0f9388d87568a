#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>

namespace solassay {

// Calls `work` with each index below `count`, on all cores. An exception stops it and is thrown on.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);
// The same for different jobs. The longest should come first.
void parallel_invoke(std::initializer_list<std::function<void()>> jobs);
// As `parallel_for`, for long tasks that are parallel themselves. A thread that waits within one
// starts no other, so each can be timed, and few are in memory at once.
void parallel_apart(std::size_t count, const std::function<void(std::size_t)>& work);

// While the result lives, no more threads than that are used. None sets no limit.
[[nodiscard]] std::shared_ptr<void> limit_threads(std::optional<std::size_t> most);

}  // namespace solassay
