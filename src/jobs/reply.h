#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "findings/claim.h"
#include "findings/rule.h"
#include "llm/message.h"
#include "llm/model.h"

// The forms of a model's answer: their schemas, and reading each.
namespace solassay::jobs {

enum class Form : std::uint8_t {
  Findings,
  Reported,   // A command's findings, which may have a file, a function and a line.
  Located,    // Findings with a function and a line.
  InProject,  // And with a file.
  Verdict,
  VerdictInProject,  // Its lines have files.
  Test,
  Match,  // Whether a finding is a known bug.
  Label,  // Which defect a finding is about.
};

// The most findings, and characters in each field. They stop a small model from running on.
struct Bounds {
  std::int64_t findings = 10;
  std::int64_t name = 100;
  std::int64_t definition = 400;
  std::int64_t manifestation = 600;
  std::int64_t reasoning = 1500;
  std::vector<std::string> labels;  // The answers that `Form::Label` allows.
};

// With the bounds only if the model's server takes them.
std::string reply_schema(const llm::Model& model, const Bounds& bounds, Form form = Form::Findings);

// Whether the reply has that form, with the findings if the form has any.
Review read_review(const llm::Reply& reply, Form form = Form::Findings);

enum class Ruling : std::uint8_t { Confirmed, Refuted, Unsure };
inline constexpr Names<Ruling, 3> kRulings{"verdict", {"confirmed", "refuted", "unsure"}};

struct Verdict {
  Ruling ruling = Ruling::Unsure;
  Severity severity = Severity::Medium;
  std::string reasoning;
  std::vector<LineRange> lines;  // A file is empty where the reply names none.
};

struct Match {
  bool is_same = false;
  std::string reasoning;
};

struct Choice {
  std::string label;
  std::string cause;
};

// These take the text of a reply that `read_review` accepted.
Verdict read_verdict(const std::string& text);
std::string read_test(const std::string& text);
Match read_match(const std::string& text);
Choice read_label(const std::string& text);

}  // namespace solassay::jobs
