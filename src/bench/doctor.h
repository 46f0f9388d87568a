#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "base/names.h"
#include "bench/study.h"

namespace solassay::bench {

// `Failed` stops the study; `Warning` is about something that it can do without.
enum class Health : std::uint8_t { Good, Warning, Failed };
inline constexpr Names<Health, 3> kHealths{"health", {"ok", "warn", "fail"}};

struct Check {
  Health health = Health::Good;
  std::string subject;
  std::string found;
  std::string remedy;
};

// Tries each program, server and model for real, with one short call to each model. It contacts
// only the servers that the study or OLLAMA_HOST names.
void examine(const Study& study, const std::function<void(const Check&)>& report);

}  // namespace solassay::bench
