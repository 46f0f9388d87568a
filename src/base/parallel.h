#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

namespace solassay {

// Calls `work` with each index below `count`, on all cores. An exception stops it and is thrown on.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

// While the result lives, no more threads than that are used. None sets no limit.
[[nodiscard]] std::shared_ptr<void> limit_threads(std::optional<std::size_t> most);

}  // namespace solassay
