#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/arena.h"
#include "solidity/sema/builtin.h"
#include "solidity/sema/number.h"
#include "solidity/syntax/node.h"

namespace solassay::sema {

using syntax::DataLocation;
using syntax::Mutability;
using TypeId = Id<struct TypeTag>;
using NumberId = Id<struct NumberTag>;

enum class TypeKind : std::uint8_t {
  Unknown,  // Of a name that is missing or wrong. It converts to anything, and raises no error.
  Bool,
  Integer,
  FixedPoint,
  Address,
  FixedBytes,
  Enum,
  Contract,
  ValueType,
  Function,

  Bytes,
  String,
  Array,
  Slice,
  Struct,
  Mapping,

  // No variable has one of these.
  Rational,
  StringLiteral,
  Tuple,
  TypeName,   // Of an expression that names a type, such as `uint8` in `uint8(x)`.
  TypeQuery,  // Of `type(T)`.
  Super,
  Magic,  // Of `msg`, `block`, `tx` and `abi`.
  Module,
  Modifier,
  ErrorValue,
};

enum class Calling : std::uint8_t {
  Internal,
  External,
  Library,  // A library's public function, which is reached by `delegatecall`.
  Creation,
  Event,
  Error,
  Builtin,
  Uncallable,  // Such as `IERC20.transfer`, which has only a selector.
};

struct Type {
  TypeKind kind = TypeKind::Unknown;
  DataLocation location = DataLocation::None;
  bool is_pointer = false;  // In storage: assigning to it rebinds it, and copies nothing.
  bool is_signed = false;
  bool is_bound = false;  // A function whose first argument is the object before the dot.
  Calling calling = Calling::Internal;
  Mutability mutability = Mutability::NonPayable;  // Also marks `address payable`.
  Builtin builtin = Builtin::None;
  std::uint16_t bits = 0;  // Of a `Rational`: those of its digits, if it is hexadecimal.
  NodeId declaration;
  // An array's element, a mapping's value, a function's results as a tuple, or the type that a
  // `TypeName`, `TypeQuery` or `Slice` is of.
  TypeId inner;
  TypeId key;  // A mapping's key, or a function's parameters as a tuple.
  NumberId
      number;  // A rational's value, a static array's length, or a fixed-point type's decimals.
  std::uint32_t index = 0;  // Of a tuple's components, a literal's text or a module's file.

  [[nodiscard]] bool is(TypeKind wanted) const { return kind == wanted; }
  [[nodiscard]] bool is_reference() const {
    return kind >= TypeKind::Bytes && kind <= TypeKind::Mapping;
  }
  [[nodiscard]] bool is_array() const { return kind >= TypeKind::Bytes && kind <= TypeKind::Slice; }
  [[nodiscard]] bool in_storage() const { return location == DataLocation::Storage; }
  friend bool operator==(const Type&, const Type&) = default;
};

// Every type once, so that equal types have equal ids. References stay valid as it grows. Threads
// may add types at the same time, so the order of the ids means nothing.
class Types {
 public:
  static constexpr TypeId kUnknown{0};
  static constexpr TypeId kBool{1};
  static constexpr TypeId kAddress{2};
  static constexpr TypeId kPayable{3};
  static constexpr TypeId kBytes{4};   // In memory.
  static constexpr TypeId kString{5};  // In memory.
  static constexpr TypeId kCalldata{6};
  static constexpr TypeId kNothing{7};  // The empty tuple.
  static constexpr TypeId kWord{39};    // `uint256`
  static constexpr NumberId kZero{0};
  static constexpr NumberId kOne{1};

  explicit Types(std::size_t expected);
  ~Types();
  Types(const Types&) = delete;
  Types& operator=(const Types&) = delete;

  // None is the unknown type.
  const Type& operator[](TypeId id) const { return types_[id ? id.index : 0]; }
  const Number& operator[](NumberId id) const { return numbers_[id.index]; }
  // Of a tuple; none stands for a gap.
  [[nodiscard]] std::span<const TypeId> components(TypeId tuple) const {
    const Type& type = (*this)[tuple];
    return type.is(TypeKind::Tuple) ? lists_[type.index] : std::span<const TypeId>();
  }
  [[nodiscard]] const std::string& literal_text(TypeId literal) const {
    return texts_[(*this)[literal].index];
  }

  static constexpr TypeId integer(std::size_t bits, bool is_signed) {
    return TypeId::at((is_signed ? 39 : 7) + (bits / 8));
  }
  static constexpr TypeId fixed_bytes(std::size_t count) { return TypeId::at(71 + count); }

  // From here on, the types that are already there are found without a lock.
  void settle();
  // Nothing can be added after this.
  void close();

  // The unknown type if it would be nested past the limit.
  TypeId intern(const Type& type);
  NumberId intern(const Number& number);
  // By its name in the source, such as `uint` or `bytes`.
  TypeId elementary(std::string_view name);
  TypeId tuple(std::span<const TypeId> components);
  TypeId string_literal(const std::string& text);
  TypeId rational(const Number& value) {
    return intern({.kind = TypeKind::Rational, .number = intern(value)});
  }
  TypeId type_name(TypeId named);
  TypeId array(TypeId element, NumberId length, DataLocation location);
  // The same type in another place. A value type has none, and a mapping is always in storage.
  TypeId located(TypeId id, DataLocation location, bool is_pointer = true);
  // The type of a variable that holds the value, such as `uint8` for the literal 1.
  TypeId mobile(TypeId id);

 private:
  struct Ids;

  template <class T>
  using Shared = AppendOnly<T, std::atomic<const T*>>;

  Shared<Type> types_;
  Shared<Number> numbers_;
  Shared<std::span<const TypeId>> lists_;
  Shared<std::string> texts_;
  Arena<TypeId> components_;
  std::unique_ptr<Ids> ids_;
};

}  // namespace solassay::sema
