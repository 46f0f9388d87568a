#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

namespace solassay {

// An index into one kind of table, or none. Mixing two kinds does not compile.
template <class Tag>
struct Id {
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t index = kNone;

  static constexpr Id at(std::size_t position) { return {static_cast<std::uint32_t>(position)}; }
  constexpr explicit operator bool() const { return index != kNone; }
  friend auto operator<=>(Id, Id) = default;
};

// Where an id's item is in an array that starts with the item for none. It spares a test.
template <class Tag>
constexpr std::size_t slot_after_none(Id<Tag> id) {
  return static_cast<std::uint32_t>(id.index + 1);
}

// Two 32-bit keys as one.
constexpr std::uint64_t pair_key(std::uint32_t high, std::uint32_t low) {
  return (std::uint64_t{high} << 32U) | low;
}

template <class I, class T, class Items = std::vector<T>>
class Table {
 public:
  Table() = default;
  explicit Table(std::size_t size, const T& value = {}) : items_(size, value) {}
  explicit Table(Items items) : items_(std::move(items)) {}

  // Invalidates references; keep the id instead.
  I add(T item) {
    items_.push_back(std::move(item));
    return I::at(items_.size() - 1);
  }
  void append(const Table& more) { items_.insert(items_.end(), more.begin(), more.end()); }
  void reserve(std::size_t size) { items_.reserve(size); }
  void resize(std::size_t size) { items_.resize(size); }

  decltype(auto) operator[](I id) const { return items_[id.index]; }
  decltype(auto) operator[](I id) { return items_[id.index]; }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }
  [[nodiscard]] auto begin() { return items_.begin(); }
  [[nodiscard]] auto end() { return items_.end(); }

  // For `for (const I id : table.ids())`.
  class Ids {
   public:
    struct Cursor {
      I id;
      I operator*() const { return id; }
      void operator++() { ++id.index; }
      friend bool operator==(Cursor, Cursor) = default;
    };
    explicit Ids(std::size_t size) : size_(size) {}
    [[nodiscard]] Cursor begin() const { return {I::at(0)}; }
    [[nodiscard]] Cursor end() const { return {I::at(size_)}; }

   private:
    std::size_t size_;
  };
  [[nodiscard]] Ids ids() const { return Ids(items_.size()); }

 private:
  Items items_;
};

}  // namespace solassay

// NOLINTBEGIN(bugprone-std-namespace-modification): a specialisation for a type of ours is allowed.
template <class Tag>
struct std::hash<solassay::Id<Tag>> {
  std::size_t operator()(solassay::Id<Tag> id) const noexcept { return id.index; }
};
// NOLINTEND(bugprone-std-namespace-modification)
