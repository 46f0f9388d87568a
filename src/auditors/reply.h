#pragma once

#include <cstdint>
#include <string>

#include "findings/finding.h"
#include "llm/message.h"
#include "llm/model.h"

// The form of a model's answer: its schema, and reading one.
namespace solassay::auditors {

// The most findings, and characters in each field. They stop a small model from running on.
struct Bounds {
  std::int64_t findings = 10;
  std::int64_t name = 100;
  std::int64_t definition = 400;
  std::int64_t manifestation = 600;
};

// With the bounds only if the model's server takes them.
std::string reply_schema(const llm::Model& model, const Bounds& bounds);

Review read_review(const llm::Reply& reply);

}  // namespace solassay::auditors
