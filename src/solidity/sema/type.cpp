#include "solidity/sema/type.h"

#include <tbb/spin_mutex.h>
#include <algorithm>
#include <charconv>
#include <mutex>

#include "base/containers.h"
#include "base/limits.h"

namespace solassay::sema {
namespace {

using enum TypeKind;

constexpr std::size_t mix(std::size_t seed, std::size_t value) {
  return (seed ^ value ^ (seed >> 29U)) * 0x9E3779B97F4A7C15U;
}

std::uint16_t number_or(std::string_view digits, std::uint16_t absent) {
  std::from_chars(digits.begin(), digits.end(), absent);
  return absent;
}

// The names of the types up to `bytes32` follow them, in the same order.
constexpr std::uint32_t kElementaryTypes = Types::fixed_bytes(32).index + 1;

struct TypeHash {
  std::size_t operator()(const Type& type) const {
    std::size_t seed =
        static_cast<std::size_t>(type.kind) | (static_cast<std::size_t>(type.location) << 8U) |
        (static_cast<std::size_t>(type.builtin) << 16U) | (std::size_t{type.bits} << 24U);
    seed = mix(seed, pair_key(type.declaration.index, type.inner.index));
    return mix(mix(seed, pair_key(type.key.index, type.number.index)), type.index);
  }
};

struct Components {
  std::span<const TypeId> ids;

  friend bool operator==(Components a, Components b) { return std::ranges::equal(a.ids, b.ids); }
};

struct ComponentsHash {
  std::size_t operator()(Components list) const {
    std::size_t seed = list.ids.size();
    for (const TypeId id : list.ids) seed = mix(seed, id.index);
    return seed;
  }
};

// Finds the id of a key, for several threads.
template <class Key, class I, class Hash = std::hash<Key>>
class Interner {
 public:
  // If the key is new, `add` stores it under the lock, and gives the key to keep and its id.
  template <class Add>
  I find(const Key& key, Add add) {
    if (const auto found = settled_.find(key); found != settled_.end()) return found->second;
    const std::scoped_lock lock(mutex_);
    if (const auto found = recent_.find(key); found != recent_.end()) return found->second;
    return recent_.insert(add()).first->second;
  }
  void reserve(std::size_t count) { recent_.reserve(count); }
  void settle() { std::swap(settled_, recent_); }

