#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/containers.h"
#include "solidity/sema/program.h"

namespace solassay::ir {

using sema::Builtin;
using sema::NumberId;
using sema::Program;
using sema::TypeId;
using sema::Types;
using syntax::TokenKind;
using InstId = Id<struct InstTag>;
using BlockId = Id<struct BlockTag>;
using InstList = SmallVector<InstId>;

// Each comment lists the operands. A place is somewhere in storage, memory or calldata. A value of
// a reference type is its own place; any other must be loaded from one.
enum class Op : std::uint8_t {
  Parameter,    // at `index`
  Constant,     // `number`, or the text of its type
  Zero,         // the default value of its type
  Unknown,      // what an error or a `catch` clause leaves
  Named,        // address?; a function, a library or a constant that was not worked out
  Environment,  // `builtin`, such as `msg.sender`
  Get,          // of variable `index`; only before SSA form
  Set,          // value; likewise
  Phi,          // a value for each predecessor

  Unary,      // operand
  Binary,     // left, right
  Convert,    // value; a reference that changes location is copied
  Tuple,      // values...
  Extract,    // tuple; its component `index`
  Aggregate,  // values...; a new struct or array in memory
  Slice,      // array, from?, to?
  Apply,      // arguments...; a `builtin` that changes no state
  Assembly,   // arguments...; an instruction of Yul that has no op of its own

  State,    // the place of a state variable
  Field,    // struct
  Element,  // array or mapping, index
  Length,   // array
  AtSlot,   // word; the place in storage at a slot number
  SlotOf,   // place; its slot number
  Load,     // place
  Store,    // place, value
  Delete,   // place
  Push,     // array; the place of its new element
  Pop,      // array

  Call,       // arguments...
  CallValue,  // function, arguments...; also a call of something unknown
  External,   // target?, value?, gas?, arguments...; a creation's target is its salt
  Succeeded,  // the call of a `try`
  Emit,       // arguments...

  Jump,
  Branch,  // condition; to the first successor if it holds
  Return,  // values...
  Revert,  // arguments...
  Halt,    // arguments...; ends the whole call with success: `selfdestruct`, or `return` in Yul
};

enum class Dispatch : std::uint8_t { Static, Virtual, Super };

enum class ExternalKind : std::uint8_t {
  Function,
  Create,
  Call,
  CallCode,
  DelegateCall,
  StaticCall,
  Send,
  Transfer
};
inline constexpr Names<ExternalKind, 8> kExternalKinds{
    "kind of call",
    {"function", "create", "call", "callcode", "delegatecall", "staticcall", "send", "transfer"}};

struct Inst {
  Op op = Op::Unknown;
  TokenKind token = TokenKind::End;  // An operator.
  Builtin builtin = Builtin::None;
  Dispatch dispatch = Dispatch::Static;
  ExternalKind external = ExternalKind::Function;
  bool is_checked = false;    // Arithmetic that reverts on overflow.
  bool is_static = false;     // An external call that cannot change state.
  bool is_transient = false;  // An `AtSlot` of transient storage.
  TypeId type = Types::kNothing;
  NodeId node;         // The source that it comes from.
  NodeId declaration;  // The variable, field, function, event or error that it names.
  NumberId number;
  std::uint32_t index = 0;
  NodeId variable;  // The first local variable that holds it.
  BlockId block;
  std::uint32_t first_operand = 0;
  std::uint32_t operand_count = 0;

  [[nodiscard]] bool is_terminator() const { return op >= Op::Jump; }
  [[nodiscard]] bool is_place() const {
    return (op >= Op::State && op <= Op::AtSlot) || op == Op::Push;
  }
};

struct Block {
  InstId first;
  InstId last;  // Its terminator.
  std::array<BlockId, 2> successors;
  SmallVector<BlockId, 2> predecessors;
  BlockId dominator;   // The immediate one.
  BlockId loop;        // The header of the innermost loop that it is in. A header is in its own.
  BlockId outer_loop;  // Of a header.
  BlockId loop_end;    // Of a header: the last block that jumps back to it.
};

// A statement or condition, and the block in which it starts.
struct Step {
  BlockId block;
  Span span;
};

// One function with its modifiers inlined, in SSA form. Only reachable blocks are kept, in an order
// in which every edge goes forward but those back to the header of a loop.
struct Function {
  NodeId declaration;  // A function, a Yul function, or a contract for the code that creates it.
  std::vector<TypeId> results;
  Table<InstId, Inst> insts;
  std::vector<InstId> all_operands;
  Table<BlockId, Block> blocks;
  std::vector<Step> steps;
  bool is_exact = true;  // False if it has text that did not parse, or jumps in assembly.

  [[nodiscard]] std::span<const InstId> operands(InstId id) const {
    return std::span(all_operands).subspan(insts[id].first_operand, insts[id].operand_count);
  }
  // None past the last.
  [[nodiscard]] InstId operand(InstId id, std::size_t position = 0) const {
    return position < insts[id].operand_count ? operands(id)[position] : InstId{};
  }
};

}  // namespace solassay::ir
