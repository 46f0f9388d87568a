#include <utility>

#include "analysis/symbolic/tracer.h"
#include "solidity/sema/layout.h"

namespace solassay::analysis {

TermId Tracer::at_slot(const ir::Inst& inst, TermId number) {
  if (terms_[number].is(TermKind::SlotOf)) return terms_[number].a;
  // An element of an array, reached past the check of its bounds.
  if (const Term& sum = terms_[number]; sum.token == TokenKind::Plus && sum.b) {
    for (const auto& [start, index] : {std::pair(sum.a, sum.b), std::pair(sum.b, sum.a)}) {
      const TermList hashed =
          terms_[start].is(Builtin::Keccak256) ? terms_.items(terms_[start].a) : TermList();
      if (hashed.size() != 1 || !terms_[hashed.front()].is(TermKind::SlotOf)) continue;
      const TermId array = terms_[hashed.front()].a;
      return terms_.make({.kind = TermKind::Element, .type = inst.type, .a = array, .b = index});
    }
  }
  const Number* slot = terms_.number(number);
  const bool has_own_layout = context_.contract && !ast_.child(context_.contract, 1);
  if (slot != nullptr && slot->fits(32, false) && !inst.is_transient && inst.type == Types::kWord &&
      has_own_layout) {
    const Program& program = terms_.program();
    NodeId only;
    std::size_t count = 0;
    const std::vector<NodeId> variables = sema::stored_variables(program, context_.contract);
    context_.steps.take(variables.size());
    for (const sema::Placement& one : sema::lay_out(program, variables)) {
      if (one.slot != *slot) continue;
      only = one.variable;
      ++count;
    }
    if (count == 1 && !program.type(only).is_reference())
      return terms_.make(
          {.kind = TermKind::State, .type = program.type_id(only), .declaration = only});
  }
  return terms_.make(
      {.kind = TermKind::Slot, .type = inst.type, .tag = inst.is_transient ? 1U : 0U, .a = number});
}

// What a call of the first precompiled contract leaves in memory. None for any other result.
TermId Tracer::signer_of(TermId result) {
  const Term& call = terms_[result];
  if (!call.is(TermKind::Result) || call.a != Terms::kTrue) return {};
  return terms_.make({.kind = TermKind::Apply,
                      .builtin = Builtin::Ecrecover,
                      .type = Types::kAddress,
                      .a = call.b});
}

TermId Tracer::message_in_memory(TermId address, TermId length) {
  if (length == Terms::kFalse) return {};
  // `add(data, 0x20)` is the contents of `data`.
  if (const Term& sum = terms_[address];
      sum.token == TokenKind::Plus && sum.b == terms_.constant(Number(32))) {
    const TermId array = terms_[sum.a].is(TermKind::Convert) ? terms_[sum.a].a : sum.a;
    const sema::Type& type = types_[terms_[array].type];
    if (type.is_array() || type.is(sema::TypeKind::StringLiteral))
      return terms_.list(std::array{array});
  }
  const TermList words = scratch_.read(address, length).words;
  return words.empty() ? terms_.list(std::array{address, length}) : terms_.list(words);
}

TermId Tracer::assembly(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  const std::string_view name = ast_.name(inst.node);
  TermList given;
  for (const ir::InstId operand : run.code.operands(id)) given.push_back(run.values[operand]);
  const auto calldata = [&] {
    return terms_.make(
        {.kind = TermKind::Environment, .builtin = Builtin::Data, .type = Types::kCalldata});
  };
  if (given.size() >= 2 && (name.starts_with("mstore") || name == "calldatacopy")) {
    scratch_.put(given[0], name == "calldatacopy"
                               ? terms_.opaque(inst.node, {}, calldata(), given[1])
                               : given[1]);
    last_memory_write_ = ++clock_;
    return {};
  }
  if (name == "extcodesize") {
    const TermId code = terms_.make({.kind = TermKind::Apply,
                                     .builtin = Builtin::Code,
                                     .type = Types::kBytes,
                                     .tag = clock_,
                                     .a = terms_.list(given)});
    return load(run, inst, terms_.make({.kind = TermKind::Length, .type = Types::kWord, .a = code}),
                Types::kWord);
  }
  if (given.size() == 2 && (name == "keccak256" || name == "sha3")) {
    Scratch::Contents hashed = scratch_.read(given[0], given[1]);
    if (!hashed.is_whole)
      hashed.words.push_back(terms_.opaque(inst.node, Types::kWord, terms_.list(given)));
    return terms_.make({.kind = TermKind::Apply,
                        .builtin = Builtin::Keccak256,
                        .type = Types::kWord,
                        .tag = hashed.pattern,
                        .a = terms_.list(hashed.words)});
  }
  if (name == "calldatasize")
    return load(run, inst,
                terms_.make({.kind = TermKind::Length, .type = Types::kWord, .a = calldata()}),
                Types::kWord);
  if (name == "calldataload")
    return terms_.make({.kind = TermKind::Apply,
                        .builtin = Builtin::Data,
                        .type = Types::kWord,
                        .a = terms_.list(given)});
  TermId more;
  // The pointer to free memory says nothing of what earlier code stored there.
  if (given.size() == 1 && name == "mload" && given[0] != terms_.constant(Number(0x40))) {
    const auto [words, pattern, is_whole] = scratch_.read(given[0]);
    if (const TermId signer = signer_of(words.size() == 1 ? words.front() : given[0]))
      return signer;
    more = terms_.list(words);
    // Where the word is known, its address says nothing more of it.
    if (is_whole) given.clear();
  }
  return terms_.opaque(inst.node, inst.type, terms_.list(given), more);
}

}  // namespace solassay::analysis
