#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/protocol/protocol.h"
#include "analysis/symbolic/call_graph.h"
#include "analysis/symbolic/trace.h"
#include "base/json.h"
#include "inspect/selection.h"

// What each entry point does, in the source's words. `inspect`, the MCP tools and a model's prompts
// are all written from these records.
namespace solassay::inspect {

struct ValueFact {
  std::string text;
  std::vector<std::string> sources;  // Who controls it, such as `input`.
};

struct ReachFact {
  std::string who;
  std::optional<std::string> by;  // The condition that decides it.
};

struct CallFact {
  ir::ExternalKind kind = ir::ExternalKind::Function;
  std::optional<std::string> gas;
  bool is_static = false;
  bool can_reenter = false;
  bool has_window = false;  // Whether the next two were worked out.
  std::vector<std::string> locks;
  std::vector<std::string> writes_after;
};

struct EffectFact {
  analysis::EffectKind kind = analysis::EffectKind::Unknown;
  syntax::FileId file;
  std::uint32_t line = 0;
  std::string place;                // Of a read or a write.
  std::optional<std::string> name;  // Of an event or a callee.
  std::string source;               // Of arithmetic, or of code that is missing.
  std::string_view outcome;         // Of arithmetic.
  std::optional<ValueFact> target;
  std::optional<ValueFact> value;
  std::optional<ValueFact> arguments;
  std::optional<CallFact> call;
  bool in_loop = false;
  std::vector<std::string> via;
  // Reads and arithmetic have neither.
  std::vector<std::string> guards;
  std::optional<ReachFact> reach;

  // The state variable of its place.
  [[nodiscard]] std::string variable() const { return place.substr(0, place.find_first_of("[.")); }
};

struct LockFact {
  std::string place;
  std::vector<std::string> does_not_stop;
};

struct FunctionFacts {
  NodeId declaration;
  std::string title;
  syntax::FileId file;
  std::uint32_t line = 0;
  bool is_exact = true;
  bool can_succeed = true;
  std::vector<std::string> requirements;  // Of the state and the arguments that it starts with.
  std::vector<std::string>
      later_checks;  // These may see what it has changed, or what a callee has.
  ReachFact reach;
  std::vector<LockFact> locks;
  std::vector<EffectFact> effects;
};

// None if the contract is past the limit on work.
std::optional<std::vector<FunctionFacts>> facts_of(const analysis::Protocol& protocol,
                                                   const Subject& subject);

// facts_json.cpp
Json facts_json(const syntax::Ast& ast, const Subject& subject,
                const std::vector<FunctionFacts>& functions);

// facts_text.cpp
std::string facts_text(const syntax::Ast& ast, const Subject& subject,
                       const std::vector<FunctionFacts>& functions);
// Who reaches a function, what it requires, and its locks.
std::vector<std::string> function_lines(const FunctionFacts& function);
// What one of its effects does, and then each detail.
std::vector<std::string> effect_lines(const EffectFact& effect, const FunctionFacts& function);

}  // namespace solassay::inspect
