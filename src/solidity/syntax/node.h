#pragma once

#include <cstdint>
#include <string_view>

#include "base/names.h"
#include "base/span.h"
#include "solidity/syntax/token.h"

namespace solassay::syntax {

// Each comment lists the node's children. `x?` may be none, and `[x]` is one `List` of them.
// A path is an `Identifier`, or a `Member` of a path.
enum class NodeKind : std::uint8_t {
  Invalid,  // Stands for text that did not parse.
  List,
  SourceUnit,  // declarations...

  Pragma,
  Import,      // String, ImportName...; named if it has `as`
  ImportName,  // Identifier; named as the importing file knows it
  Contract,    // [Invocation], layout?, [member]; `keyword` tells an interface or library
  Invocation,  // path, [argument]?; of a base contract or a modifier
  Using,       // [UsingEntry], type?
  UsingEntry,  // path; `op` is the operator that it defines, if any
  Struct,      // Variable...
  Enum,        // EnumValue...
  EnumValue,
  ValueType,  // type
  // These five: [Variable], [returned Variable]?, [Invocation]?, [overridden path]?, body?
  Function,  // `keyword` tells a constructor, fallback or receive function
  Modifier,
  Event,
  Error,
  FunctionType,
  Variable,  // type? (none for `var`), value?, [overridden path]?

  ElementaryType,
  ArrayType,    // type, length?
  MappingType,  // Variable, Variable

  Block,                // statements...
  Declaration,          // [Variable?], value?
  ExpressionStatement,  // expression
  If,                   // condition, then, else?
  While,                // condition, body
  DoWhile,              // body, condition
  For,                  // first?, condition?, step?, body
  Continue,
  Break,
  Return,  // value?
  Throw,
  Emit,    // call
  Revert,  // call
  Try,     // call, Clause...; the first clause is that of success
  Clause,  // [Variable]?, Block
  Placeholder,
  Assembly,  // YulBlock

  Identifier,
  Member,         // object
  Index,          // object, index?
  Slice,          // object, from?, to?
  Call,           // callee, arguments...
  CallOptions,    // callee, NamedArgument...
  NamedArgument,  // value
  New,            // type
  TypeQuery,      // type
  Unary,          // operand
  Delete,         // operand
  Binary,         // left, right
  Assign,         // left, right; `op` is the operator as written
  Conditional,    // condition, then, else
  Tuple,          // component?...
  ArrayLiteral,   // elements...
  Number,         // named by its digits; `keyword` is its unit
  String,         // `op` is the kind of its first piece
  Bool,

  YulBlock,     // statements...
  YulLet,       // [YulVariable], value?
  YulAssign,    // [YulName], value?; `=: x` has no value
  YulIf,        // condition, YulBlock
  YulSwitch,    // value, YulCase...
  YulCase,      // literal?, YulBlock
  YulFor,       // YulBlock, condition, YulBlock, YulBlock
  YulFunction,  // [YulVariable], [YulVariable], YulBlock
  YulLeave,
  YulLabel,
  YulVariable,
  YulCall,  // arguments...
  YulName,  // Its name includes a suffix such as `.slot`.
};
std::string_view name_of(NodeKind kind);

enum class Visibility : std::uint8_t { Unstated, Private, Internal, Public, External };
inline constexpr Names<Visibility, 5> kVisibilities{
    "visibility", {"", "private", "internal", "public", "external"}};

enum class Mutability : std::uint8_t { NonPayable, Pure, View, Payable, Constant, Immutable };
inline constexpr Names<Mutability, 6> kMutabilities{
    "mutability", {"", "pure", "view", "payable", "constant", "immutable"}};

enum class DataLocation : std::uint8_t { None, Storage, Memory, Calldata, Transient };
inline constexpr Names<DataLocation, 5> kLocations{
    "location", {"", "storage", "memory", "calldata", "transient"}};

enum class Flag : std::uint16_t {
  Abstract = 1U << 0U,
  Virtual = 1U << 1U,
  Indexed = 1U << 2U,
  Anonymous = 1U << 3U,
  Global = 1U << 4U,
  Braced = 1U << 5U,  // An import or `using` with braces, or a call with named arguments.
  Unchecked = 1U << 6U,
  Postfix = 1U << 7U,
  Parenthesised = 1U << 8U,  // A declaration of the form `(uint a, uint b) = ...`.
  Broken = 1U << 9U,         // A file, contract or function with a syntax error in it.
};

struct Node {
  NodeKind kind = NodeKind::Invalid;
  TokenKind op = TokenKind::End;
  Keyword keyword = Keyword::None;
  Visibility visibility = Visibility::Unstated;
  Mutability mutability = Mutability::NonPayable;
  DataLocation location = DataLocation::None;
  std::uint16_t flags = 0;
  Span span;
  Span name;
  std::uint32_t first_child = 0;
  std::uint32_t child_count = 0;

  [[nodiscard]] bool has(Flag flag) const {
    return (flags & static_cast<std::uint16_t>(flag)) != 0;
  }
  void set(Flag flag) { flags |= static_cast<std::uint16_t>(flag); }
};
static_assert(sizeof(Node) == 32);

}  // namespace solassay::syntax
