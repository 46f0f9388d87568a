#include "solidity/ir/ssa.h"

#include <algorithm>
#include <utility>

#include "solidity/ir/dominators.h"

namespace solassay::ir {
namespace {

// The ops that only give a value: they neither act, nor read what changes, nor can fail.
bool is_removable(Op op) {
  using enum Op;
  return (op >= Constant && op <= Phi) || op == Convert || op == Tuple || op == Extract ||
         op == State || op == Field || op == Succeeded;
}

// The method of Cytron and others. A variable gets phis only between its first assignment and its
// last use, which keeps the many variables of a long function out of its last block.
class Construction {
 public:
  Construction(Function& function, const Variables& variables, sema::Steps& steps)
      : function_(function),
        blocks_(function.blocks),
        variables_(variables),
        steps_(steps),
        phis_(blocks_.size()),
        values_(variables.size()),
        undefined_(variables.size()) {}

  void run() {
    if (blocks_.size() > 1) place_phis();
    rename();
    compact(find_live());
  }

 private:
  // Most functions are small enough for these to allocate nothing.
  template <class T>
  using ByBlock = SmallTable<BlockId, T, 16>;
  template <class T>
  using ByVariable = SmallTable<VariableId, T, 16>;
  template <class T>
  using ByInst = SmallTable<InstId, T, 128>;
  using Blocks = SmallVector<BlockId, 4>;

  struct Usage {
    Blocks assigned_in;
    BlockId last_read;
  };

  [[nodiscard]] ByBlock<Blocks> frontiers() const {
    ByBlock<Blocks> found(blocks_.size());
    for (const BlockId join : blocks_.ids()) {
      for (BlockId at : blocks_[join].predecessors) {
        for (; at != blocks_[join].dominator && (found[at].empty() || found[at].back() != join);
             at = blocks_[at].dominator) {
          steps_.take();
          found[at].push_back(join);
        }
      }
    }
    return found;
  }

  [[nodiscard]] ByVariable<Usage> usages() const {
    ByVariable<Usage> found(variables_.size());
    for (const Inst& inst : function_.insts) {
      if (!inst.block) continue;
      if (inst.op == Op::Get) found[{inst.index}].last_read = inst.block;
      if (inst.op == Op::Set) found[{inst.index}].assigned_in.push_back(inst.block);
    }
    return found;
  }

  void place_phis() {
    const auto frontier = frontiers();
    ByVariable<Usage> usage = usages();
    ByBlock<VariableId> has_phi(blocks_.size());
    for (const VariableId variable : variables_.ids()) {
      Blocks& work = usage[variable].assigned_in;
      BlockId until = usage[variable].last_read;
      if (work.size() < 2 || !until) continue;
      const BlockId from = work.front();
      // A loop that starts after the variable does may read it again.
      for (BlockId loop = blocks_[until].loop; loop && loop > from;
           loop = blocks_[loop].outer_loop) {
        until = blocks_[loop].loop_end;
      }
      while (!work.empty()) {
        const BlockId block = work.back();
        work.pop_back();
        for (const BlockId join : frontier[block]) {
          if (join <= from || join > until || has_phi[join] == variable) continue;
          has_phi[join] = variable;
          add_phi(join, variable);
          work.push_back(join);
        }
      }
    }
  }

  void add_phi(BlockId block, VariableId variable) {
    const std::size_t count = blocks_[block].predecessors.size();
    steps_.take(1 + (count / 4));
    phis_[block].push_back(function_.insts.add(
        {.op = Op::Phi,
         .type = variables_[variable].type,
         .node = function_.insts[blocks_[block].first].node,
         .index = variable.index,
         .variable = variables_[variable].declaration,
         .block = block,
         .first_operand = static_cast<std::uint32_t>(function_.all_operands.size()),
         .operand_count = static_cast<std::uint32_t>(count)}));
    function_.all_operands.resize(function_.all_operands.size() + count);
  }

  // Only code that solc rejects reads a variable where it was never set.
  InstId value_of(VariableId variable) {
    if (values_[variable]) return values_[variable];
    if (!undefined_[variable]) {
      undefined_[variable] = function_.insts.add(
          {.type = variables_[variable].type, .node = function_.declaration, .block = BlockId{0}});
      phis_[BlockId{0}].push_back(undefined_[variable]);
    }
    return undefined_[variable];
  }

