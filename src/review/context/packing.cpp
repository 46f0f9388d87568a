#include "review/context/packing.h"

#include <algorithm>
#include <bit>
#include <set>

namespace solassay::review::context {
namespace {

// A model reads a longer prompt less closely, and an edit sends all of it again.
constexpr std::size_t kMostBytes = 300'000;
// A part joins another that already shows this share of it.
constexpr double kSharedEnough = 0.25;
// Past this many parts, those that share nothing are joined up to this size.
constexpr std::size_t kFewParts = 8;
constexpr std::size_t kSmallBytes = 48'000;
// For facts and headings, and for a line's number.
constexpr double kAddedShare = 1.1;
constexpr std::size_t kAddedBytes = 8;

struct Pack {
  std::vector<std::size_t> members;
  std::set<Spot> lines;
  std::size_t bytes = 0;
};

class Packer {
 public:
  Packer(const ProgramFacts& program_facts, const std::vector<PromptContext>& parts,
         std::size_t room)
      : program_facts_(program_facts),
        parts_(parts),
        room_(static_cast<std::size_t>(static_cast<double>(std::min(room, kMostBytes)) /
                                       kAddedShare)) {}

  void add(std::size_t index) {
    const std::size_t all = fresh_bytes({}, index);
    Pack* best = nullptr;
    auto least = static_cast<std::size_t>(static_cast<double>(all) * (1 - kSharedEnough));
    for (Pack& pack : packs) {
      const std::size_t fresh = fresh_bytes(pack, index);
      if (fresh > least || pack.bytes + fresh > room_) continue;
      best = &pack;
      least = fresh;
    }
    join(best == nullptr ? packs.emplace_back() : *best, index);
  }

  void join_small() {
    if (packs.size() <= kFewParts) return;
    std::ranges::sort(packs, {}, [&](const Pack& pack) {
      return std::string_view(program_facts_.path(parts_[pack.members.front()].scope.file));
    });
    std::vector<Pack> joined;
    for (Pack& pack : packs) {
      if (joined.empty() || joined.back().bytes + pack.bytes > std::min(room_, kSmallBytes)) {
        joined.push_back(std::move(pack));
        continue;
      }
      for (const std::size_t index : pack.members) join(joined.back(), index);
    }
    packs = std::move(joined);
  }

  std::vector<Pack> packs;

 private:
  [[nodiscard]] std::size_t fresh_bytes(const Pack& pack, std::size_t index) const {
    std::size_t bytes = 0;
    for (const PromptContext::Line& line : parts_[index].lines) {
      if (!pack.lines.contains(line.spot)) bytes += line.bytes + kAddedBytes;
    }
    return bytes;
  }

  void join(Pack& pack, std::size_t index) const {
    pack.bytes += fresh_bytes(pack, index);
    pack.members.push_back(index);
    for (const PromptContext::Line& line : parts_[index].lines) pack.lines.insert(line.spot);
  }

  const ProgramFacts& program_facts_;
  const std::vector<PromptContext>& parts_;
  std::size_t room_;
};

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): each level has less room.
std::vector<PromptContext> packed(const ProgramFacts& program_facts,
                                  std::vector<PromptContext> parts, std::size_t room) {
  // The largest first, by a measure so coarse that an edit seldom changes the order, and so the
  // parts.
  std::ranges::stable_sort(parts, {}, [&](const PromptContext& part) {
    return std::pair(-static_cast<int>(std::bit_width(part.lines.size())),
                     std::string_view(program_facts.path(part.scope.file)));
  });
  Packer packer(program_facts, parts, room);
  std::vector<PromptContext> out;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].scope.is_whole_file) {
      packer.add(i);
    } else {
      out.push_back(parts[i]);
    }
  }
  packer.join_small();
  for (const Pack& pack : packer.packs) {
    Scope scope = parts[pack.members.front()].scope;
    for (const std::size_t index : std::span(pack.members).subspan(1)) {
      const Scope& other = parts[index].scope;
      scope.more_files.push_back(other.file);
      scope.roots.insert(scope.roots.end(), other.roots.begin(), other.roots.end());
      scope.code.insert(scope.code.end(), other.code.begin(), other.code.end());
    }
    if (PromptContext joined(program_facts, std::move(scope)); joined.bytes() <= room) {
      out.push_back(std::move(joined));
      continue;
    }
    // Its facts took more than was allowed for them.
    std::vector<PromptContext> again;
    again.reserve(pack.members.size());
    for (const std::size_t index : pack.members) again.push_back(parts[index]);
    if (again.size() > 1) again = packed(program_facts, std::move(again), room - (room / 8));
    std::ranges::move(again, std::back_inserter(out));
  }
  return out;
}

}  // namespace solassay::review::context
