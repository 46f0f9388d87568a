#include "review/context/neighbours.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/text.h"

namespace solassay::review::context {
namespace {

using syntax::NodeKind;

// More implementations than this of one call are a choice that a deployment makes.
constexpr std::size_t kMostImplementations = 3;
// A library may have hundreds of callers, and a few show how it is used.
constexpr std::size_t kCallerBytes = 16'000;
constexpr std::size_t kNumberBytes = 6;

// About what a declaration takes in a prompt, with its comment and line numbers.
std::size_t bytes_of(const ProgramFacts& program_facts, NodeId declaration, bool with_comment) {
  const syntax::Ast& ast = program_facts.ast();
  const std::string_view text = ast.text(declaration);
  std::size_t bytes =
      text.size() + (kNumberBytes * static_cast<std::size_t>(1 + std::ranges::count(text, '\n')));
  for (Spot above = Spot::at(ast, ast[declaration].span.begin);
       with_comment && --above.line > 0 && trim(program_facts.code(above)).empty();) {
    const std::string_view line = trim(ast.line_text(above.file, above.line));
    if (line.empty()) break;
    bytes += line.size() + (2 * kNumberBytes);
  }
  return bytes;
}

class Widener {
 public:
  Widener(const ProgramFacts& program_facts, Scope& scope, std::size_t room)
      : program_facts_(program_facts),
        ast_(program_facts.ast()),
        scope_(scope),
        room_(room),
        shown_(scope.code.begin(), scope.code.end()) {}

  // All of it or none.
  bool add(const std::vector<NodeId>& code) {
    std::vector<NodeId> fresh;
    std::size_t bytes = 0;
    for (const NodeId id : code) {
      if (shown_.contains(id) || (scope_.is_whole_file && scope_.reviews(ast_.file_of(id))))
        continue;
      fresh.push_back(id);
      bytes += bytes_of(program_facts_, id, !scope_.is_terse);
    }
    if (bytes > room_) return false;
    room_ -= bytes;
    shown_.insert(fresh.begin(), fresh.end());
    scope_.code.insert(scope_.code.end(), fresh.begin(), fresh.end());
    return true;
  }

  // The roots have only the entry points that run some of a contract's own code.
  bool add_bases() {
    bool fitted = true;
    for (const NodeId contract : declarations_in(ast_, scope_.file)) {
      if (!scope_.is_whole_file || ast_.kind(contract) != NodeKind::Contract) continue;
      for (const NodeId base : program_facts_.program().inheritance().linearisation(contract)) {
        if (ast_.files()[ast_.file_of(base)].role == syntax::Role::Dependency ||
            ast_[base].keyword == syntax::Keyword::Interface)
          continue;
        fitted = add({ast_.members(base).begin(), ast_.members(base).end()}) && fitted;
      }
    }
    return fitted;
  }

  bool add_callees() {
    bool fitted = true;
    for (const Root* callee : callees_of(program_facts_, scope_.roots))
      fitted = add(callee->code) && fitted;
    for (const Root* root : scope_.roots) {
      // Where no code is known, an interface still says what the call is meant to do.
      for (const NodeId declared : root->calls) {
        if (ast_.kind(declared) != NodeKind::Contract) add({declared});
      }
    }
    return fitted;
  }

  void add_callers() {
    std::vector<NodeId> own = scope_.code;
    std::erase_if(own, [&](NodeId id) { return !scope_.reviews(ast_.file_of(id)); });
    std::vector<const Root*> callers;
    for (const NodeId function : own)
      std::ranges::copy(program_facts_.callers(function), std::back_inserter(callers));
    std::ranges::stable_sort(callers, {}, [&](const Root* root) {
      return std::string_view(program_facts_.path(program_facts_.file_of(*root)));
    });
    room_ = std::min(room_, kCallerBytes);
    std::set<const Root*> seen;
    for (const Root* caller : callers) {
      if (!seen.insert(caller).second) continue;
      std::vector<NodeId> code = caller->code;
      std::erase_if(code,
                    [&](NodeId id) { return ast_.file_of(id) != program_facts_.file_of(*caller); });
      add(code);
    }
  }

 private:
  const ProgramFacts& program_facts_;
  const syntax::Ast& ast_;
  Scope& scope_;
  std::size_t room_;
  std::unordered_set<NodeId> shown_;
};

}  // namespace

std::vector<const Root*> callees_of(const ProgramFacts& program_facts,
                                    const std::vector<const Root*>& roots) {
  const syntax::Ast& ast = program_facts.ast();
  std::vector<const Root*> found;
  for (const Root* root : roots) {
    for (const analysis::Implementation& callee : root->callees) {
      std::set<NodeId> rivals;
      for (const analysis::Implementation& other : root->callees) {
        if (ast.name(other.function) == ast.name(callee.function)) rivals.insert(other.function);
      }
      if (rivals.size() > kMostImplementations) continue;
      // An entry point that a contract only inherits is a root of its base.
      for (const NodeId holder : {callee.contract, callee.function}) {
        const std::vector<Root>& all = program_facts.roots(ast.file_of(holder));
        const auto own = std::ranges::find(all, callee.function, &Root::declaration);
        if (own == all.end()) continue;
        if (std::ranges::count(found, &*own) + std::ranges::count(roots, &*own) == 0)
          found.push_back(&*own);
        break;
      }
    }
  }
  return found;
}

bool add_callees(const ProgramFacts& program_facts, Scope& scope, std::size_t room) {
  Widener widener(program_facts, scope, room);
  const bool has_bases = widener.add_bases();
  return widener.add_callees() && has_bases;
}

void add_callers(const ProgramFacts& program_facts, Scope& scope, std::size_t room) {
  Widener(program_facts, scope, room).add_callers();
}

}  // namespace solassay::review::context
