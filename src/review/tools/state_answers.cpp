#include "review/tools/state_answers.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>

namespace solassay::review::tools {
namespace {

using analysis::EffectKind;
using inspect::EffectFact;
using inspect::FunctionFacts;
using Functions = std::vector<FunctionFacts>;

// Joins what `answer` says of each contract that the arguments name.
template <class Answer>
std::string for_each_subject(const Reading& reading, const Arguments& arguments,
                             const Answer& answer) {
  const analysis::Protocol protocol(reading.module);
  std::string out;
  for (const inspect::Subject& subject :
       inspect::select_subjects(reading.program, arguments.request)) {
    auto facts = inspect::facts_of(protocol, subject);
    if (!facts)
      throw Error("the contract is past the limit on work, and has no facts", "use `get_ssa`");
    out += answer(subject, *facts);
  }
  return out;
}

bool is_place_of(const EffectFact& effect, const std::string& variable) {
  return variable.empty() || effect.variable() == variable;
}

std::string name_of(const FunctionFacts& function) {
  const std::string title = function.title.substr(0, function.title.find('('));
  return title.substr(title.rfind('.') + 1);
}

// The effects that `lines_of` has something for, each once, under the function's title.
template <class Lines>
std::string effects_text(const syntax::Ast& ast, const FunctionFacts& function,
                         const Lines& lines_of) {
  std::string out;
  std::set<std::string> seen;
  for (const EffectFact& effect : function.effects) {
    const std::vector<std::string> lines = lines_of(effect);
    const std::string text = fmt::format(
        "{:>8}  {}\n", inspect::line_label(ast, effect.file, effect.line, function.file),
        join(lines, "\n            "));
    if (!lines.empty() && seen.insert(text).second) out += text;
  }
  return out;
}

std::string function_heading(const FunctionFacts& function) {
  return fmt::format("  {}  line {}{}", function.title, function.line,
                     function.is_exact ? "" : "  (not exact)");
}

std::string storage_summary(const Functions& functions, const std::string& variable) {
  std::map<std::string, std::map<bool, std::set<std::string>>> users;  // True for writers.
  std::set<std::string> unknown;
  for (const FunctionFacts& function : functions) {
    for (const EffectFact& effect : function.effects) {
      if (effect.kind == EffectKind::Unknown) unknown.insert(name_of(function));
      if (!effect.place.empty() && is_place_of(effect, variable))
        users[effect.variable()][effect.kind == EffectKind::Write].insert(name_of(function));
    }
  }
  std::string out;
  for (auto& [name, by] : users) {
    const auto list = [](const std::set<std::string>& names) {
      return names.empty() ? "none" : join({names.begin(), names.end()}, ", ");
    };
    out += fmt::format("  {}: written by {}; read by {}\n", name, list(by[true]), list(by[false]));
  }
  if (!unknown.empty())
    out += "  Code is missing in " + join({unknown.begin(), unknown.end()}, ", ") + "\n";
  return out.empty() ? "  No such storage is read or written.\n" : out;
}

std::string accesses_text(const syntax::Ast& ast, const Functions& functions,
                          const std::string& variable) {
  std::string out;
  for (const FunctionFacts& function : functions) {
    const std::string accesses = effects_text(ast, function, [&](const EffectFact& effect) {
      if (effect.place.empty() || !is_place_of(effect, variable)) return std::vector<std::string>();
      return std::vector{inspect::effect_lines(effect, function).front()};
    });
    if (!accesses.empty()) out += function_heading(function) + "\n" + accesses;
  }
  return out;
}

std::string reach_summary(const Functions& functions) {
  std::map<std::string, std::size_t> counts;
  for (const FunctionFacts& function : functions)
    ++counts[function.can_succeed ? function.reach.who : "nobody"];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [who, count] : counts) parts.push_back(fmt::format("{} {}", count, who));
  return fmt::format("  {}, by who can call: {}. Name a `function` for its checks.\n",
                     count_of(functions.size(), "function"), join(parts, ", "));
}

std::string reach_line(const FunctionFacts& function) {
  std::vector<std::string> parts{inspect::function_lines(function).front()};
  for (const inspect::LockFact& lock : function.locks) parts.push_back("lock: " + lock.place);
  std::set<std::string> narrower;
  for (const EffectFact& effect : function.effects) {
    if (effect.reach && effect.reach->by && effect.reach->who != function.reach.who)
      narrower.insert(fmt::format("in part {}, by {}", effect.reach->who, *effect.reach->by));
  }
  parts.insert(parts.end(), narrower.begin(), narrower.end());
  return function_heading(function) + "  " + join(parts, "; ") + "\n";
}

// What the function as a whole requires, and then only the effects that have more to them.
std::string guards_text(const syntax::Ast& ast, const FunctionFacts& function) {
  const auto lines_of = [&](const EffectFact& effect) {
    if (!effect.reach || effect.kind == EffectKind::Emit) return std::vector<std::string>();
    std::vector<std::string> lines = inspect::effect_lines(effect, function);
    if (lines.size() == 1 && effect.kind != EffectKind::Unknown) return std::vector<std::string>();
    lines.front() =
        fmt::format("{} {}", analysis::kEffectKinds[effect.kind],
                    effect.call ? effect.name.value_or(ir::kExternalKinds[effect.call->kind])
                                : effect.place + effect.source);
    return lines;
  };
  return fmt::format("{}\n    {}\n{}", function_heading(function),
                     join(inspect::function_lines(function), "\n    "),
                     effects_text(ast, function, lines_of));
}

std::string subject_heading(const Reading& reading, const inspect::Subject& subject) {
  return inspect::heading_of(inspect::subject_json(reading.ast(), subject)) + "\n";
}

}  // namespace

std::string get_storage(const Arguments& arguments) {
  const Reading reading(arguments, Workspace::Extent::Path);
  const bool is_narrowed = !arguments.variable.empty() || !arguments.request.function.empty();
  const auto answer = [&](const inspect::Subject& subject, const Functions& functions) {
    return subject_heading(reading, subject) + storage_summary(functions, arguments.variable) +
           (is_narrowed ? accesses_text(reading.ast(), functions, arguments.variable) : "");
  };
  return reading.answer(for_each_subject(reading, arguments, answer), "No function has code.");
}

std::string get_guards(const Arguments& arguments) {
  const Reading reading(arguments, Workspace::Extent::Path);
  const bool is_narrowed = !arguments.request.function.empty();
  const auto answer = [&](const inspect::Subject& subject, const Functions& functions) {
    std::string out =
        subject_heading(reading, subject) + (is_narrowed ? "" : reach_summary(functions));
    for (const FunctionFacts& function : functions)
      out += is_narrowed ? guards_text(reading.ast(), function) : reach_line(function);
    return out;
  };
  return reading.answer(for_each_subject(reading, arguments, answer), "No function has code.");
}

std::string flows_text(const Reading& reading, const Arguments& arguments) {
  const auto is_other = [&](const EffectFact& effect) {
    return !effect.reach || !is_place_of(effect, arguments.variable) ||
           (arguments.line && effect.line != *arguments.line);
  };
  return for_each_subject(reading, arguments,
                          [&](const inspect::Subject& subject, Functions& functions) {
                            for (FunctionFacts& function : functions)
                              std::erase_if(function.effects, is_other);
                            return inspect::facts_text(reading.ast(), subject, functions);
                          });
}

}  // namespace solassay::review::tools
