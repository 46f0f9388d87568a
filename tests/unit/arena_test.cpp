#include "base/arena.h"

#include <algorithm>
#include <string>

#include "property.h"

namespace solassay {
namespace {

RC_GTEST_PROP(Arena, ArraysStartBlankAndKeepTheirContents, ()) {
  Arena<std::size_t> arena;
  std::vector<std::span<std::size_t>> arrays;
  for (std::size_t i = 1; i <= 20; ++i) {
    // Some are empty, and some are longer than a chunk.
    const std::size_t size = test::pick<std::size_t>(0, 4) * test::pick<std::size_t>(0, 500);
    arrays.push_back(arena.make(size));
    RC_ASSERT(std::cmp_equal(std::ranges::count(arrays.back(), 0), size));
    std::ranges::fill(arrays.back(), i);
  }
  for (std::size_t i = 0; i < arrays.size(); ++i)
    RC_ASSERT(std::ranges::count(arrays[i], i + 1) == std::ssize(arrays[i]));
}

TEST(AppendOnly, ReferencesOutliveGrowth) {
  AppendOnly<std::string> items(0);
  std::vector<const std::string*> early;
  for (std::size_t i = 0; i < 1000; ++i) {
    items.push_back(std::to_string(i));
    early.push_back(&items[i]);
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    EXPECT_EQ(*early[i], std::to_string(i));
    EXPECT_EQ(items[i], std::to_string(i));
  }
}

}  // namespace
}  // namespace solassay
