#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstddef>
#include <functional>

#include "base/id.h"

// For the front end and the analyses, which make hundreds of thousands of short lists and small
// maps in one audit. Unlike the standard ones, these move their items when they grow or are moved.
namespace solassay {

// It allocates only past `Inline` items.
template <class T, std::size_t Inline = 8>
using SmallVector = boost::container::small_vector<T, Inline>;
template <class I, class T, std::size_t Inline>
using SmallTable = Table<I, T, SmallVector<T, Inline>>;

template <class T, std::size_t Inline, class Test>
std::size_t erase_if(SmallVector<T, Inline>& items, Test test) {
  const std::size_t before = items.size();
  items.erase(std::remove_if(items.begin(), items.end(), test), items.end());
  return before - items.size();
}

template <class Key, class Value>
using FlatMap = boost::unordered_flat_map<Key, Value, std::hash<Key>>;
template <class Key>
using FlatSet = boost::unordered_flat_set<Key, std::hash<Key>>;

}  // namespace solassay
