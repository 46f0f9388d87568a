#pragma once

#include <cstddef>
#include <exception>

namespace solassay::sema {

// Bounds work that bad input could make grow faster than its size. It counts steps and not time,
// so that results are the same on every machine.
class Steps {
 public:
  struct Exhausted : std::exception {};

  explicit Steps(std::size_t allowed = 0) : left_(allowed) {}

  void take(std::size_t count = 1) {
    if (count > left_) throw Exhausted();
    left_ -= count;
  }

 private:
  std::size_t left_;
};

// Bounds recursion that follows references, and so is not bounded by the depth of the tree.
class Depth {
 public:
  Depth(std::size_t& counter, std::size_t most) : counter_(counter) {
    if (counter >= most) throw Steps::Exhausted();
    ++counter;
  }
  ~Depth() { --counter_; }
  Depth(const Depth&) = delete;
  Depth& operator=(const Depth&) = delete;

 private:
  std::size_t& counter_;
};

}  // namespace solassay::sema
