#include "review/context/parts.h"

#include <algorithm>
#include <ranges>

#include <set>
#include "base/hash.h"
#include "base/parallel.h"
#include "review/context/neighbours.h"
#include "review/context/packing.h"

namespace solassay::review::context {
namespace {

using Roots = std::vector<const Root*>;
using syntax::NodeKind;

// What discovery may send, in times the code that it shows. Instructions come on top.
constexpr double kMostRepetition = 2;

struct Fit {
  std::size_t room = 0;
  Detail most = Detail::Slices;
  std::size_t spare = 0;
  bool is_terse = false;
};

class Divider {
 public:
  Divider(const ProgramFacts& program_facts, FileId file, const Fit& fit, Division& out)
      : program_facts_(program_facts),
        ast_(program_facts.ast()),
        file_(file),
        room_(fit.room),
        most_(fit.most),
        spare_(fit.spare),
        is_terse_(fit.is_terse),
        out_(out) {}

  void run(const RootFilter& is_wanted) {
    const Scope whole = whole_file(program_facts_, file_);
    Roots roots = whole.roots;
    if (is_wanted) {
      std::erase_if(roots, [&](const Root* root) { return !is_wanted(*root); });
    } else if (!is_worth_a_look(whole) || add(whole)) {
      return;
    } else if (roots.empty()) {
      out_.omissions.push_back({ast_.files()[file_].root});
    }
    if (!roots.empty()) place(roots);
  }

 private:
  // Interfaces and lists of imports do nothing, but a file that stands alone was asked for.
  [[nodiscard]] bool is_worth_a_look(const Scope& whole) const {
    return !whole.roots.empty() || ast_.files().size() == 1 ||
           std::ranges::any_of(declarations_in(ast_, file_),
                               [&](NodeId id) { return ast_.is_state_variable(id); });
  }

  bool add_source(Scope scope) {
    scope.detail = most_ == Detail::Protocol ? most_ : Detail::Source;
    PromptContext bare(program_facts_, std::move(scope));
    const bool fits = bare.bytes() <= room_;
    if (fits) out_.parts.push_back(std::move(bare));
    return fits;
  }

  bool add(Scope scope) {
    scope.is_terse = is_terse_;
    if (most_ == Detail::Source) return add_source(scope);
    bool has_all = true;
    std::optional<PromptContext> shown =
        most_ == Detail::Protocol ? with_callees(program_facts_, scope, room_, spare_, &has_all)
                                  : fitted(program_facts_, scope, room_);
    if (!shown) return false;
    if (!has_all && spare_ < room_ && !scope.roots.empty()) {
      const Root& first = *scope.roots.front();
      out_.omissions.push_back(
          {scope.is_whole_file && first.contract ? first.contract : first.declaration,
           Omission::Kind::Callees});
    }
    for (const Root* root : scope.roots) {
      if (ast_.kind(root->declaration) != NodeKind::Modifier &&
          !program_facts_.summary(*root).contains(root->declaration))
        out_.omissions.push_back({root->declaration, Omission::Kind::Facts});
    }
    out_.parts.push_back(std::move(*shown));
    return true;
  }

  // The place in the middle half whose name has the least hash. Unlike the middle itself, it
  // seldom moves when a function is added, and so neither do the parts.
  template <class NameAt>
  static std::ptrdiff_t pivot(std::size_t count, const NameAt& name_at) {
    const std::size_t margin = std::max<std::size_t>(count / 4, 1);
    std::vector<Digest> hashes;
    for (std::size_t i = margin; i <= count - margin; ++i)
      hashes.push_back(digest_of({name_at(i)}));
    return static_cast<std::ptrdiff_t>(margin) +
           (std::ranges::min_element(hashes) - hashes.begin());
  }

  void place(const Roots& roots) {
    if (roots.front()->contract != roots.back()->contract) {
      for (auto from = roots.begin(); from != roots.end();) {
        const auto to = std::find_if(from, roots.end(), [&](const Root* root) {
          return root->contract != (*from)->contract;
        });
        place({from, to});
        from = to;
      }
      return;
    }
    if (add(Scope::of(file_, roots))) return;
    if (roots.size() == 1) {
      std::vector<NodeId> own = roots.front()->code;
      std::erase_if(own, [&](NodeId id) { return ast_.file_of(id) != file_; });
      if (roots.front()->code.size() > 1)
        out_.omissions.push_back({roots.front()->declaration, Omission::Kind::Callees});
      narrow(roots, own);
      return;
    }
    const auto middle = roots.begin() + pivot(roots.size(), [&](std::size_t i) {
                          return ast_.short_name(roots[i]->declaration);
                        });
    place({roots.begin(), middle});
    place({middle, roots.end()});
  }

