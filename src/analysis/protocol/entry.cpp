#include "analysis/protocol/entry.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "analysis/interfaces/message.h"

namespace solassay::analysis {
namespace {

void sort_effects(Entry& entry) {
  entry.reads.reserve(entry.trace->effects.size());
  for (const Effect& effect : entry.trace->effects) {
    if (!entry.trace->can_last[effect.segment]) continue;
    // clang-format off
    switch (effect.kind) {
      case EffectKind::Read: entry.reads.push_back(&effect); break;
      case EffectKind::Write: entry.writes.push_back(&effect); break;
      case EffectKind::Call: entry.calls.push_back(&effect); break;
      case EffectKind::Emit: entry.events.push_back(&effect); break;
      case EffectKind::Selfdestruct: entry.destructions.push_back(&effect); break;
      case EffectKind::Arithmetic: entry.sums.push_back(&effect); break;
      case EffectKind::Unknown: entry.has_unknown = true; break;
    }
    // clang-format on
  }
}

void sort_guards(Entry& entry) {
  const Guards& guards = entry.trace->guards;
  Table<GuardId, bool> leads(guards.size());
  const auto mark = [&](GuardId id) {
    for (; id && !leads[id]; id = guards[id].previous) leads[id] = true;
  };
  mark(entry.trace->success);
  for (const auto* effects : {&entry.writes, &entry.calls, &entry.destructions}) {
    for (const Effect* effect : *effects) mark(effect->guards);
  }
  entry.checks.reserve(guards.size() / 2);
  entry.gates.reserve(guards.size());
  for (const GuardId id : guards.ids()) {
    if (guards[id].is_required) entry.checks.push_back(&guards[id]);
    if (guards[id].frame && (leads[id] || guards[id].is_required))
      entry.gates.push_back(&guards[id]);
  }
}

constexpr std::uint64_t kKeptOps = [] {
  std::uint64_t kept = 0;
  for (const Op one : {Op::Environment, Op::Binary, Op::Convert, Op::Apply, Op::Assembly,
                       Op::Element, Op::Call, Op::External, Op::Branch})
    kept |= std::uint64_t{1} << static_cast<unsigned>(one);
  return kept;
}();

bool is_kept(Op op) { return ((kKeptOps >> static_cast<unsigned>(op)) & 1U) != 0; }

// A counting sort.
void sort_sites(Entry& entry) {
  auto& starts = entry.site_starts;
  for (const Frame& frame : entry.trace->frames) {
    for (const ir::InstId at : frame.code->insts.ids())
      starts.at(static_cast<std::size_t>(frame.code->insts[at].op) + 1) +=
          frame.values[at] ? 1U : 0U;
  }
  for (std::size_t op = 0; op + 1 < starts.size(); ++op)
    starts.at(op + 1) = starts.at(op) + (is_kept(static_cast<Op>(op)) ? starts.at(op + 1) : 0);
  entry.all_sites.resize(starts.back());
  auto next = starts;
  for (const FrameId id : entry.trace->frames.ids()) {
    const Frame& frame = entry.trace->frames[id];
    for (const ir::InstId at : frame.code->insts.ids()) {
      const ir::Inst& inst = frame.code->insts[at];
      if (!is_kept(inst.op) || !frame.values[at]) continue;
      const auto operand = [&](std::size_t position) {
        const ir::InstId given = frame.code->operand(at, position);
        return given ? frame.values[given] : TermId{};
      };
      entry.all_sites[next.at(static_cast<std::size_t>(inst.op))++] = {
          id, &inst, frame.guards[at], frame.values[at], {operand(0), operand(1)}};
    }
  }
}

}  // namespace

std::span<const Site> Entry::sites(Op op) const {
  if (!is_kept(op)) throw std::logic_error("a rule asks for instructions that are not kept");
  const auto at = static_cast<std::size_t>(op);
  return std::span(all_sites).first(site_starts.at(at + 1)).subspan(site_starts.at(at));
}

Entry make_entry(const Terms& terms, const EntryPoint& point, std::size_t index) {
  const Ast& ast = terms.program().ast();
  const NodeId function = point.trace.function;
  Entry entry{.index = index,
              .trace = &point.trace,
              .function = function,
              .is_creation = ast.kind(function) == NodeKind::Contract};
  const NodeId declared = entry.is_creation
                              ? terms.program().special_function(function, Keyword::Constructor)
                              : function;
  const Mutability mutability = declared ? ast[declared].mutability : Mutability::NonPayable;
  entry.is_payable = mutability == Mutability::Payable;
  sort_effects(entry);
  sort_guards(entry);
  sort_sites(entry);
  // A library's code runs on the storage of its caller, and a `constant` function of 0.4 can write.
  const bool only_reads =
      mutability == Mutability::Pure || (mutability == Mutability::View && entry.writes.empty());
  entry.is_transaction = point.is_transaction && !only_reads && point.trace.can_succeed &&
                         ast[ast.contract_of(function)].keyword != Keyword::Library;
  for (const Effect* call : entry.calls) {
    Message message = message_of(terms, *call);
    add_payments(terms, *call, message, entry.payments);
    if (message.standard != nullptr) entry.standard_calls.push_back({call, std::move(message)});
  }
  return entry;
}

}  // namespace solassay::analysis