 private:
  boost::unordered_flat_map<Key, I, Hash> settled_;
  // On a cache line of their own, so that a writer does not slow those who read the settled ones.
  alignas(64) tbb::spin_mutex mutex_;
  boost::unordered_flat_map<Key, I, Hash> recent_;
};

}  // namespace

struct Types::Ids {
  Interner<Type, TypeId, TypeHash> types;
  Interner<Number, NumberId> numbers;
  Interner<Components, TypeId, ComponentsHash> tuples;
  Interner<std::string, TypeId> literals;
  std::vector<std::uint16_t> depths;  // By type, and under the lock of `types`.
};

Types::~Types() = default;

Types::Types(std::size_t expected)
    : types_(expected + (expected / 2)),
      numbers_(expected / 8),
      lists_(expected / 4),
      texts_(expected / 32),
      ids_(std::make_unique<Ids>()) {
  ids_->types.reserve(expected);
  ids_->tuples.reserve(expected / 8);
  intern(Number(0));
  intern(Number(1));
  intern(Type{});
  intern({.kind = Bool});
  intern({.kind = Address, .bits = 160});
  intern({.kind = Address, .mutability = Mutability::Payable, .bits = 160});
  intern({.kind = Bytes, .location = DataLocation::Memory});
  intern({.kind = String, .location = DataLocation::Memory});
  intern({.kind = Bytes, .location = DataLocation::Calldata});
  tuple({});
  for (const Type sized : {Type{.kind = Integer}, Type{.kind = Integer, .is_signed = true},
                           Type{.kind = FixedBytes}}) {
    Type type = sized;
    for (type.bits = 8; type.bits <= 256; type.bits += 8) intern(type);
  }
  static_assert(integer(256, false) == kWord);
  for (TypeId id{0}; id.index < kElementaryTypes; ++id.index)
    intern({.kind = TypeName, .inner = id});
}

void Types::settle() {
  ids_->types.settle();
  ids_->numbers.settle();
  ids_->tuples.settle();
  ids_->literals.settle();
}

void Types::close() { ids_.reset(); }

TypeId Types::intern(const Type& type) {
  return ids_->types.find(type, [&] {
    std::uint16_t depth = 0;
    const auto holds = [&](TypeId part) {
      depth = std::max(depth, ids_->depths[part ? part.index : 0]);
    };
    if (type.inner) holds(type.inner);
    if (type.key) holds(type.key);
    if (type.is(Tuple)) std::ranges::for_each(lists_[type.index], holds);
    if (depth > limits::kNesting) return std::pair(type, kUnknown);
    types_.push_back(type);
    ids_->depths.push_back(++depth);
    return std::pair(type, TypeId::at(types_.size() - 1));
  });
}

NumberId Types::intern(const Number& number) {
  return ids_->numbers.find(number, [&] {
    numbers_.push_back(number);
    return std::pair(number, NumberId::at(numbers_.size() - 1));
  });
}

TypeId Types::elementary(std::string_view name) {
  if (name == "uint256") return kWord;
  if (name == "bool") return kBool;
  if (name == "address") return kAddress;
  if (name == "payable") return kPayable;
  if (name == "string") return kString;
  if (name == "bytes") return kBytes;
  if (name == "byte") return fixed_bytes(1);
  if (name.starts_with("bytes")) return fixed_bytes(number_or(name.substr(5), 32));
  const bool is_signed = !name.starts_with('u');
  if (!is_signed) name.remove_prefix(1);
  if (name.starts_with("int")) return integer(number_or(name.substr(3), 256), is_signed);
  const Number decimals(number_or(name.substr(name.rfind('x') + 1), 18));
  return intern({.kind = FixedPoint,
                 .is_signed = is_signed,
                 .bits = number_or(name.substr(5), 128),
                 .number = intern(decimals)});
}

TypeId Types::tuple(std::span<const TypeId> components) {
  return ids_->tuples.find({components}, [&] {
    const std::span<TypeId> kept = components_.make(components.size());
    std::ranges::copy(components, kept.begin());
    const auto index = static_cast<std::uint32_t>(lists_.size());
    lists_.push_back(kept);
    return std::pair(Components{kept}, intern({.kind = Tuple, .index = index}));
  });
}

TypeId Types::string_literal(const std::string& text) {
  return ids_->literals.find(text, [&] {
    const auto index = static_cast<std::uint32_t>(texts_.size());
    texts_.push_back(text);
    return std::pair(text, intern({.kind = StringLiteral, .index = index}));
  });
}

TypeId Types::type_name(TypeId named) {
  if ((*this)[named].is(Unknown)) return kUnknown;
  return named.index < kElementaryTypes ? TypeId{kElementaryTypes + named.index}
                                        : intern({.kind = TypeName, .inner = named});
}

TypeId Types::array(TypeId element, NumberId length, DataLocation location) {
  return intern({.kind = Array,
                 .location = location,
                 .is_pointer = location == DataLocation::Storage,
                 .inner = located(element, location, false),
                 .number = length});
}

TypeId Types::located(TypeId id, DataLocation location, bool is_pointer) {
  const Type& given = (*this)[id];
  if (!given.is_reference() || given.is(Mapping) || given.is(Slice)) return id;
  Type type = given;
  if (type.is(Array) && type.location != location)
    type.inner = located(type.inner, location, false);
  type.location = location;
  type.is_pointer = is_pointer && type.in_storage();
  return type == given ? id : intern(type);
}

TypeId Types::mobile(TypeId id) {
  Type type = (*this)[id];
  switch (type.kind) {
    case Rational: {
      const Number& value = (*this)[type.number];
      if (!value.is_integer()) return elementary(value.sign() < 0 ? "fixed" : "ufixed");
      std::size_t bits = 8;
      while (bits < 256 && !value.fits(bits, value.sign() < 0)) bits += 8;
      return integer(bits, value.sign() < 0);
    }
    case StringLiteral:
      return kString;
    case Slice:
      return type.inner;
    case Function:
      if (type.calling > Calling::External || type.is_bound) return id;
      type.declaration = {};
      return intern(type);
    case Tuple: {
      SmallVector<TypeId> parts(lists_[type.index].begin(), lists_[type.index].end());
      for (TypeId& part : parts) part = part ? mobile(part) : part;
      return tuple(parts);
    }
    default:
      return type.in_storage() ? located(id, DataLocation::Storage) : id;
  }
}

}  // namespace solassay::sema
