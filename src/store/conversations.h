#pragma once

#include <string>

#include "llm/message.h"
#include "store/store.h"

// The turns in which a model uses tools.
namespace solassay::store {

void put_conversation(Store& store, JobId job, const llm::Conversation& conversation);
// Empty if none was put.
llm::Conversation get_conversation(Store& store, JobId job);

// As an attempt keeps it.
std::string tool_use_text(const llm::ToolUse& use);
llm::ToolUse read_tool_use(const std::string& text);

}  // namespace solassay::store
