#include "analysis/protocol/entry.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "analysis/interfaces/message.h"

namespace solassay::analysis {
namespace {

void sort_effects(Entry& entry) {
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
  for (const GuardId id : guards.ids()) {
    if (guards[id].is_required) entry.checks.push_back(&guards[id]);
    if (guards[id].frame && (leads[id] || guards[id].is_required))
      entry.gates.push_back(&guards[id]);
  }
}

constexpr std::array kKeptOps = {Op::Environment, Op::Binary, Op::Convert,  Op::Apply, Op::Assembly,
                                 Op::Element,     Op::Call,   Op::External, Op::Branch};

// A counting sort.
void sort_sites(Entry& entry) {
  const auto each = [&](auto visit) {
    for (const FrameId id : entry.trace->frames.ids()) {
      const Frame& frame = entry.trace->frames[id];
      for (const ir::InstId at : frame.code->insts.ids()) {
        if (frame.values[at])
          visit(id, frame, at, static_cast<std::size_t>(frame.code->insts[at].op));
      }
    }
  };
  std::array<std::size_t, static_cast<std::size_t>(Op::Halt) + 1> counts{};
  each([&](FrameId, const Frame&, ir::InstId, std::size_t op) { ++counts.at(op); });
  decltype(counts) next{};
  next.fill(SIZE_MAX);
  std::size_t total = 0;
  for (const Op op : kKeptOps)
    next.at(static_cast<std::size_t>(op)) =
        std::exchange(total, total + counts.at(static_cast<std::size_t>(op)));
  entry.all_sites.resize(total);
  each([&](FrameId id, const Frame& frame, ir::InstId at, std::size_t op) {
    if (next.at(op) == SIZE_MAX) return;
    const auto operand = [&](std::size_t position) {
      const ir::InstId given = frame.code->operand(at, position);
      return given ? frame.values[given] : TermId{};
    };
    entry.all_sites[next.at(op)++] = {
        id, &frame.code->insts[at], frame.guards[at], frame.values[at], {operand(0), operand(1)}};
  });
}

}  // namespace

std::span<const Site> Entry::sites(Op op) const {
  if (std::ranges::find(kKeptOps, op) == kKeptOps.end())
    throw std::logic_error("a rule asks for instructions that are not kept");
  return std::ranges::equal_range(all_sites, op, {},
                                  [](const Site& site) { return site.inst->op; });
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
