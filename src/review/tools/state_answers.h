#pragma once

#include <string>

#include "inspect/facts.h"
#include "review/tools/reading.h"

// The tools that answer from a contract's facts. Each starts with a summary, and goes into detail
// only for a function or a variable that was named.
namespace solassay::review::tools {

std::string get_storage(const Arguments& arguments);
std::string get_guards(const Arguments& arguments);

// The writes and calls of the arguments' variable and line, with who controls each value.
std::string flows_text(const Reading& reading, const Arguments& arguments);

}  // namespace solassay::review::tools
