#include "analysis/protocol/randomness.h"

#include <set>

#include "solidity/sema/arithmetic.h"

namespace solassay::analysis {
namespace {

NodeId statement_of(const Ast& ast, NodeId id) {
  while (ast.kind(id) >= NodeKind::Identifier && ast.kind(id) <= NodeKind::Bool)
    id = ast.parent(id);
  return id;
}

Part part_of(const Site& read) {
  if (read.inst->builtin == Builtin::Timestamp) return Part::Timestamp;
  if (read.inst->builtin == Builtin::BlockNumber) return Part::BlockNumber;
  return read.inst->builtin == Builtin::Blockhash ? Part::Blockhash : Part::Entropy;
}

// Equal terms stand for all the reads of one value, so those that plainly go elsewhere are left
// out.
bool goes_elsewhere(const Program& program, NodeId read) {
  const Ast& ast = program.ast();
  for (NodeId at = ast.parent(read);
       ast.kind(at) >= NodeKind::Identifier && ast.kind(at) <= NodeKind::Bool;
       at = ast.parent(at)) {
    const sema::Type& callee = program.type(ast.child(at));
    if (ast.kind(at) == NodeKind::Call &&
        (callee.builtin == Builtin::Blockhash || callee.calling == sema::Calling::Event))
      return true;
    if (ast[at].op == TokenKind::Percent ||
        (ast.kind(at) == NodeKind::Call && !callee.is(TypeKind::TypeName)))
      return false;
    if (ast.kind(at) == NodeKind::Binary && sema::is_comparison(ast[at].op))
      return program[read].builtin == Builtin::Timestamp ||
             program[read].builtin == Builtin::BlockNumber;
  }
  return false;
}

}  // namespace

Randomness::Randomness(Contract& contract) : c_(contract) {
  for (const Entry& entry : c_.entries()) {
    for (const Effect* write : entry.writes) {
      if (is_made_as_noise(write->value)) noisy_places_.insert(c_.terms().shape(write->subject));
    }
  }
  for (const Entry& entry : c_.entries()) {
    for (const Op op : {Op::Binary, Op::Convert, Op::Element}) {
      for (const Site& site : entry.sites(op)) {
        if (draws(site)) trace_back(entry, site);
      }
    }
  }
}

void Randomness::trace_back(const Entry& entry, const Site& use) {
  const TermId value = use.inst->token == TokenKind::Percent ? use.operands[0] : use.value;
  add(entry, use.inst->node, entry, value);
  for (const TermId place : c_.places_in(value)) {
    for (const Use& write : c_.writes_to(place)) {
      const TermId stored = write.effect->value;
      if (is_made_as_noise(stored) ||
          (is_block_value(c_.unconverted(stored)) && c_.has(value, Part::Hash)))
        add(entry, use.inst->node, *write.entry, stored);
    }
  }
}

bool Randomness::is_block_value(TermId id) const {
  return c_.has(id, Part::Block) &&
         (c_[id].is(TermKind::Environment) || c_[id].is(Builtin::Blockhash));
}

// Whether the value is of the block and has no order to it: a hash, or the block's own randomness.
bool Randomness::is_noise(TermId id) {
  if (!c_.from(id, Source::Block) ||
      !c_.has(id, Part::Hash | Part::Blockhash | Part::Entropy | Part::Storage))
    return false;
  return is_made_as_noise(id) ||
         (!noisy_places_.empty() && any(c_.places_in(id), [&](TermId place) {
           return noisy_places_.contains(c_.terms().shape(place));
         }));
}

bool Randomness::is_made_as_noise(TermId id) {
  if (!c_.from(id, Source::Block) || !c_.has(id, Part::Hash | Part::Blockhash | Part::Entropy))
    return false;
  return any(c_.values_in(id), [&](TermId part) {
    const Term& term = c_[part];
    if (term.is(Builtin::Blockhash) || term.is(Builtin::Difficulty) || term.is(Builtin::Prevrandao))
      return true;
    return term.builtin >= Builtin::Keccak256 && term.builtin <= Builtin::Ripemd160 &&
           c_.from(part, Source::Block);
  });
}

bool Randomness::draws(const Site& site) {
  const auto [a, b] = site.operands;
  if (!c_.from(a, Source::Block) && !c_.from(b, Source::Block)) return false;
  if (c_.has(a, Part::Signer) || c_.has(b, Part::Signer)) return false;
  if (site.inst->op == Op::Element) return c_.type(a).is(TypeKind::FixedBytes) && is_noise(a);
  if (site.inst->op == Op::Convert) {
    const sema::Type& to = c_.program.types()[site.inst->type];
    return to.is(TypeKind::Integer) && to.bits < 128 && c_.type(a).bits > to.bits && is_noise(a);
  }
  const TokenKind op = site.inst->token;
  if (op == TokenKind::EqualEqual || op == TokenKind::BangEqual) {
    const auto is_guessed = [&](TermId secret, TermId guess) {
      return guess != Terms::kFalse && !c_.has(guess, Part::Hash) && is_noise(secret) &&
             !c_.is_stored(secret);
    };
    return is_guessed(a, b) || is_guessed(b, a);
  }
  if (op != TokenKind::Percent && op != TokenKind::Amp)
    return (op == TokenKind::Slash || op == TokenKind::GreaterGreater || sema::is_comparison(op)) &&
           (is_noise(a) || is_noise(b));
  if (is_noise(a)) return true;
  if (!c_.is_made_of(a, Part::Block) || c_.has(b, Part::Block)) return false;
  // The time of day, the day of the week, an epoch and a shortened time are no draws.
  const Number* size = c_.number(b);
  if (size != nullptr &&
      (*size >= Number(3600) &&
       (op == TokenKind::Amp || (*size / Number(60)).is_integer() || size->bits() > 24)))
    return false;
  const NodeId above = c_.ast.parent(site.inst->node);
  const bool is_rounding =
      c_.ast[c_.ast.kind(above) == NodeKind::Tuple ? c_.ast.parent(above) : above].op ==
      TokenKind::Minus;
  return !is_rounding &&
         !any(c_.values_in(a), [&](TermId part) { return c_[part].token == TokenKind::Slash; });
}

bool Randomness::is_committed(const Entry& entry, TermId blockhash) {
  const TermId block = c_[blockhash].a;
  if (!c_[blockhash].is(Builtin::Blockhash) || c_.is_made_of(block, Part::BlockNumber) ||
      !c_.is_made_of(block, Part::Storage))
    return false;
  return any(c_.atoms(entry), [&](TermId atom) {
    const Term& test = c_[atom];
    if (test.token == TokenKind::BangEqual)
      return test.b == Terms::kFalse && c_.unconverted(test.a) == blockhash;
    return c_.is_order(atom) && c_.is_made_of(test.a, Part::BlockNumber) &&
           c_.has(atom, Part::Storage) && !c_.has(atom, Part::Blockhash);
  });
}

void Randomness::add(const Entry& user, NodeId use, const Entry& reader, TermId value) {
  const std::vector<TermId> parts = c_.values_in(value);
  // The caller can foresee a block's time and number only if nothing unforeseeable is mixed in.
  if (any(parts, [&](TermId part) { return is_committed(reader, part); })) return;
  for (const Op op : {Op::Environment, Op::Apply}) {
    for (const Site& read : reader.sites(op)) {
      if (!is_block_value(read.value) || !among(parts, read.value) ||
          goes_elsewhere(c_.program, read.inst->node))
        continue;
      const NodeId above = c_.ast.parent(read.inst->node);
      const bool is_only_kept = &user == &reader && c_.ast.kind(above) == NodeKind::Assign &&
                                c_.ast.is_state_variable(c_.program.target(c_.ast.child(above)));
      if (!is_only_kept || read.inst->builtin == Builtin::Blockhash)
        draws_.push_back({&reader, read, use, user.is_transaction || user.is_creation});
    }
  }
}

std::vector<Randomness::Draw> Randomness::draws_from(Part parts) const {
  std::vector<Draw> found = draws_;
  std::ranges::stable_sort(
      found, {}, [](const Draw& draw) { return std::pair(!draw.matters, draw.read.inst->node); });
  std::set<NodeId> statements;
  std::vector<Draw> kept;
  for (const Draw& draw : found) {
    if (overlaps(part_of(draw.read), parts) &&
        statements.insert(statement_of(c_.ast, draw.read.inst->node)).second)
      kept.push_back(draw);
  }
  return kept;
}

}  // namespace solassay::analysis
