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

// `a / b + (a % b == 0 ? 0 : 1)`
bool rounds_up(const Entry& entry, const Site& site) {
  return site.inst->token == TokenKind::Percent && any(entry.sums, [&](const Effect* sum) {
           return sum->inst->token == TokenKind::Slash && sum->subject == site.operands[0] &&
                  sum->value == site.operands[1];
         });
}

// What an entry point stores, pays, sends or returns, and what decides whether it does.
class Outcome {
 public:
  Outcome(Contract& c, const Entry& entry) : terms_(c.terms()) {
    TermList values;
    std::set<GuardId> points;
    for (const auto* effects : {&entry.writes, &entry.calls, &entry.destructions}) {
      for (const Effect* effect : *effects) {
        // A salt only makes an address new.
        if (effect->kind == EffectKind::Call && effect->inst->external == ExternalKind::Create)
          continue;
        values.insert(values.end(), {effect->value, effect->subject, effect->arguments});
        points.insert(effect->guards);
      }
    }
    if (!c.is_address(entry.trace->result)) values.push_back(entry.trace->result);
    values_ = c.all_behind(std::move(values));
    std::set<TermId> known;
    std::set<TermId> before;
    for (const GuardId point : points) {
      std::ranges::copy(c.conditions(entry, point), std::inserter(known, known.end()));
      std::ranges::copy(c.conditions_before(entry, point), std::inserter(before, before.end()));
    }
    conditions_ = c.all_behind({known.begin(), known.end()});
    for (const TermId test : before) {
      for (const TermId atom : c.atoms(test)) {
        if (c[atom].token == TokenKind::EqualEqual) matches_.insert(atom);
      }
    }
  }

  [[nodiscard]] bool rests_on(const Site& draw) const {
    if (values_.contains(draw.value)) return true;
    if (draw.inst->token != TokenKind::EqualEqual && draw.inst->token != TokenKind::BangEqual)
      return conditions_.contains(draw.value);
    // A match with a guess must be what leads there. To stop on one picks no winner.
    return matches_.contains(draw.value) || matches_.contains(terms_.known_negation(draw.value));
  }

 private:
  const Terms& terms_;
  FlatSet<TermId> values_;
  FlatSet<TermId> conditions_;
  FlatSet<TermId> matches_;
};

}  // namespace

Randomness::Randomness(Contract& contract) : c_(contract) {
  for (const Entry& entry : c_.entries()) {
    for (const Effect* write : entry.writes) {
      // Slots that assembly works out all have one shape, which says nothing of any of them.
      const TermId shape = c_.terms().shape(write->subject);
      const Term& root = c_[c_.terms().root(shape)];
      if ((!root.is(TermKind::Slot) || root.slot_number()) && is_made_as_noise(write->value) &&
          is_plain_noise(write->value))
        noisy_places_.insert(shape);
    }
  }
  for (const Entry& entry : c_.entries()) find_draws(entry);
}

void Randomness::find_draws(const Entry& entry) {
  FlatSet<TermId> seen;
  std::optional<Outcome> outcome;
  for (const Op op : {Op::Binary, Op::Convert, Op::Element}) {
    for (const Site& site : entry.sites(op)) {
      const auto is_of_block = [&](TermId id) { return c_.from(id, Source::Block); };
      if (!any(site.operands, is_of_block) || !seen.insert(site.value).second || !draws(site) ||
          (rounds_up(entry, site) && !is_noise(site.operands[0])))
        continue;
      if (!outcome) outcome.emplace(c_, entry);
      if (!entry.is_transaction || outcome->rests_on(site)) trace_back(entry, site);
    }
  }
}

