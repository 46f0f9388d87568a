#pragma once

#include <fmt/core.h>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/protocol/entry.h"
#include "findings/finding.h"

namespace solassay::rules {

// Rules are written in the analyses' terms.
using namespace analysis;

// Adds to the finding that a rule has just made.
class FindingBuilder {
 public:
  FindingBuilder(const Ast& ast, Finding& finding) : ast_(ast), finding_(finding) {}

  FindingBuilder& note(NodeId at, std::string text);
  FindingBuilder& append(std::string_view text);
  FindingBuilder& in_form(std::string_view form);
  // Those of one rule and one entry point that have the same cause are shown as one.
  FindingBuilder& caused_by(NodeId cause);
  FindingBuilder& lower_to(Severity lower, bool when = true);
  FindingBuilder& unsure(bool when = true);

 private:
  const Ast& ast_;
  Finding& finding_;
};

// Where rules put what they find. Each builder lasts until the next finding is made.
class Findings {
 public:
  explicit Findings(const Ast& ast) : ast_(ast) {}

  void start(const Rule& rule) { rule_ = &rule; }

  // A declaration, or a statement with a body, stands for its header.
  FindingBuilder& at(NodeId node, std::string message);
  // An operation in a dependency is reported where the project's own code leads to it.
  FindingBuilder& at(const Entry& entry, FrameId frame, NodeId node, std::string message);
  FindingBuilder& at(const Entry& entry, const Effect& effect, std::string message);
  // For what a library such as `SafeERC20` does for its caller: where the contract asks for it.
  FindingBuilder& at_caller(const Entry& entry, FrameId frame, NodeId node, std::string message);
  FindingBuilder& at_caller(const Entry& entry, const Effect& effect, std::string message) {
    return at_caller(entry, effect.frame, effect.inst->node, std::move(message));
  }
  // For a missing guard: at the entry point's header, with a path to the effect.
  FindingBuilder& at_header(const Entry& entry, const Effect& effect, std::string message);

  // Source text or a declaration's name, in backticks.
  [[nodiscard]] std::string code(NodeId node) const;

  std::vector<Finding> take() { return std::move(found_); }

 private:
  [[nodiscard]] bool is_own(NodeId node) const;

  const Ast& ast_;
  const Rule* rule_ = nullptr;
  std::vector<Finding> found_;
  std::optional<FindingBuilder> last_;
};

}  // namespace solassay::rules