  void narrow(const Roots& root, const std::vector<NodeId>& code) {
    const Scope scope{.file = file_, .roots = root, .code = code, .is_partial = true};
    if (add(scope)) return;
    if (code.size() > 1) {
      const auto middle = code.begin() + pivot(code.size(), [&](std::size_t i) {
                            return ast_.short_name(code[i]);
                          });
      narrow(root, {code.begin(), middle});
      narrow(root, {middle, code.end()});
      return;
    }
    out_.omissions.push_back(
        {code.front(), add_source(scope) ? Omission::Kind::Facts : Omission::Kind::Code});
  }

  const ProgramFacts& program_facts_;
  const syntax::Ast& ast_;
  FileId file_;
  std::size_t room_;
  Detail most_;
  std::size_t spare_;
  bool is_terse_;
  Division& out_;
};

Division by_file(const ProgramFacts& program_facts, const Fit& fit, const RootFilter& is_wanted) {
  std::vector<Division> files(program_facts.ast().files().size());
  parallel_for(files.size(), [&](std::size_t i) {
    if (program_facts.ast().files()[FileId::at(i)].requested)
      Divider(program_facts, FileId::at(i), fit, files[i]).run(is_wanted);
  });
  Division all;
  for (Division& file : files) {
    std::ranges::move(file.parts, std::back_inserter(all.parts));
    std::ranges::copy(file.omissions, std::back_inserter(all.omissions));
  }
  std::ranges::sort(all.omissions);
  all.omissions.erase(std::ranges::unique(all.omissions).begin(), all.omissions.end());
  return all;
}

bool repeats_much(const std::vector<PromptContext>& parts) {
  std::set<Spot> seen;
  double sent = 0;
  double distinct = 0;
  for (const PromptContext& part : parts) {
    for (const PromptContext::Line& line : part.lines) {
      sent += static_cast<double>(line.bytes);
      if (seen.insert(line.spot).second) distinct += static_cast<double>(line.bytes);
    }
  }
  return sent > kMostRepetition * distinct;
}

}  // namespace

Division divide(const ProgramFacts& program_facts, std::size_t room, const RootFilter& is_wanted,
                Detail most, std::size_t spare) {
  if (most != Detail::Protocol || is_wanted)
    return by_file(program_facts, {room, most, room}, is_wanted);
  Division all;
  // In a long chain of bases, each file brings all that is below it, and comments are most of that.
  // The last resort is to show only what each file runs.
  for (const Fit& fit :
       {Fit{room, most, spare}, Fit{room, most, spare, true}, Fit{room, most, room, true}}) {
    all = by_file(program_facts, fit, {});
    all.parts = packed(program_facts, std::move(all.parts), room - spare);
    if (fit.spare == room) break;
    for (PromptContext& part : all.parts)
      part = with_callers(program_facts, std::move(part), room - spare);
    if (!repeats_much(all.parts)) break;
  }
  return all;
}

std::optional<PromptContext> fitted(const ProgramFacts& program_facts, Scope scope,
                                    std::size_t room) {
  scope.detail = Detail::Facts;
  PromptContext plain(program_facts, scope);
  if (plain.bytes() > room) return std::nullopt;
  scope.detail = Detail::Slices;
  PromptContext full(program_facts, std::move(scope));
  return std::move(full.bytes() <= room ? full : plain);
}

std::optional<PromptContext> with_callees(const ProgramFacts& program_facts, Scope scope,
                                          std::size_t room, std::size_t spare, bool* has_all) {
  scope.detail = Detail::Protocol;
  PromptContext alone(program_facts, scope);
  if (alone.bytes() > room) return std::nullopt;
  // Neighbours bring the variables and types that they name, and more facts, so they may need less.
  for (std::size_t left = room - std::min(room, spare + alone.bytes());; left /= 2) {
    Scope wider = scope;
    const bool is_all = add_callees(program_facts, wider, left);
    if (has_all != nullptr) *has_all = is_all;
    if (wider.code.size() == scope.code.size()) return alone;
    if (PromptContext shown(program_facts, std::move(wider)); shown.bytes() + spare <= room)
      return shown;
  }
}

PromptContext with_callers(const ProgramFacts& program_facts, PromptContext part,
                           std::size_t room) {
  Scope wider = part.scope;
  add_callers(program_facts, wider, (room - std::min(room, part.bytes())) / 2);
  if (wider.code.size() == part.scope.code.size()) return part;
  PromptContext shown(program_facts, std::move(wider));
  return std::move(shown.bytes() <= room ? shown : part);
}

Scope whole_file(const ProgramFacts& program_facts, FileId file) {
  Roots roots;
  roots.reserve(program_facts.roots(file).size());
  for (const Root& root : program_facts.roots(file)) roots.push_back(&root);
  Scope scope = Scope::of(file, std::move(roots));
  scope.is_whole_file = true;
  return scope;
}

}  // namespace solassay::review::context