  void assign(VariableId variable, InstId value) {
    undo_.emplace_back(variable, std::exchange(values_[variable], value));
  }

  std::span<InstId> operands(InstId id) {
    const Inst& inst = function_.insts[id];
    return std::span(function_.all_operands).subspan(inst.first_operand, inst.operand_count);
  }

  void rename() {
    read_values_.resize(function_.insts.size());
    SmallVector<std::pair<BlockId, std::size_t>, 16> path;
    const DominatorTree tree(blocks_);
    for (const BlockId block : tree.order()) {
      for (; !path.empty() && path.back().first != blocks_[block].dominator; path.pop_back()) {
        for (; undo_.size() > path.back().second; undo_.pop_back())
          values_[undo_.back().first] = undo_.back().second;
      }
      path.emplace_back(block, undo_.size());
      for (const InstId phi : phis_[block]) assign({function_.insts[phi].index}, phi);
      for (InstId id = blocks_[block].first; id <= blocks_[block].last; ++id.index) rename(id);
      for (const BlockId next : blocks_[block].successors) {
        if (next) fill_phis(block, next);
      }
    }
  }

  void rename(InstId id) {
    for (InstId& operand : operands(id)) {
      if (operand && read_values_[operand]) operand = read_values_[operand];
    }
    const VariableId variable{function_.insts[id].index};
    if (function_.insts[id].op == Op::Get) read_values_[id] = value_of(variable);
    if (function_.insts[id].op != Op::Set) return;
    assign(variable, function_.operand(id));
    Inst& value = function_.insts[function_.operand(id)];
    if (!value.variable) value.variable = variables_[variable].declaration;
  }

  void fill_phis(BlockId from, BlockId to) {
    const std::span<const BlockId> all = blocks_[to].predecessors;
    const auto edges = std::ranges::equal_range(all, from);
    for (const InstId phi : phis_[to]) {
      const InstId value = value_of({function_.insts[phi].index});
      std::fill_n(operands(phi).begin() + (edges.begin() - all.begin()), edges.size(), value);
    }
  }

  [[nodiscard]] ByInst<bool> find_live() const {
    ByInst<bool> live(function_.insts.size());
    SmallVector<InstId, 64> work;
    for (const InstId id : function_.insts.ids()) {
      if (function_.insts[id].block && !is_removable(function_.insts[id].op)) work.push_back(id);
    }
    while (!work.empty()) {
      const InstId id = work.back();
      work.pop_back();
      if (!id || live[id]) continue;
      live[id] = true;
      for (const InstId operand : function_.operands(id)) work.push_back(operand);
    }
    return live;
  }

  void compact(const ByInst<bool>& live) {
    Table<InstId, Inst> kept;
    kept.reserve(static_cast<std::size_t>(std::count(live.begin(), live.end(), true)));
    ByInst<InstId> moved(live.size());
    const auto keep = [&](InstId id) {
      if (live[id]) moved[id] = kept.add(function_.insts[id]);
    };
    for (const BlockId id : blocks_.ids()) {
      const InstId first = InstId::at(kept.size());
      std::ranges::for_each(phis_[id], keep);
      for (InstId inst = blocks_[id].first; inst <= blocks_[id].last; ++inst.index) keep(inst);
      blocks_[id].first = first;
      blocks_[id].last = InstId::at(kept.size() - 1);
    }
    for (InstId& operand : function_.all_operands) operand = operand ? moved[operand] : operand;
    function_.insts = std::move(kept);
  }

  Function& function_;
  Table<BlockId, Block>& blocks_;
  const Variables& variables_;
  sema::Steps& steps_;
  ByBlock<SmallVector<InstId, 2>> phis_;
  ByVariable<InstId> values_;
  ByVariable<InstId> undefined_;
  ByInst<InstId> read_values_;  // Of each `Get`.
  SmallVector<std::pair<VariableId, InstId>, 32> undo_;
};

}  // namespace

void to_ssa(Function& function, const Variables& variables, sema::Steps& steps) {
  Construction(function, variables, steps).run();
}

}  // namespace solassay::ir
