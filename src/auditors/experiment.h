#pragma once

#include <map>
#include <string>
#include <string_view>

#include "auditors/template.h"
#include "llm/message.h"
#include "llm/model.h"
#include "sanitize/options.h"

namespace solassay::auditors {

// One way to put a contract to a model.
struct Experiment {
  std::string id;
  std::string title;
  sanitize::Level level = sanitize::Level::Full;
  Template system;
  Template user;
  Template schema_prompt;  // Added to `system` where no request parameter enforces the schema.
  std::map<std::string, std::string> tokens;

  [[nodiscard]] bool is_grounded() const { return system.uses("slither") || user.uses("slither"); }

  // Equal for experiments that differ only in their level.
  [[nodiscard]] std::string prompt_hash() const;

  [[nodiscard]] llm::Prompt prompt(llm::SchemaMode mode, const std::string& schema,
                                   std::string_view contract, std::string_view slither) const;
};

}  // namespace solassay::auditors
