#pragma once

#include <cstddef>

#include "base/id.h"

namespace solassay::analysis {

using SegmentId = Id<struct SegmentTag>;

// The stretches of a trace that have no branch, and which can follow which.
class Segments {
 public:
  [[nodiscard]] std::size_t size() const { return last_edges_.size(); }
  void reserve(std::size_t count) {
    last_edges_.reserve(count);
    edges_.reserve(count);
  }
  SegmentId add() { return last_edges_.add({}); }
  void link(SegmentId from, SegmentId to) {
    last_edges_[from] = edges_.add({from, to, last_edges_[from]});
  }

  template <class Visit>
  void for_each_successor(SegmentId id, Visit visit) const {
    for (EdgeId at = last_edges_[id]; at; at = edges_[at].earlier) visit(edges_[at].to);
  }

  // One round of marking the segments that lead to a marked one. False if it marked none. Most
  // edges go forward, so only loops take more rounds.
  bool mark_predecessors(Table<SegmentId, bool>& marked) const {
    bool changed = false;
    for (std::size_t i = edges_.size(); i-- > 0;) {
      const Edge& edge = edges_[EdgeId::at(i)];
      if (marked[edge.to] && !marked[edge.from]) marked[edge.from] = changed = true;
    }
    return changed;
  }

 private:
  using EdgeId = Id<struct EdgeTag>;
  struct Edge {
    SegmentId from;
    SegmentId to;
    EdgeId earlier;  // From the same segment.
  };

  Table<SegmentId, EdgeId> last_edges_;
  Table<EdgeId, Edge> edges_;
};

}  // namespace solassay::analysis
