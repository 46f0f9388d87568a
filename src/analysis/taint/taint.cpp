#include "analysis/taint/taint.h"

namespace solassay::analysis {
namespace {

Sources merged(Sources a, Sources b) { return a | b; }
constexpr Sources bit(Source source) { return static_cast<Sources>(source); }

Sources own_sources(const Term& term) {
  if (term.is(TermKind::Parameter)) return bit(Source::Input);
  if (term.is(TermKind::Result)) return bit(Source::Callee);
  // clang-format off
  switch (term.builtin) {
    case Builtin::Value: case Builtin::Data: case Builtin::Sig: case Builtin::Gas: case Builtin::GasPrice:
      return bit(Source::Input);
    case Builtin::Sender: case Builtin::Origin:
      return bit(Source::Sender);
    case Builtin::Timestamp: case Builtin::BlockNumber: case Builtin::Coinbase: case Builtin::Difficulty: case Builtin::Prevrandao:
    case Builtin::GasLimit: case Builtin::BaseFee: case Builtin::BlobBaseFee: case Builtin::SlotNumber: case Builtin::Blockhash:
      return bit(Source::Block);
    default:
      return 0;
  }
  // clang-format on
}

// What a write leaves for later readers.
Sources stored_sources(Sources value, bool is_open) {
  const bool is_callers = (value & (bit(Source::Input) | bit(Source::Sender))) != 0;
  const Sources lasting = value & (bit(Source::Block) | bit(Source::Callee) | bit(Source::Earlier));
  return is_open && is_callers ? merged(lasting, bit(Source::Earlier)) : lasting;
}

// Slots that assembly works out from no constant all have one shape, which says nothing.
bool writes_known_place(const Terms& terms, const Effect& effect) {
  if (effect.kind != EffectKind::Write) return false;
  const Term& root = terms[terms.root(terms.shape(effect.subject))];
  return !root.is(TermKind::Slot) || root.slot_number();
}

}  // namespace

Taint::Taint(const Terms& terms, std::span<const Flow> flows, std::span<const EntryPoint> entries,
             const Access& access, sema::Steps& steps)
    : sources_(terms.size() + 1) {
  for (TermId id{0}; id.index < terms.size(); ++id.index)
    sources_[slot_after_none(id)] = own_sources(terms[id]);
  ByShape<Sources, merged> stored(terms);
  for (bool changed = true; changed;) {
    steps.take((terms.size() + flows.size()) / 4);
    for (TermId id{0}; id.index < terms.size(); ++id.index) {
      const Term& term = terms[id];
      const auto [first, second] = term.parts();
      sources_[slot_after_none(id)] |=
          terms.is_stored(id)
              ? stored.at(term.place())
              : merged(of(first), of(term.is(TermKind::Result) ? TermId{} : second));
    }
    changed = false;
    for (const Flow& flow : flows) {
      // Constants are shared, and nothing flows into one.
      if (terms.number(flow.to) != nullptr) continue;
      changed = changed || merged(of(flow.to), of(flow.from)) != of(flow.to);
      sources_[slot_after_none(flow.to)] |= of(flow.from);
    }
    for (std::size_t entry = 0; entry < entries.size(); ++entry) {
      for (const Effect& effect : entries[entry].trace.effects) {
        if (writes_known_place(terms, effect))
          changed |= stored.add(effect.subject,
                                stored_sources(of(effect.value), access.is_open(entry, effect)));
      }
    }
  }
}

}  // namespace solassay::analysis
