#pragma once

#include <fmt/core.h>
#include <string>
#include <vector>

#include "detectors/entry.h"
#include "detectors/rule.h"

namespace solassay::detectors {

struct Step {
  NodeId node;
  std::string message;
};

// One thing that a rule found.
struct Alert {
  const Rule* rule = nullptr;
  Severity severity = Severity::Low;
  Confidence confidence = Confidence::High;
  NodeId node;   // What is at fault. A declaration stands for its header.
  NodeId entry;  // For a call, the entry point that makes it.
  std::string message;
  std::vector<Step> path;   // From the entry point to the operation.
  std::vector<Step> notes;  // What else bears on it.
  // Which of the rule's forms it is, where Slither's comments tell them apart.
  std::string_view form;

  Alert& note(NodeId at, std::string text) {
    notes.push_back({at, std::move(text)});
    return *this;
  }
  Alert& in_form(std::string_view name) {
    form = name;
    return *this;
  }
  Alert& lower_to(Severity lower, bool when = true) {
    if (when && lower > severity) severity = lower;
    return *this;
  }
  Alert& unsure(bool when = true) {
    if (when) confidence = Confidence::Low;
    return *this;
  }
};

class Alerts {
 public:
  explicit Alerts(const Ast& ast) : ast_(ast) {}

  void start(const Rule& rule) { rule_ = &rule; }

  // The reference lasts until the next alert.
  Alert& at(NodeId node, std::string message);
  // An operation in a dependency is reported where the project's own code leads to it.
  Alert& at(const Entry& entry, FrameId frame, NodeId node, std::string message);
  Alert& at(const Entry& entry, const Effect& effect, std::string message);
  // For a missing guard: at the entry point's header, with a path to the effect.
  Alert& at_header(const Entry& entry, const Effect& effect, std::string message);

  // Source text or a declaration's name, in backticks.
  [[nodiscard]] std::string code(NodeId node) const;

  std::vector<Alert> take() { return std::move(found_); }

 private:
  [[nodiscard]] bool is_own(NodeId node) const;

  const Ast& ast_;
  const Rule* rule_ = nullptr;
  std::vector<Alert> found_;
};

}  // namespace solassay::detectors
