#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/arena.h"
#include "base/containers.h"
#include "solidity/ir/function.h"

namespace solassay::analysis {

using ir::Builtin;
using ir::ExternalKind;
using ir::Op;
using ir::Program;
using ir::TokenKind;
using ir::TypeId;
using ir::Types;
using sema::Number;
using sema::TypeKind;
using syntax::Ast;
using syntax::Keyword;
using syntax::Mutability;
using syntax::NodeKind;
using syntax::Visibility;
using TermId = Id<struct TermTag>;
using TermList = SmallVector<TermId>;

// Each comment gives an example, and the accessors of `Term` that read its parts.
enum class TermKind : std::uint8_t {
  Constant,     // `7`
  Parameter,    // `amount`, of the entry point
  Environment,  // `msg.sender`
  Named,        // a function, a string, or a constant that was not worked out
  Opaque,       // a value that is equal only to itself: `source`
  Unknown,      // what code that is missing checks or gives: `arguments`
  Result,       // `pool.get(id)`: `target`, `arguments`, `time`
  List,         // arguments: `head`; see `Terms::items`
  Choice,       // `c ? x : y`, or a merge of paths: `condition`, `if_true`, `if_false`
  Every,        // what each pass of a loop required: `operand`, `may_have_no_pass`
  Not,          // `!paused`: `operand`
  And,          // `left`, `right`
  Or,           // `left`, `right`
  Unary,        // `~mask`: `operand`
  Binary,       // `x + y`: `left`, `right`. Comparisons are only `==`, `!=`, `<` and `<=`.
  Convert,      // `uint64(x)`: `operand`
  Apply,        // `keccak256(data)`: `arguments`, `time`
  Load,         // the value in `credit[who]`: `place`, `time`

  State,    // `credit`
  Slot,     // what `sload(n)` reads: `slot_number`, `is_transient`
  Field,    // `loan.debt`: `base`
  Element,  // `credit[who]`: `base`, `key`
  Length,   // `members.length`: `base`
  SlotOf,   // `credit.slot`
};

// A value or a place, in terms of an entry point's parameters, the environment and storage.
struct Term {
  TermKind kind = TermKind::Opaque;
  TokenKind token = TokenKind::End;
  Builtin builtin = Builtin::None;
  bool is_checked = false;
  std::uint8_t component = 0;  // Of a result with several. All have the time of their call.
  TypeId type;
  NodeId declaration;
  // How the parts are stored. Only the code in this folder, which makes terms, names these.
  std::uint32_t tag = 0;
  TermId a;
  TermId b;

  static constexpr std::uint8_t kSuccess =
      255;                                      // The component that says that a call went through.
  static constexpr std::uint32_t kCarried = 1;  // The tag of an opaque value that a loop changes.

  [[nodiscard]] bool is(TermKind wanted) const { return kind == wanted; }
  [[nodiscard]] bool is(Builtin wanted) const { return builtin == wanted; }
  // A field, an element or a length: a step on an access path.
  [[nodiscard]] bool is_step() const { return kind >= TermKind::Field && kind <= TermKind::Length; }

  // A term of another kind has no such part, and gives none, so a pattern needs no test first.
  [[nodiscard]] TermId left() const { return when(has_two_sides(), a); }
  [[nodiscard]] TermId right() const { return when(has_two_sides(), b); }
  [[nodiscard]] TermId operand() const {
    return when(
        is(TermKind::Every) || is(TermKind::Not) || is(TermKind::Unary) || is(TermKind::Convert),
        a);
  }
  [[nodiscard]] TermId place() const { return when(is(TermKind::Load), a); }
  [[nodiscard]] TermId base() const { return when(is_step(), a); }
  [[nodiscard]] TermId key() const { return when(is(TermKind::Element), b); }
  [[nodiscard]] TermId slot_number() const { return when(is(TermKind::Slot), a); }
  [[nodiscard]] TermId target() const { return when(is(TermKind::Result), a); }
  [[nodiscard]] TermId arguments() const {
    return is(TermKind::Result) ? b : when(is(TermKind::Apply) || is(TermKind::Unknown), a);
  }
  [[nodiscard]] TermId head() const { return when(is(TermKind::List), a); }
  [[nodiscard]] TermId source() const { return when(is(TermKind::Opaque), a); }
  // None for a merge of paths whose conditions were not kept.
  [[nodiscard]] TermId condition() const { return when(is(TermKind::Choice) && tag != 0, {tag}); }
  [[nodiscard]] TermId if_true() const { return when(is(TermKind::Choice), a); }
  [[nodiscard]] TermId if_false() const { return when(is(TermKind::Choice), b); }
  // Whatever the kind. Either may be none.
  [[nodiscard]] std::array<TermId, 2> parts() const { return {a, b}; }

  // The order within a trace: of a call, or of the last write or call that a reading can see.
  [[nodiscard]] std::uint32_t time() const {
    return is(TermKind::Load) || is(TermKind::Result) || is(TermKind::Apply) ? tag : 0;
  }
  [[nodiscard]] bool is_transient() const { return is(TermKind::Slot) && tag != 0; }
  // Whether the caller can ask for a loop of no passes.
  [[nodiscard]] bool may_have_no_pass() const { return is(TermKind::Every) && tag != 0; }
  // Whether it is a variable that a loop changes from pass to pass.
  [[nodiscard]] bool is_carried() const { return is(TermKind::Opaque) && tag == kCarried; }

