#pragma once

#include <cstddef>

#include "review/stages/reply_source.h"
#include "review/tools/toolbox.h"

namespace solassay::review {

struct ToolLimits {
  std::size_t turns = 0;
  std::size_t bytes = 0;  // Of all calls and results.
  bool hides_comments = false;
  bool can_enforce_schema =
      false;  // So that it is worth asking again for an answer that is no JSON.
};

// Asks the question, and answers the model's tool calls until it answers or must. Each turn is a
// question of its own, whose identity has every result before it. So a turn is asked again exactly
// when something that the model had read by then has changed.
Answer converse(ReplySource& replies, Question question, tools::Toolbox& toolbox,
                const ToolLimits& limits);

}  // namespace solassay::review
