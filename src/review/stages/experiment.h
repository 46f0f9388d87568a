#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "llm/message.h"
#include "llm/model.h"
#include "review/stages/template.h"
#include "sanitize/options.h"

namespace solassay::review {

// One way to put a contract to a model. A stage whose template is empty does not run.
struct Experiment {
  std::string id;
  std::string title;
  sanitize::Level level = sanitize::Level::Full;
  Template system;
  Template user;
  Template verify;         // Asked of each finding of `user`.
  Template prove;          // Asks for a test of each finding that stands.
  Template repair;         // Becomes the `{{repair}}` of `prove` after a test did not compile.
  Template schema_prompt;  // Added to `system` where no request parameter enforces the schema.
  Template place_prompt;   // Added to `user` where one without stages must ask for places.
  std::map<std::string, std::string> tokens;
  bool merges_native = false;
  bool shows_protocol = false;  // See `context::Detail::Protocol`.
  std::size_t tool_turns = 0;   // The most in one stage, before it must answer.
  std::size_t repairs = 2;
  std::size_t plants = 0;  // False findings to add to Slither's report.

  [[nodiscard]] bool uses(std::string_view token) const {
    return system.uses(token) || user.uses(token);
  }
  [[nodiscard]] bool is_grounded() const { return uses("slither"); }
  [[nodiscard]] bool verifies() const { return !verify.text().empty(); }
  [[nodiscard]] bool proves() const { return !prove.text().empty(); }
  // Whether the front end reads the code first: it is then shown with line numbers, in parts if
  // need be, and findings have a function and a line.
  [[nodiscard]] bool is_staged() const {
    return uses("facts") || verifies() || proves() || merges_native || shows_protocol;
  }

  // The same, but it asks for each finding's function and line, as one with stages always does.
  [[nodiscard]] Experiment with_places() const;
  // Equal for experiments that differ only in their level. It refuses unknown tokens.
  [[nodiscard]] std::string prompt_hash() const;

  // `stage` is `user`, `verify` or `prove`.
  [[nodiscard]] llm::Prompt prompt(const Template& stage, llm::SchemaMode mode,
                                   const std::string& schema, Template::Bindings bindings) const;
};

}  // namespace solassay::review