void Randomness::trace_back(const Entry& entry, const Site& use) {
  const TermId value = use.inst->token == TokenKind::Percent ? use.operands[0] : use.value;
  add(entry, use.inst->node, entry, value);
  for (const TermId place : c_.places_in(value)) {
    if (!traced_.emplace(entry.index, c_.terms().shape(place), c_.has(value, Part::Hash)).second)
      continue;
    for (const Use& write : c_.writes_to(place)) {
      const TermId stored = write.effect->value;
      if ((is_made_as_noise(stored) && is_plain_noise(stored)) ||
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
  if (!c_.from(id, Source::Block) ||
      !c_.is_made_of(id, Part::Hash | Part::Blockhash | Part::Entropy))
    return false;
  const auto [found, is_new] = made_as_noise_.try_emplace(id);
  if (!is_new) return found->second;
  found->second = any(c_.values_in(id), [&](TermId part) {
    const Term& term = c_[part];
    if (term.is(Builtin::Blockhash) || term.is(Builtin::Difficulty) || term.is(Builtin::Prevrandao))
      return true;
    return c_.is_hash(part) && c_.from(part, Source::Block);
  });
  return found->second;
}

// Whether operators alone lead to the noise. A value from memory, or from code that was not
// followed, may only have lain beside it.
bool Randomness::is_plain_noise(TermId id) {
  if (!is_noise(id)) return false;
  FlatSet<TermId> seen;
  for (TermList work{id}; !work.empty();) {
    const TermId next = work.back();
    const Term& term = c_[next];
    work.pop_back();
    if (!next || !seen.insert(next).second) continue;
    const bool is_source = c_.is_hash(next) || is_block_value(next) || c_.is_stored(next);
    if (is_source && is_noise(next)) return true;
    if (term.is(TermKind::Choice) ||
        (term.kind >= TermKind::Unary && term.kind <= TermKind::Convert))
      std::ranges::copy(term.parts(), std::back_inserter(work));
  }
  c_.facts().steps().take(seen.size() / 16);
  return false;
}

bool Randomness::draws(const Site& site) {
  const auto [a, b] = site.operands;
  if (c_.has(a, Part::Signer) || c_.has(b, Part::Signer)) return false;
  if (site.inst->op == Op::Element) return c_.type(a).is(TypeKind::FixedBytes) && is_noise(a);
  if (site.inst->op == Op::Convert) {
    const sema::Type& to = c_.program.types()[site.inst->type];
    return to.is(TypeKind::Integer) && to.bits < 128 && c_.type(a).bits > to.bits &&
           is_plain_noise(a);
  }
  const TokenKind op = site.inst->token;
  if (op == TokenKind::EqualEqual || op == TokenKind::BangEqual) {
    const auto is_guessed = [&](TermId secret, TermId guess) {
      // To name a block together with its hash pins a chain, and guesses nothing.
      const bool is_pin =
          c_[secret].is(Builtin::Blockhash) && c_.is_made_of(c_[secret].arguments(), Part::Input);
      return guess != Terms::kFalse && !c_.has(guess, Part::Hash) && is_plain_noise(secret) &&
             !c_.is_stored(secret) && !is_pin;
    };
    return is_guessed(a, b) || is_guessed(b, a);
  }
  // What is left of a hash after a short shift is still an id, and no number in a range.
  if (op == TokenKind::GreaterGreater && c_.number(b) != nullptr && *c_.number(b) <= Number(128))
    return false;
  if (op != TokenKind::Percent && op != TokenKind::Amp)
    return (op == TokenKind::Slash || op == TokenKind::GreaterGreater || sema::is_comparison(op)) &&
           (is_plain_noise(a) || is_plain_noise(b));
  return is_plain_noise(a) || is_remainder_a_draw(site);
}

// Of a `%` or `&` whose operand is not plainly noise.
bool Randomness::is_remainder_a_draw(const Site& site) {
  const auto [a, b] = site.operands;
  const TokenKind op = site.inst->token;
  // The time of day, the day of the week, an epoch and a shortened time are no draws.
  const Number* size = c_.number(b);
  if (size != nullptr &&
      (*size >= Number(3600) &&
       (op == TokenKind::Amp || (*size / Number(60)).is_integer() || size->bits() > 24)))
    return false;
  if (op == TokenKind::Percent && is_noise(a)) return true;
  if (!c_.is_made_of(a, Part::Block) || c_.has(b, Part::Block)) return false;
  // The time since a moment is a position in a schedule, or a length.
  const auto is_span = [&](TermId part) {
    return c_[part].token == TokenKind::Slash ||
           (c_[part].token == TokenKind::Minus && c_.is_made_of(c_[part].left(), Part::Clock) &&
            c_.number(c_[part].right()) == nullptr) ||
           (c_[part].token == TokenKind::Minus && c_.is_made_of(c_[part].right(), Part::Clock));
  };
  const NodeId above = c_.ast.parent(site.inst->node);
  const bool is_rounding =
      c_.ast[c_.ast.kind(above) == NodeKind::Tuple ? c_.ast.parent(above) : above].op ==
      TokenKind::Minus;
  return !is_rounding && !any(c_.values_in(a), is_span);
}

bool Randomness::is_committed(const Entry& entry, TermId blockhash) {
  const TermId block = c_[blockhash].arguments();
  if (!c_[blockhash].is(Builtin::Blockhash) || c_.is_made_of(block, Part::BlockNumber) ||
      !c_.is_made_of(block, Part::Storage))
    return false;
  const auto is_not_blank = [&](TermId atom) {
    return c_[atom].token == TokenKind::BangEqual && c_[atom].right() == Terms::kFalse &&
           c_.unconverted(c_[atom].left()) == blockhash;
  };
  const auto is_deadline = [&](TermId test) {
    return c_.is_order(test) && c_.is_made_of(c_[test].left(), Part::BlockNumber) &&
           c_.has(test, Part::Storage) && !c_.has(test, Part::Blockhash);
  };
  return c_.find_decision(entry, is_not_blank) ||
         any(entry.sites(Op::Apply), [&](const Site& read) {
           return read.value == blockhash && any(c_.conditions(entry, read.guards), is_deadline);
         });
}

void Randomness::add(const Entry& user, NodeId use, const Entry& reader, TermId value) {
  if (!c_.is_made_of(value, Part::Block)) return;
  const TermList parts = c_.values_in(value);
  // The caller can foresee a block's time and number only if nothing unforeseeable is mixed in.
  if (c_.has(value, Part::Blockhash) &&
      any(parts, [&](TermId part) { return is_committed(reader, part); }))
    return;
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