  friend bool operator==(const Term&, const Term&) = default;

 private:
  static TermId when(bool has_it, TermId part) { return has_it ? part : TermId{}; }
  [[nodiscard]] bool has_two_sides() const {
    return is(TermKind::Binary) || is(TermKind::And) || is(TermKind::Or);
  }
};

// Every term once, simplified as it is made, so that equal ids mean equal values. A term's parts
// have smaller ids, and one that would be too deep becomes opaque. References stay valid.
class Terms {
 public:
  static constexpr TermId kFalse{0};  // Also the number 0.
  static constexpr TermId kTrue{1};

  explicit Terms(const Program& program);

  // None is an opaque term with no parts, so a pattern can look into any part without a test first.
  const Term& operator[](TermId id) const { return terms_[slot_after_none(id)]; }
  [[nodiscard]] std::size_t size() const { return terms_.size() - 1; }
  [[nodiscard]] const Program& program() const { return program_; }
  // Null unless it is a constant.
  [[nodiscard]] const Number* number(TermId id) const {
    return (*this)[id].is(TermKind::Constant) ? &numbers_[(*this)[id].tag] : nullptr;
  }

  TermId make(const Term& term);
  TermId constant(const Number& value);
  // `node` is the source that it stands for.
  TermId opaque(NodeId node, TypeId type, TermId a = {}, TermId b = {});
  TermId carried(NodeId variable, TypeId type, TermId first);
  TermId list(std::span<const TermId> items);
  [[nodiscard]] TermList items(TermId list) const;
  TermId choice(TermId a, TermId b, TermId condition = kFalse);

  // The condition that a bool holds, or that a word is not zero.
  TermId truth(TermId id);
  TermId negate(TermId condition);
  // None if it has never been made.
  [[nodiscard]] TermId known_negation(TermId condition) const { return facts(condition).negation; }
  TermId both(TermId a, TermId b);
  TermId either(TermId a, TermId b);
  TermId binary(TokenKind op, TermId a, TermId b, TypeId type, bool is_checked);
  TermId convert(TermId value, TypeId from, TypeId to);

  // Notes the first variable or expression that holds a term which has no words of its own: a merge
  // of values, a slot that assembly names, or one too deep to keep.
  void label(TermId id, NodeId source);
  [[nodiscard]] bool wants_label(TermId id) const { return facts(id).wants_label; }
  [[nodiscard]] NodeId label_of(TermId id) const { return facts(id).label; }

  // The place without its steps.
  [[nodiscard]] TermId root(TermId place) const { return facts(place).root; }
  // The place without its keys, which stands for all that differ from it only in those.
  [[nodiscard]] TermId shape(TermId place) const { return facts(place).shape; }
  [[nodiscard]] bool in_storage(TermId place) const { return facts(place).in_storage; }
  // Whether it is a load from storage.
  [[nodiscard]] bool is_stored(TermId id) const { return facts(id).is_stored; }
  [[nodiscard]] bool names_sender(TermId id) const { return facts(id).names_sender; }

 private:
  struct Facts {
    TermId root;
    TermId shape;
    TermId negation;
    NodeId label;
    std::uint8_t depth = 0;
    // Of a constant, or of a small choice among constants by known conditions.
    std::uint8_t cases = 0;
    bool names_sender = false;
    bool in_storage = false;
    bool is_stored = false;
    bool wants_label = false;
  };
  // The hash spares looking at most terms that are not the one sought.
  struct Bucket {
    TermId id;
    std::uint32_t hash = 0;
  };

  [[nodiscard]] const Facts& facts(TermId id) const { return facts_[slot_after_none(id)]; }
  Facts& facts(TermId id) { return facts_[slot_after_none(id)]; }
  TermId make_new(const Term& term, std::size_t bucket, std::uint32_t hash);
  void grow_table();
  TermId add(const Term& term, std::uint8_t depth);
  // Applies the function to each constant of such a choice. None for any other term.
  template <class Apply>
  TermId by_cases(TermId id, TypeId result, Apply apply);
  [[nodiscard]] TermId slot_family(TermId number) const;
  TermId folded(TokenKind op, TermId a, TermId b, TypeId type, bool is_checked);
  TermId without_masking(TermId other, TermId mask);
  TermId compare(TokenKind op, TermId a, TermId b);
  [[nodiscard]] bool is_condition(TermId id) const { return (*this)[id].type == Types::kBool; }
  [[nodiscard]] TermId without_cleaning(TokenKind op, TermId a, TermId b) const;

  const Program& program_;
  AppendOnly<Term> terms_;
  std::vector<Facts> facts_;
  std::vector<Bucket> table_;  // Open addressing, over the terms that are not opaque or constant.
  std::size_t in_table_ = 0;
  AppendOnly<Number> numbers_;
  FlatMap<Number, TermId> constants_;
};

}  // namespace solassay::analysis
