#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace solassay {

// Hands out arrays that stay where they are, and frees them all at once.
template <class T>
class Arena {
 public:
  std::span<T> make(std::size_t count) {
    if (chunks_.empty() || chunks_.back().size() + count > chunks_.back().capacity())
      chunks_.emplace_back().reserve(std::max(count, kChunkBytes / sizeof(T)));
    std::vector<T>& chunk = chunks_.back();
    chunk.resize(chunk.size() + count);
    return std::span(chunk).last(count);
  }

 private:
  // Chunks of one size let the next arena reuse these pages, and a fresh page costs a fault.
  static constexpr std::size_t kChunkBytes = 8192;

  std::vector<std::vector<T>> chunks_;
};

// An array of items that never change. It grows by copying them and keeping the old array, so
// references stay valid and an item is still found in one step. With an atomic `Pointer`, threads
// may read it while one appends.
template <class T, class Pointer = const T*>
class AppendOnly {
 public:
  explicit AppendOnly(std::size_t expected) {
    items_.reserve(std::max<std::size_t>(expected, 1));
    first_ = items_.data();
  }
  AppendOnly(const AppendOnly&) = delete;
  AppendOnly& operator=(const AppendOnly&) = delete;
  ~AppendOnly() = default;

  const T& operator[](std::size_t position) const {
    return static_cast<const T*>(first_)[position];
  }
  [[nodiscard]] std::size_t size() const { return items_.size(); }

  void push_back(const T& item) {
    if (items_.size() == items_.capacity()) grow();
    items_.push_back(item);
  }

 private:
  void grow() {
    std::vector<T> larger;
    larger.reserve(2 * items_.size());
    larger.assign(items_.begin(), items_.end());
    outgrown_.push_back(std::exchange(items_, std::move(larger)));
    first_ = items_.data();
  }

  Pointer first_ = nullptr;
  std::vector<T> items_;
  std::vector<std::vector<T>> outgrown_;
};

}  // namespace solassay
