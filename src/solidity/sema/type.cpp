#include "solidity/sema/type.h"

#include <algorithm>
#include <charconv>

#include <boost/unordered/unordered_flat_map.hpp>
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

}  // namespace

struct Types::Ids {
  struct Hash {
    std::size_t operator()(const Type& type) const {
      std::size_t seed =
          static_cast<std::size_t>(type.kind) | (static_cast<std::size_t>(type.location) << 8U) |
          (static_cast<std::size_t>(type.builtin) << 16U) | (std::size_t{type.bits} << 24U);
      seed = mix(seed, pair_key(type.declaration.index, type.inner.index));
      return mix(mix(seed, pair_key(type.key.index, type.number.index)), type.index);
    }

    std::size_t operator()(const std::vector<TypeId>& list) const {
      std::size_t seed = list.size();
      for (const TypeId id : list) seed = mix(seed, id.index);
      return seed;
    }
  };

  boost::unordered_flat_map<Type, TypeId, Hash> types;
  boost::unordered_flat_map<Number, NumberId, std::hash<Number>> numbers;
  boost::unordered_flat_map<std::vector<TypeId>, TypeId, Hash> tuples;
  boost::unordered_flat_map<std::string, TypeId> literals;
};

Types::~Types() = default;

Types::Types() : ids_(std::make_unique<Ids>()) {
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
}

TypeId Types::intern(const Type& type) {
  if (const auto found = ids_->types.find(type); found != ids_->types.end()) return found->second;
  std::uint16_t depth = 0;
  const auto holds = [&](TypeId part) { depth = std::max(depth, depths_[part ? part.index : 0]); };
  if (type.inner) holds(type.inner);
  if (type.key) holds(type.key);
  if (type.is(Tuple)) std::ranges::for_each(lists_[type.index], holds);
  if (depth > limits::kNesting) return kUnknown;
  types_.push_back(type);
  depths_.push_back(++depth);
  return ids_->types[type] = TypeId::at(types_.size() - 1);
}

NumberId Types::intern(const Number& number) {
  const auto [entry, is_new] = ids_->numbers.try_emplace(number, NumberId::at(numbers_.size()));
  if (is_new) numbers_.push_back(number);
  return entry->second;
}

std::span<const TypeId> Types::components(TypeId tuple) const {
  const Type& type = (*this)[tuple];
  return type.is(Tuple) ? std::span<const TypeId>(lists_[type.index]) : std::span<const TypeId>();
}

TypeId Types::elementary(std::string_view name) {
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
  const auto [entry, is_new] = ids_->tuples.try_emplace({components.begin(), components.end()});
  if (is_new) {
    lists_.push_back(entry->first);
    entry->second = intern({.kind = Tuple, .index = static_cast<std::uint32_t>(lists_.size() - 1)});
  }
  return entry->second;
}

TypeId Types::string_literal(const std::string& text) {
  const auto [entry, is_new] = ids_->literals.try_emplace(text);
  if (is_new) {
    texts_.push_back(text);
    entry->second =
        intern({.kind = StringLiteral, .index = static_cast<std::uint32_t>(texts_.size() - 1)});
  }
  return entry->second;
}

TypeId Types::type_name(TypeId named) {
  return (*this)[named].is(Unknown) ? kUnknown : intern({.kind = TypeName, .inner = named});
}

TypeId Types::array(TypeId element, NumberId length, DataLocation location) {
  return intern({.kind = Array,
                 .location = location,
                 .is_pointer = location == DataLocation::Storage,
                 .inner = located(element, location, false),
                 .number = length});
}

TypeId Types::located(TypeId id, DataLocation location, bool is_pointer) {
  Type type = (*this)[id];
  if (!type.is_reference() || type.is(Mapping) || type.is(Slice)) return id;
  if (type.is(Array) && type.location != location)
    type.inner = located(type.inner, location, false);
  type.location = location;
  type.is_pointer = is_pointer && type.in_storage();
  return intern(type);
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
      std::vector<TypeId> parts = lists_[type.index];
      for (TypeId& part : parts) part = part ? mobile(part) : part;
      return tuple(parts);
    }
    default:
      return type.in_storage() ? located(id, DataLocation::Storage) : id;
  }
}

}  // namespace solassay::sema
